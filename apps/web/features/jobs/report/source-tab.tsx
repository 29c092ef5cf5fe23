import { useQuery } from "@tanstack/react-query";
import { FileCode } from "lucide-react";
import type { ReactNode } from "react";
import type { SourceFile } from "../../../../../shared/job-details.ts";
import { CopyButton } from "../../../ui/copy-button.tsx";
import { Panel } from "../../../ui/page.tsx";
import { ScrollRegion } from "../../../ui/scroll-region.tsx";
import { Empty, QueryView } from "../../../ui/states.tsx";
import { detailsQuery } from "../api/job-parts.ts";
import { useJob } from "./job-context.tsx";
import classes from "./report.module.css";

export function SourceTab(): ReactNode {
  const query = useQuery(detailsQuery(useJob().base));
  return (
    <QueryView query={query}>
      {({ sources }) =>
        sources.length > 0 ? (
          sources.map((file) => <SourcePanel key={file.name} file={file} />)
        ) : (
          <Panel>
            <Empty icon={FileCode} title="This job has no source files">
              The commands that it ran are in its configuration.
            </Empty>
          </Panel>
        )
      }
    </QueryView>
  );
}

function SourcePanel({ file }: { readonly file: SourceFile }): ReactNode {
  const failure = useJob().report.diagnostic?.source;
  const lines = file.text.trimEnd().split(/\r?\n/);
  const marked = failure?.file === file.name ? failure.line : undefined;
  return (
    <Panel flush title={file.name} actions={<CopyButton text={file.text} label="Copy the code" />}>
      <ScrollRegion label={file.name} className={classes.source}>
        {marked && <mark style={{ top: `calc(10px + ${marked - 1}lh)` }} />}
        <pre aria-hidden>{lines.map((_, index) => index + 1).join("\n")}</pre>
        <pre>{lines.join("\n")}</pre>
      </ScrollRegion>
    </Panel>
  );
}
