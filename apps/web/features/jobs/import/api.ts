import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { HowdahError } from "../../../../../shared/errors.ts";
import { IMPORT_URL, MAX_IMPORT_MIB, type ImportResult } from "../../../../../shared/job-import.ts";
import { request } from "../../../lib/http.ts";
import { queryClient } from "../../../lib/query-client.ts";

export type Import = UseMutationResult<ImportResult, Error, readonly File[]>;

export function useImport(onImported: (result: ImportResult) => void): Import {
  return useMutation({
    async mutationFn(files) {
      if (files.reduce((sum, { size }) => sum + size, 0) > MAX_IMPORT_MIB * 2 ** 20) {
        throw new HowdahError("badRequest", `Import at most ${MAX_IMPORT_MIB} MB at once.`);
      }
      const body = new FormData();
      for (const file of files) body.append("file", file);
      return (await request(IMPORT_URL, { method: "POST", body })).json();
    },
    async onSuccess(result) {
      // An import may replace a report that has been seen.
      await queryClient.invalidateQueries();
      onImported(result);
    },
  });
}
