import { Button, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Combine, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { JobSummary } from "../../../../../shared/report/job-report.ts";
import { FILES } from "../../../lib/files/queries.ts";
import { getJson, withQuery } from "../../../lib/http.ts";
import { jobLink } from "../../../lib/links.ts";
import { Notice } from "../../../ui/states.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { downloadMerged } from "../operations.ts";

/** Links a job's output folder to that job. Any other folder shows nothing. */
export function MadeBy({ folder }: { readonly folder: string }): ReactNode {
  const { data } = useQuery({
    queryKey: [FILES, "made by", folder],
    queryFn: ({ signal }) =>
      getJson<{ jobs: JobSummary[] }>(
        withQuery("/api/jobs", { output: folder, state: "SUCCEEDED", limit: 1 }),
        signal,
      ),
  });
  const job = data?.jobs.at(0);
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
