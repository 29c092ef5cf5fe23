import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { useRef } from "react";
import { HowdahError } from "../../../../../shared/errors.ts";
import type { FileStatus } from "../../../../../shared/file-status.ts";
import { getStatus, setOwner, writeFile } from "../../../lib/files/api.ts";
import { refreshFiles } from "../../../lib/files/queries.ts";

/** Saves over `opened`. If that has changed meanwhile it refuses once, and obeys the next time. */
export function useSave(opened: FileStatus): UseMutationResult<void, Error, string> {
  const known = useRef(opened);
  return useMutation({
    async mutationFn(content) {
      const current = await getStatus(opened.path);
      const hasChanged = current && current.modificationTime !== known.current.modificationTime;
      known.current = current ?? known.current;
      if (hasChanged) {
        throw new HowdahError(
          "io",
          "The file has changed since you opened it. Save again to replace that version with yours.",
        );
      }
      await writeFile(opened.path, content, known.current);
      const saved = (await getStatus(opened.path))!;
      const { owner, group } = known.current;
      known.current = saved;
      // In HDFS an overwritten file is a new one, and belongs to its writer.
      if (saved.owner !== owner || saved.group !== group)
        await setOwner(opened.path, { owner, group });
      await refreshFiles();
    },
  });
}
