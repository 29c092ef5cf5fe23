import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { JobRequest } from "../../../../../shared/job-request.ts";
import type { Preflight } from "../../../../../shared/replay.ts";
import { FILES } from "../../../lib/files/queries.ts";
import { sendJson } from "../../../lib/http.ts";

const PAUSE_MILLIS = 250;

/** What the server thinks of the job, asked at each pause in typing. None of its code runs. */
export function usePreflight(request: JobRequest): Preflight | undefined {
  const [text] = useDebouncedValue(request.output ? JSON.stringify(request) : "", PAUSE_MILLIS);
  return useQuery({
    queryKey: [FILES, "preflight", text],
    queryFn: ({ signal }) =>
      sendJson<Preflight>("POST", "/api/jobs/preflight", JSON.parse(text), signal),
    enabled: text !== "",
    placeholderData: keepPreviousData,
    gcTime: 0,
  }).data;
}
