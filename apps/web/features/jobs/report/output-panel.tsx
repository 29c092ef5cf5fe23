import { useQuery } from "@tanstack/react-query";
import { FileX, Inbox } from "lucide-react";
import type { ReactNode } from "react";
import type { OutputPreview } from "../../../../../shared/job-output.ts";
import { formatBytes, formatCount, formatNumber } from "../../../lib/format.ts";
import { FollowLink } from "../../../ui/follow-link.tsx";
import { Panel } from "../../../ui/page.tsx";
import { ScrollRegion } from "../../../ui/scroll-region.tsx";
import { Empty, Notice, QueryView } from "../../../ui/states.tsx";
import { largestQuery, outputQuery } from "../api/job-parts.ts";
import { FollowBox } from "../follow/follow-box.tsx";
import { BarList } from "./bar-list.tsx";
import { isAtHand, PathLink, useJob } from "./job-context.tsx";
import classes from "./charts.module.css";

const MOST_FIELDS = 20;

export function OutputPanel(): ReactNode {
  const { base, report } = useJob();
  const query = useQuery(outputQuery(base));
  const files = query.data?.files ?? [];
  const size = formatBytes(files.reduce((sum, { length }) => sum + length, 0));
  const summary = files.length > 0 && (
    <span className={classes.aside}>
      <PathLink path={report.output!}>
        {formatCount(files.length, "file")}, {size}
      </PathLink>
    </span>
  );
  return (
    <Panel title="Output" actions={summary}>
      <QueryView query={query}>{(preview) => <Output preview={preview} />}</QueryView>
    </Panel>
  );
}

function Output({ preview }: { readonly preview: OutputPreview }): ReactNode {
  const { lines, missing, hasMore } = preview;
  const job = useJob();
  const canFollow = isAtHand(job) && !job.report.cluster;
  if (lines.length === 0) {
    return missing > 0 ? (
      <Empty icon={FileX} title="The output is no longer there">
        Its files have been moved, changed or deleted since the job wrote them.
      </Empty>
    ) : (
      <Empty icon={Inbox} title="The job wrote no records">
        The data flow below shows the stage at which they ran out.
      </Empty>
    );
  }
  return (
    <div className={classes.output}>
      {missing > 0 && (
        <Notice tone="warning">
          This leaves out {formatCount(missing, "file")} moved, changed or deleted since the job
          ended.
        </Notice>
      )}
      <LargestValues />
      <figure>
        <figcaption>
          <strong>
            {hasMore ? `First ${lines.length} lines` : formatCount(lines.length, "line")}
          </strong>
        </figcaption>
        <ScrollRegion label="Output lines" className={classes.lines}>
          <table>
            <tbody>
              {lines.map((line, row) => (
                <tr key={row}>
                  {canFollow && (
                    <td className={classes.follow}>
                      <FollowLink job={job.report.id} text={line} />
                    </td>
                  )}
                  {fieldsOf(line).map((field, column) => (
                    <td key={column}>{field}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </ScrollRegion>
        {canFollow && <FollowBox job={job.report.id} />}
      </figure>
    </div>
  );
}

function fieldsOf(line: string): string[] {
  const fields = line.split("\t");
  const rest = fields.splice(MOST_FIELDS);
  return rest.length > 0 ? [...fields, rest.join("\t")] : fields;
}

function LargestValues(): ReactNode {
  const query = useQuery(largestQuery(useJob().base));
  // A few numbers among mostly text are chance, not a result.
  if (query.data && query.data.numericLines * 2 <= query.data.linesRead) return null;
  return (
    <figure>
      <QueryView query={query}>
        {({ values, linesRead, isWhole }) => (
          <>
            <figcaption>
              <strong>Largest values</strong> of{" "}
              {isWhole ? (linesRead > 1 ? "all" : "") : "the first"}{" "}
              {formatCount(linesRead, "line")}
            </figcaption>
            <BarList
              label="Largest values"
              bars={values.map(({ label, value, text }) => ({
                label: label.replaceAll("\t", " · "),
                value,
                text: /^-?\d+$/.test(text) ? formatNumber(BigInt(text)) : text,
              }))}
            />
          </>
        )}
      </QueryView>
    </figure>
  );
}
