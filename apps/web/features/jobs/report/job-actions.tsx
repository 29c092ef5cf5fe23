import { Button, TextInput } from "@mantine/core";
import { Code, OctagonX, RotateCw, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { hasProgram, isFinal, type JobSummary } from "../../../../../shared/report/job-report.ts";
import { jobLink, launchLink } from "../../../lib/links.ts";
import { useIsReadOnly } from "../../../lib/place.ts";
import { ChangeButton } from "../../../ui/change-button.tsx";
import { FormDialog, type DialogProps } from "../../../ui/form-dialog.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { deleteJob, killJob, rerunJob, useFreshOutput } from "../api/job-actions.ts";
import { CompareButton } from "../compare/compare-button.tsx";
import { ShareButton } from "../share/share-button.tsx";

interface JobActionsProps {
  readonly job: JobSummary;
  /** More buttons, shown before Share. */
  readonly children: ReactNode;
}

export function JobActions({ job, children }: JobActionsProps): ReactNode {
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<"kill" | "rerun" | "delete">();
  const isReadOnly = useIsReadOnly();
  const close = (): void => setDialog(undefined);
  const hasEnded = isFinal(job.state);
  return (
    <>
      {!hasEnded && (
        <ChangeButton
          variant="default"
          leftSection={<OctagonX size={15} />}
          onClick={() => setDialog("kill")}
        >
          Kill
        </ChangeButton>
      )}
      {hasEnded && hasProgram(job) && (
        <ChangeButton
          variant="default"
          leftSection={<RotateCw size={15} />}
          onClick={() => setDialog("rerun")}
        >
          Run again
        </ChangeButton>
      )}
      {hasProgram(job) && (
        <Button
          component={Link}
          to={launchLink({ from: job.id })}
          variant="default"
          leftSection={<Code size={15} />}
        >
          Edit
        </Button>
      )}
      {hasEnded && <CompareButton b={job.id} />}
      {children}
      <ShareButton job={job.id} />
      {hasEnded && (
        <IconButton
          icon={Trash2}
          size={36}
          label="Delete from the history"
          disabled={isReadOnly}
          onClick={() => setDialog("delete")}
        />
      )}

      {dialog === "kill" && (
        <FormDialog
          isDangerous
          title="Kill this job?"
          submitLabel="Kill the job"
          onSubmit={() => killJob(job.id)}
          onClose={close}
        >
          Its tasks stop at once, and it leaves no output.
        </FormDialog>
      )}
      {dialog === "delete" && (
        <FormDialog
          isDangerous
          title="Delete this job from the history?"
          submitLabel="Delete"
          onSubmit={() => deleteJob(job.id).then(() => navigate("/jobhistory"))}
          onClose={close}
        >
          Its report, logs and share links are gone for good. Its input and output files stay.
        </FormDialog>
      )}
      {dialog === "rerun" && <RerunDialog id={job.id} onClose={close} />}
    </>
  );
}

function RerunDialog({ id, onClose }: DialogProps & { readonly id: string }): ReactNode {
  const navigate = useNavigate();
  const proposal = useFreshOutput(id);
  const [typed, setTyped] = useState<string>();
  const output = typed ?? proposal.data?.output ?? "";
  return (
    <FormDialog
      title="Run this job again"
      submitLabel="Run"
      isValid={output !== ""}
      onSubmit={async () => navigate(jobLink(await rerunJob(id, { output })))}
      onClose={onClose}
    >
      The same code and settings, on the input as it is now.
      <TextInput
        data-autofocus
        label="Output folder"
        value={output}
        error={proposal.error?.message}
        onChange={({ target }) => setTyped(target.value)}
      />
    </FormDialog>
  );
}
