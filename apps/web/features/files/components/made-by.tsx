import { Button, Text } from "@mantine/core";
import { Combine, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { jobLink } from "../../../lib/links.ts";
import { Notice } from "../../../ui/states.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { downloadMerged } from "../operations.ts";
import { useMadeBy } from "../use-made-by.ts";

/** Links a job's output folder to that job. Any other folder shows nothing. */
export function MadeBy({ folder }: { readonly folder: string }): ReactNode {
  const job = useMadeBy(folder);
  if (!job) return null;
  return (
    <Notice
      tone="accent"
      icon={Workflow}
      action={
        <Button
          variant="default"
          size="xs"
          leftSection={<Combine size={14} />}
          onClick={() => void downloadMerged(folder).catch(toastError)}
        >
          Download merged
        </Button>
      }
    >
      Output of <Link to={jobLink(job.id)}>{job.name}</Link>{" "}
      <Text span inherit c="dimmed" visibleFrom="sm">
        {job.id}
      </Text>
    </Notice>
  );
}
