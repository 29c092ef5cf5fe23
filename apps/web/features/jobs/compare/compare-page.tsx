import { Button } from "@mantine/core";
import { ArrowLeftRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "react-router";
import { compareLink } from "../../../lib/links.ts";
import { Page, Panel } from "../../../ui/page.tsx";
import { ErrorState, Loading } from "../../../ui/states.tsx";
import { useRun } from "./api.ts";
import { CountersDiff, TimesDiff } from "./figures-diff.tsx";
import { OutputDiff } from "./output-diff.tsx";
import { RunCard } from "./run-card.tsx";
import { RunChooser } from "./run-chooser.tsx";
import { ConfigurationDiff, InputDiff } from "./setup-diff.tsx";
import { SourceDiff } from "./source-diff.tsx";
import classes from "./compare.module.css";

export function ComparePage(): ReactNode {
  const [params] = useSearchParams();
  const [a, b] = ["a", "b"].map((side) => params.get(side) || undefined);
  const swap = a && b && (
    <Button
      component={Link}
      to={compareLink(b, a)}
      replace
      variant="default"
      leftSection={<ArrowLeftRight size={15} />}
    >
      Swap
    </Button>
  );
  return (
    <Page title="Compare runs" actions={swap}>
      <div className={classes.pair}>
        <RunCard side="a" id={a} changeLink={compareLink(undefined, b)} />
        <RunCard side="b" id={b} changeLink={compareLink(a)} />
      </div>
      {a && b ? (
        <Comparison key={`${a} ${b}`} a={a} b={b} />
      ) : (
        <RunChooser
          side={a ? "b" : "a"}
          other={a ?? b}
          linkTo={(id) => (a ? compareLink(a, id) : compareLink(id, b))}
        />
      )}
    </Page>
  );
}

/** In order: whether the results differ, what was changed, and what that did to the work. */
function Comparison(ids: { readonly a: string; readonly b: string }): ReactNode {
  const [a, b] = [useRun(ids.a), useRun(ids.b)];
  if (!a.run || !b.run) {
    const error = a.error ?? b.error;
    return <Panel>{error ? <ErrorState error={error} /> : <Loading />}</Panel>;
  }
  const runs = { a: a.run, b: b.run };
  return (
    <>
      <OutputDiff runs={runs} />
      <SourceDiff runs={runs} />
      <div className={classes.columns}>
        <div>
          <ConfigurationDiff runs={runs} />
          <InputDiff runs={runs} />
          <TimesDiff runs={runs} />
        </div>
        <CountersDiff runs={runs} />
      </div>
    </>
  );
}
