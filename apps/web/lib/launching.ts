import {
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from "@tanstack/react-query";
import { useNavigate } from "react-router";
import type { Example } from "../../../shared/examples.ts";
import type { JobRequest } from "../../../shared/job-request.ts";
import { here } from "./files/api.ts";
import { refreshFiles } from "./files/queries.ts";
import { jsonQuery, sendJson } from "./http.ts";
import { jobLink } from "./links.ts";
import { onThisPlace } from "./place.ts";

export const FIRST_EXAMPLE = "wordcount";

export function useExamples(): UseQueryResult<Example[]> {
  return useQuery({ ...jsonQuery<Example[]>("/api/examples"), staleTime: Infinity });
}

/** Stores an example's sample data in the user's home, and gives a job that reads it. */
export function storeSample(example: string): Promise<JobRequest> {
  return sendJson<JobRequest>("POST", here(`/api/examples/${encodeURIComponent(example)}/sample`));
}

/** Submits a job, then opens its page. */
export function useLaunch(
  onSubmitted?: () => void,
): UseMutationResult<void, Error, JobRequest | Promise<JobRequest>> {
  const navigate = useNavigate();
  return useMutation({
    async mutationFn(job) {
      const { id } = await sendJson<{ id: string }>("POST", "/api/jobs", onThisPlace(await job));
      onSubmitted?.();
      await navigate(jobLink(id));
    },
    onSettled: () => void refreshFiles(),
  });
}
