import { Ban, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import type { Diagnostic } from "../../../../../shared/job-events.ts";
import { shortId, taskOfAttempt } from "../../../../../shared/job-ids.ts";
import { isFinal } from "../../../../../shared/report/job-report.ts";
import { formatNumber } from "../../../lib/format.ts";
import { Notice } from "../../../ui/states.tsx";
import { CodeBlock } from "./code-block.tsx";
import { PathLink, useJob, ViewLink } from "./job-context.tsx";
import classes from "./failure.module.css";

/** Why the job did not succeed. */
export function FailurePanel(): ReactNode {
  const { report } = useJob();
  if (!isFinal(report.state) || report.state === "SUCCEEDED") return null;
  if (report.state === "KILLED") {
    return (
      <Notice tone="warning" icon={Ban}>
        {report.diagnostic?.message || "The job was killed."}{" "}
        {!report.importedFrom && "It left no output."}
      </Notice>
    );
  }

  const failures = report.tasks
    .flatMap((task) => (task.state === "FAILED" ? task.attempts : []))
    .filter(({ state }) => state === "FAILED");
  const attempt =
    failures.findLast(({ diagnostic }) => diagnostic?.message === report.diagnostic?.message) ??
    failures.at(-1);
  // Hadoop's own diagnostic for a job only says which task failed; the cause is with the attempt.
  const cause =
    (report.importedFrom && attempt?.diagnostic) || report.diagnostic || attempt?.diagnostic;
  return (
    <section aria-label="Why it failed" className={classes.panel}>
      <CircleX size={20} />
      <div>
        <DiagnosticView diagnostic={cause ?? { message: "The job failed, and gave no reason." }} />
        {report.diagnostic && cause !== report.diagnostic && <p>{report.diagnostic.message}</p>}
        {attempt && (
          <p>
            <ViewLink to={{ task: taskOfAttempt(attempt.id), attempt: attempt.id }}>
              Attempt {shortId(attempt.id)}
            </ViewLink>{" "}
            failed {attempt.node && `on ${attempt.node}`}
          </p>
        )}
      </div>
    </section>
  );
}

export function DiagnosticView({ diagnostic }: { readonly diagnostic: Diagnostic }): ReactNode {
  const { message, source, trace, record, key } = diagnostic;
  const [headline, ...rest] = message.trim().split("\n");
  return (
    <div className={classes.diagnostic}>
      <h2>{headline}</h2>
      {rest.length > 0 && <p>{rest.join("\n")}</p>}
      <div className={classes.evidence}>
        {source && (
          <Evidence label="Code" caption={`${source.file}, line ${source.line}`}>
            {source.frame
              .split("\n")
              .map((line, index) =>
                line.trimStart().startsWith(">") ? <mark key={index}>{line}</mark> : `${line}\n`,
              )}
          </Evidence>
        )}
        {trace && !source && <Evidence label="Trace">{trace}</Evidence>}
        {record && (
          <Evidence
            label="Record"
            caption={
              <PathLink path={record.file} offset={record.offset}>
                {record.file}, offset {formatNumber(record.offset)}
              </PathLink>
            }
          >
            <span>{record.text || <i>an empty line</i>}</span>
          </Evidence>
        )}
        {key !== undefined && (
          <Evidence label="Key">
            <span>{key || <i>empty</i>}</span>
          </Evidence>
        )}
      </div>
      {trace && source && (
        <details>
          <summary>Stack trace</summary>
          <CodeBlock label="Stack trace">{trace}</CodeBlock>
        </details>
      )}
    </div>
  );
}

interface EvidenceProps {
  readonly label: string;
  readonly caption?: ReactNode;
  readonly children: ReactNode;
}

function Evidence({ label, caption, children }: EvidenceProps): ReactNode {
  return (
    <figure>
      <figcaption>
        <strong>{label}</strong> {caption}
      </figcaption>
      <CodeBlock label={label}>{children}</CodeBlock>
    </figure>
  );
}
