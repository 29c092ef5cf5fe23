import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Diagnostic } from "../../../shared/job-events.ts";
import { formatNumber } from "../lib/format.ts";
import { explorerLink } from "../lib/links.ts";
import { CodeBlock } from "./code-block.tsx";
import classes from "./diagnostic-view.module.css";

interface DiagnosticViewProps {
  readonly diagnostic: Diagnostic;
  /** Whether the record's place is a link to the explorer. */
  readonly hasLinks: boolean;
}

export function DiagnosticView({ diagnostic, hasLinks }: DiagnosticViewProps): ReactNode {
  const { message, source, trace, record, key } = diagnostic;
  const [headline, ...rest] = message.trim().split("\n");
  const place = record && `${record.file}, offset ${formatNumber(record.offset)}`;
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
              hasLinks ? (
                <Link to={explorerLink(record.file, { offset: record.offset })}>{place}</Link>
              ) : (
                place
              )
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
        <details open={trace.startsWith("Traceback")}>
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
