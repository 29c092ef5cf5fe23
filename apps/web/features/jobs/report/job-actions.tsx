import { Button, Group, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Code, OctagonX, RotateCw, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { hasProgram, isFinal, type JobSummary } from "../../../../../shared/report/job-report.ts";
import { jobLink, launchLink } from "../../../lib/links.ts";
import { IconButton } from "../../../ui/icon-button.tsx";
import { Notice, QueryView } from "../../../ui/states.tsx";
import { deleteJob, killJob, rerunJob, useFreshOutput } from "../api/job-actions.ts";
import { CompareButton } from "../compare/compare-button.tsx";
import { ShareButton } from "../share/share-button.tsx";

const TITLES = {
  kill: "Kill this job?",
  rerun: "Run this job again",
  delete: "Delete this job from the history?",
};

interface JobActionsProps {
  readonly job: JobSummary;
  /** More buttons, shown before Share. */
  readonly children: ReactNode;
}

export function JobActions({ job, children }: JobActionsProps): ReactNode {
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<keyof typeof TITLES>();
  const close = (): void => setDialog(undefined);
  const hasEnded = isFinal(job.state);
  return (
    <>
      {!hasEnded && (
        <Button
          variant="default"
          leftSection={<OctagonX size={15} />}
          onClick={() => setDialog("kill")}
        >
          Kill
        </Button>
      )}
      {hasEnded && hasProgram(job) && (
        <Button
          variant="default"
          leftSection={<RotateCw size={15} />}
          onClick={() => setDialog("rerun")}
        >
          Run again
        </Button>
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
          onClick={() => setDialog("delete")}
        />
      )}

      <Modal opened={!!dialog} onClose={close} title={dialog && TITLES[dialog]}>
        {dialog === "kill" && (
          <ActionForm
            label="Kill the job"
            color="red"
            onCancel={close}
            run={() => killJob(job.id).then(close)}
          >
            <Text size="sm">Its tasks stop at once, and it leaves no output.</Text>
          </ActionForm>
        )}
        {dialog === "delete" && (
          <ActionForm
            label="Delete"
            color="red"
            onCancel={close}
            run={() => deleteJob(job.id).then(() => navigate("/jobhistory"))}
          >
            <Text size="sm">
              Its report, logs and share links are gone for good. Its input and output files stay.
            </Text>
          </ActionForm>
        )}
        {dialog === "rerun" && <RerunForm id={job.id} onCancel={close} />}
      </Modal>
    </>
  );
}

function RerunForm({ id, onCancel }: { id: string; onCancel: () => void }): ReactNode {
  const navigate = useNavigate();
  const proposal = useFreshOutput(id);
  const [typed, setTyped] = useState<string>();
  return (
    <QueryView query={proposal}>
      {({ output }) => (
        <ActionForm
          label="Run"
          onCancel={onCancel}
          run={async () => navigate(jobLink(await rerunJob(id, { output: typed ?? output })))}
        >
          <Text size="sm">The same code and settings, on the input as it is now.</Text>
          <TextInput
            required
            withAsterisk={false}
            label="Output folder"
            value={typed ?? output}
            onChange={({ target }) => setTyped(target.value)}
          />
        </ActionForm>
      )}
    </QueryView>
  );
}

interface ActionFormProps {
  readonly label: string;
  readonly color?: string;
  readonly run: () => Promise<void>;
  readonly onCancel: () => void;
  readonly children: ReactNode;
}

function ActionForm({ label, color, run, onCancel, children }: ActionFormProps): ReactNode {
  const action = useMutation({ mutationFn: run });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        action.mutate();
      }}
    >
      <Stack gap="sm">
        {children}
        {action.error && <Notice tone="danger">{action.error.message}</Notice>}
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" onClick={onCancel}>
            Cancel
          </Button>
          <Button type="submit" color={color} loading={action.isPending}>
            {label}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
