import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useSearchParams } from "react-router";
import type { FileStatus } from "../../../../../shared/file-status.ts";
import type { Preview, PreviewPosition } from "../../../../../shared/preview.ts";
import { here } from "../../../lib/files/api.ts";
import { jsonQuery, withQuery } from "../../../lib/http.ts";
import { useSetUrlParams } from "../../../lib/use-url-state.ts";

/** The page's address carries these to the server as they are. */
const OPTIONS = ["offset", "before", "origin", "as", "encoding", "header"];

export const START: PreviewPosition = { offset: undefined, before: undefined, origin: undefined };

export function usePreview(file: FileStatus): UseQueryResult<Preview> {
  const [params] = useSearchParams();
  const options = Object.fromEntries(OPTIONS.map((name) => [name, params.get(name) ?? undefined]));
  const url = withQuery(here("/api/preview"), { path: file.path, ...options });
  return useQuery({
    ...jsonQuery<Preview>(url, file.fileId, file.length, file.modificationTime),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 60_000,
  });
}

export function useGoTo(): (position: PreviewPosition) => void {
  const setParams = useSetUrlParams();
  return ({ offset, before, origin }) =>
    setParams({ offset: offset || undefined, before, origin: origin || undefined });
}

export function imageUrl(file: FileStatus): string {
  return withQuery(here("/api/preview/image"), { path: file.path, version: file.modificationTime });
}
