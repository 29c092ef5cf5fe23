import { Badge, Text } from "@mantine/core";
import { CircleCheck, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import type { ClusterCheck, Variation, VariationResult } from "../../../../../shared/replay.ts";
import { formatCount } from "../../../lib/format.ts";
import { ChangeButton } from "../../../ui/change-button.tsx";
import { DiagnosticView } from "../../../ui/diagnostic-view.tsx";
import { Panel } from "../../../ui/page.tsx";
import { Notice } from "../../../ui/states.tsx";
import type { Trials } from "./use-trials.ts";
import classes from "./check.module.css";

const TITLE = "Will it be right on a cluster?";
const PANEL_ID = "cluster-check";
const MAX_KEYS = 5;

const COMBINER_ADVICE =
  "Hadoop may run a combiner any number of times, on any part of a key's values. It must write what map writes, and leave the answer as it was. For a mean, carry a sum and a count, and divide in reduce.";

const VARIATIONS: Readonly<Record<Variation, { label: string; advice: string }>> = {
  combineOnce: { label: "With the combiner run once", advice: COMBINER_ADVICE },
  combineTwice: { label: "With the combiner run twice", advice: COMBINER_ADVICE },
  otherSplits: {
    label: "With other splits",
    advice:
      "A cluster cuts a file where it likes. Look for state that map carries from one record to the next, such as a flag that skips the first line.",
  },
  otherOrder: {
    label: "With values in another order",
    advice:
      "A key's values arrive in no set order. Sort them in reduce, or make what they are ordered by a part of the key.",
  },
};

function isWrong({ differences, failure }: VariationResult): boolean {
  return differences.total > 0 || failure !== undefined;
}

export function CheckPanel({
  trials: { check, checkNow, hasInput },
}: {
  readonly trials: Trials;
}): ReactNode {
  const { result, refusal, isPending, isStale } = check;
  const action = (
    <ChangeButton
      size="xs"
      w={78}
      variant="default"
      disabled={!hasInput}
      loading={isPending}
      onClick={checkNow}
    >
      Check
    </ChangeButton>
  );
  return (
    <Panel title={TITLE} actions={action}>
      <section id={PANEL_ID} aria-label={TITLE} className={classes.check}>
        {refusal ? (
          <Notice tone="danger">{refusal}</Notice>
        ) : result && !isStale ? (
          <Verdict check={result} />
        ) : (
          <Text size="sm" c="dimmed">
            Runs a sample with the combiner off, once and twice, with other splits, and with values
            in another order. A right job gives one answer.
          </Text>
        )}
      </section>
    </Panel>
  );
}

/** The verdict in a few words, where the panel may be out of sight. */
export function CheckBadge({
  check: { result, isStale },
}: {
  readonly check: Trials["check"];
}): ReactNode {
  if (!result || isStale || result.results.length === 0) return null;
  const hasFault = result.results.some(isWrong);
  return (
    <Badge
      component="button"
      variant="light"
      tt="none"
      fz="xs"
      h={24}
      color={hasFault ? "red" : "green"}
      style={{ cursor: "pointer" }}
      onClick={() =>
        document.getElementById(PANEL_ID)?.scrollIntoView({ block: "center", behavior: "smooth" })
      }
    >
      {hasFault ? "May be wrong on a cluster" : "Cluster check passed"}
    </Badge>
  );
}

function Verdict({
  check: { records, failure, results },
}: {
  readonly check: ClusterCheck;
}): ReactNode {
  if (failure) return <DiagnosticView hasLinks diagnostic={failure} />;
  if (results.length === 0)
    return (
      <Notice tone="warning">
        The sample gives too much output to compare. Check the job on a smaller input.
      </Notice>
    );
  const faults = results.filter(isWrong);
  const sample = formatCount(records, "record");
  return (
    <>
      {faults.length > 0 ? (
        <Notice tone="danger">
          <strong>No: the same {sample} gave different answers.</strong>{" "}
          {VARIATIONS[faults[0].variation].advice}
        </Notice>
      ) : (
        <Notice tone="accent" icon={CircleCheck}>
          <strong>No difference</strong> on a sample of {sample}.
        </Notice>
      )}
      <ul>
        {results.map((result) => (
          <li key={result.variation} data-wrong={isWrong(result) || undefined}>
            {isWrong(result) ? <CircleX size={16} /> : <CircleCheck size={16} />}
            <Outcome result={result} />
          </li>
        ))}
      </ul>
    </>
  );
}

function Outcome({
  result: { variation, differences, failure },
}: {
  readonly result: VariationResult;
}): ReactNode {
  const { label } = VARIATIONS[variation];
  const { items, total } = differences;
  const answer = (key: string, lines: readonly string[]): ReactNode =>
    lines.map((line) => line.slice(key.length).replace(/^\t/, "")).join("\n") || (
      <i>{lines.length > 0 ? "empty" : "no line"}</i>
    );
  return (
    <div>
      {label}:{" "}
      {failure
        ? "the job fails"
        : total > 0
          ? `${formatCount(total, "key differs", "keys differ")}`
          : "the same"}
      {failure && <DiagnosticView hasLinks diagnostic={failure} />}
      {total > 0 && (
        <table aria-label={label}>
          <thead>
            <tr>
              <th>Key</th>
              <th>Plain run</th>
              <th>This run</th>
            </tr>
          </thead>
          <tbody>
            {items.slice(0, MAX_KEYS).map(({ key, expected, actual }) => (
              <tr key={key}>
                <td>{key}</td>
                <td>{answer(key, expected)}</td>
                <td>{answer(key, actual)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
