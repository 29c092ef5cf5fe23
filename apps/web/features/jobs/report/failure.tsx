import { Button } from "@mantine/core";
import { Ban, Bug, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { shortId, taskOfAttempt } from "../../../../../shared/job-ids.ts";
import { hasProgram, isFinal } from "../../../../../shared/report/job-report.ts";
import { launchLink } from "../../../lib/links.ts";
import { DiagnosticView } from "../../../ui/diagnostic-view.tsx";
import { Notice } from "../../../ui/states.tsx";
import { isAtHand, useJob, ViewLink } from "./job-context.tsx";
import classes from "./failure.module.css";

/** Why the job did not succeed. */
export function FailurePanel(): ReactNode {
  const job = useJob();
  const { report } = job;
  if (!isFinal(report.state) || report.state === "SUCCEEDED") return null;
  if (report.state === "KILLED") {
    return (
      <Notice tone="warning" icon={Ban}>
        {report.diagnostic?.message || "The job was killed."}{" "}
        {hasProgram(report) && "It left no output."}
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
        <DiagnosticView
          diagnostic={cause ?? { message: "The job failed, and gave no reason." }}
          hasLinks={isAtHand(job)}
        />
        {report.diagnostic && cause !== report.diagnostic && <p>{report.diagnostic.message}</p>}
        {isAtHand(job) && hasProgram(report) && (
          <Button
            component={Link}
            to={launchLink({ from: report.id })}
            mt={12}
            leftSection={<Bug size={15} />}
          >
            {report.diagnostic?.record ? "Debug this record" : "Debug in the editor"}
          </Button>
        )}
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
