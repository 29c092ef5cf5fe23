import { useQuery } from "@tanstack/react-query";
import { FileCode } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router";
import { isErrorKind } from "../../../../../shared/errors.ts";
import { baseName, parentPath } from "../../../../../shared/paths.ts";
import { searchBelow } from "../../../lib/files/api.ts";
import { FILES } from "../../../lib/files/queries.ts";
import { launchLink } from "../../../lib/links.ts";
import { PathInput } from "../../../ui/path-input.tsx";
import { Empty, QueryView } from "../../../ui/states.tsx";
import { JOB_FILE_ENDINGS } from "../draft/job-files.ts";
import { MAX_ROWS, StartRow, type ListProps } from "./start-row.tsx";
import classes from "./start.module.css";

export function StoredJobs({ home, inputs }: ListProps & { readonly home: string }): ReactNode {
  const navigate = useNavigate();
  const [typed, setTyped] = useState("");
  const query = useQuery({
    queryKey: [FILES, "job files", home],
    async queryFn({ signal }) {
      const searches = JOB_FILE_ENDINGS.map((ending) => searchBelow(home, `*${ending}`, signal));
      const found = await Promise.all(searches).catch((error: unknown) => {
        // A home is made by the first thing that is put in it.
        if (!isErrorKind(error, "fileNotFound")) throw error;
      });
      return (found ?? [])
        .flatMap(({ entries }) => entries)
        .filter(({ type, path }) => type === "FILE" && !path.includes("/.Trash/"))
        .sort((a, b) => b.modificationTime - a.modificationTime);
    },
  });
  return (
    <>
      <PathInput
        aria-label="Path of a job file"
        placeholder="Open any stored .ts, .js, .py or .sh file"
        base={home}
        value={typed}
        onChange={setTyped}
        onChooseFile={(open) => void navigate(launchLink({ open, inputs }))}
      />
      <QueryView query={query}>
        {(files) =>
          files.length === 0 ? (
            <Empty icon={FileCode} title="No job files in your home">
              Save one from the editor, or drop one on this page.
            </Empty>
          ) : (
            <ul aria-label="Job files" className={classes.rows}>
              {files.slice(0, MAX_ROWS).map(({ path, modificationTime }) => (
                <StartRow
                  key={path}
                  to={launchLink({ open: path, inputs })}
                  name={baseName(path)}
                  time={modificationTime}
                >
                  {parentPath(path)}
                </StartRow>
              ))}
            </ul>
          )
        }
      </QueryView>
    </>
  );
}
