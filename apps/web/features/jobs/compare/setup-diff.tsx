import type { ReactNode } from "react";
import type { ConfProperty } from "../../../../../shared/job-details.ts";
import { formatBytes, formatCount } from "../../../lib/format.ts";
import { Panel } from "../../../ui/page.tsx";
import type { Run, RunsProps } from "./api.ts";
import { SideHeadings, SIDES } from "./side-mark.tsx";
import tables from "../report/tables.module.css";
import classes from "./compare.module.css";

/** The input has a panel of its own, and two runs' outputs and staging folders always differ. */
const PATH_PROPERTIES = [
  /^mapreduce\.(input\.fileinputformat\.input|output\.fileoutputformat\.output)dir$/,
  /^mapreduce\.job\.(dir|cache\.\w+(\.(filesizes|timestamps|visibilities))?)$/,
];

export function ConfigurationDiff({ runs }: RunsProps): ReactNode {
  const [a, b] = SIDES.map(
    (side) => new Map(runs[side].details.configuration.map((each) => [each.name, each])),
  );
  const names = [...new Set([...a.keys(), ...b.keys()])]
    .filter((name) => a.get(name)?.value !== b.get(name)?.value)
    .filter((name) => !PATH_PROPERTIES.some((pattern) => pattern.test(name)))
    .sort();
  let note = names.length === 0 ? "The same in both runs, paths aside." : undefined;
  if (a.size === 0 || b.size === 0) note = "A run was imported without its _conf.xml.";
  return (
    <Panel title="Configuration" flush>
      {note ? (
        <p className={classes.note}>{note}</p>
      ) : (
        <SideBySide label="Properties that differ" heading="Property">
          {names.map((name) => (
            <tr key={name}>
              <td>
                <code>{name}</code>
              </td>
              <Value property={a.get(name)} />
              <Value property={b.get(name)} />
            </tr>
          ))}
        </SideBySide>
      )}
    </Panel>
  );
}

function Value({ property }: { readonly property?: ConfProperty }): ReactNode {
  if (!property) return <td data-dimmed>not set</td>;
  return (
    <td>
      <code>{property.value.replaceAll("\t", "\\t")}</code>
      <small>{property.source}</small>
    </td>
  );
}

export function InputDiff({ runs }: RunsProps): ReactNode {
  const row = (label: string, cell: (run: Run) => string | undefined): ReactNode => (
    <tr>
      <td>{label}</td>
      {SIDES.map((side) => (
        <td key={side}>{cell(runs[side]) || "–"}</td>
      ))}
    </tr>
  );
  return (
    <Panel title="Input" flush>
      <p className={classes.note}>{inputVerdict(runs.a, runs.b)}</p>
      <SideBySide label="Input" heading="Input">
        {row("Paths", ({ report }) => report.inputs.join("\n"))}
        {row(
          "Size",
          ({ details: { input } }) =>
            input && `${formatCount(input.files, "file")}, ${formatBytes(input.bytes)}`,
        )}
      </SideBySide>
    </Panel>
  );
}

function inputVerdict(a: Run, b: Run): string {
  if (!a.details.input || !b.details.input) return "Whether both read the same files is not known.";
  if (a.details.input.version === b.details.input.version) {
    return "Both runs read the same files, unchanged.";
  }
  return a.report.inputs.join("\n") === b.report.inputs.join("\n")
    ? "The paths are the same, but the files there were not: they changed between the runs."
    : "The runs read different files.";
}

interface SideBySideProps {
  readonly label: string;
  readonly heading: string;
  readonly children: ReactNode;
}

function SideBySide({ label, heading, children }: SideBySideProps): ReactNode {
  return (
    <table aria-label={label} className={`${tables.table} ${classes.sides}`}>
      <thead>
        <tr>
          <th>{heading}</th>
          <SideHeadings />
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
