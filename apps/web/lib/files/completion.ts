import { useQuery } from "@tanstack/react-query";
import type { FileStatus } from "../../../../shared/file-status.ts";
import { baseName, parsePathUri, resolvePath } from "../../../../shared/paths.ts";
import { listFolder } from "./api.ts";
import { FILES } from "./queries.ts";

const MAX_COMPLETIONS = 100;

/** What a user typed or pasted, such as `../logs` or `hdfs://host:9000/a`, as an absolute path. */
export function typedPath(text: string, base: string): string {
  return resolvePath(base, parsePathUri(text.trim()).path);
}

/** The names that the last part of `text` could become, those that start with it first. */
export function useCompletions(text: string, base: string): FileStatus[] {
  const cut = text.lastIndexOf("/") + 1;
  const path = typedPath(text.slice(0, cut), base);
  const filter = text.slice(cut);
  const { data } = useQuery({
    queryKey: [FILES, "completions", path, filter],
    queryFn: ({ signal }) => listFolder({ path, filter, limit: MAX_COMPLETIONS }, signal),
    placeholderData: (earlier, query) => (query?.queryKey[2] === path ? earlier : undefined),
  });
  const position = (entry: FileStatus): number =>
    baseName(entry.path).toLowerCase().indexOf(filter.toLowerCase());
  return (data?.entries ?? [])
    .filter((entry) => position(entry) >= 0)
    .sort((a, b) => Math.sign(position(a)) - Math.sign(position(b)));
}
