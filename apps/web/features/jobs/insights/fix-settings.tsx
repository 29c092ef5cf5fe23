import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Pencil, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import type { Insight } from "../../../../../shared/insights/insight.ts";
import { hasProgram } from "../../../../../shared/report/job-report.ts";
import { compareLink, jobLink, launchLink } from "../../../lib/links.ts";
import { ChangeButton } from "../../../ui/change-button.tsx";
import { CopyButton } from "../../../ui/copy-button.tsx";
import { toast, toastError } from "../../../ui/toast.tsx";
import { rerunJob } from "../api/job-actions.ts";
import { useJob } from "../report/job-context.tsx";
import classes from "./insights.module.css";

interface FixSettingsProps {
  readonly settings: Insight["settings"];
  /** The names among them that the job's own code sets. */
  readonly inCode: readonly string[];
}

/** A fix's settings, and the shortest way to a run that has them. */
export function FixSettings({ settings = {}, inCode }: FixSettingsProps): ReactNode {
  const { report, reader } = useJob();
  const navigate = useNavigate();
  const conf = Object.entries(settings).map(([name, value]) => ({ name, value: String(value) }));
  const rerun = useMutation({
    mutationFn: () => rerunJob(report.id, { conf }),
    onError: (error) => toastError(error),
    async onSuccess(id) {
      await navigate(jobLink(id));
      const run = (): unknown => navigate(compareLink(report.id, id));
      toast("Started again, into a new output folder.", { action: { label: "Compare", run } });
    },
  });
  if (conf.length === 0) return null;

  const canRun = reader === "owner" && hasProgram(report);
  const flags = conf.map(({ name, value }) =>
    /\s/.test(value) ? `-D "${name}=${value}"` : `-D ${name}=${value}`,
  );
  return (
    <>
      <div className={classes.settings}>
        <code>{conf.map(({ name, value }) => `${name}=${value}`).join("\n")}</code>
        {!canRun && reader !== "file" && <CopyButton text={flags.join(" ")} label="Copy as -D" />}
      </div>
      {inCode.length > 0 && (
        <p>The job’s own code sets {inCode.join(" and ")}, and wins over -D. Change it there.</p>
      )}
      {canRun && inCode.length > 0 && (
        <Button
          component={Link}
          to={launchLink({ from: report.id })}
          size="xs"
          variant="default"
          leftSection={<Pencil size={14} />}
        >
          Edit the code
        </Button>
      )}
      {canRun && inCode.length === 0 && (
        <ChangeButton
          size="xs"
          leftSection={<RotateCw size={14} />}
          loading={rerun.isPending}
          onClick={() => rerun.mutate()}
        >
          Apply and rerun
        </ChangeButton>
      )}
    </>
  );
}
