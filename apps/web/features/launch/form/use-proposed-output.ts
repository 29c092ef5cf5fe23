import { useQuery } from "@tanstack/react-query";
import { joinPath } from "../../../../../shared/paths.ts";
import { findFreePath } from "../../../lib/files/api.ts";
import { FILES } from "../../../lib/files/queries.ts";

/** A folder for the job's output that does not exist yet. */
export function useProposedOutput(home: string, job: string): string | undefined {
  const wanted = joinPath(home, "output", job);
  const { data, isError } = useQuery({
    queryKey: [FILES, "free path", wanted],
    queryFn: () => findFreePath(wanted),
    gcTime: 0,
  });
  return isError ? wanted : data;
}
