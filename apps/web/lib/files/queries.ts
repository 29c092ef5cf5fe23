import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { FileStatus } from "../../../../shared/file-status.ts";
import { queryClient } from "../query-client.ts";
import { getHome, getStatus, getTrashRoot } from "./api.ts";

/** Every query whose answer a change to the files can outdate has a key that starts with this. */
export const FILES = "files";

export function refreshFiles(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [FILES] });
}

export function useHome(): UseQueryResult<string> {
  return useQuery({ queryKey: ["home"], queryFn: getHome, staleTime: Infinity });
}

export function useTrashRoot(): string | undefined {
  return useQuery({ queryKey: ["trash root"], queryFn: getTrashRoot, staleTime: Infinity }).data;
}

/** Null if nothing is there. What a list has shown stands in until the answer comes. */
export function useStatus(path: string): UseQueryResult<FileStatus | null> {
  return useQuery<FileStatus | null>({
    queryKey: [FILES, "status", path],
    queryFn: ({ signal }) => getStatus(path, signal),
    placeholderData: () =>
      queryClient
        .getQueriesData<{ entries: FileStatus[] }>({
          queryKey: [FILES, "list"],
          predicate: ({ state }) => !state.isInvalidated,
        })
        .flatMap(([, page]) => page?.entries ?? [])
        .find((entry) => entry.path === path),
  });
}
