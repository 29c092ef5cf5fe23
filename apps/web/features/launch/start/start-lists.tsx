import { Text, TextInput } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FileCode, History, NotebookPen, Search, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { isErrorKind } from "../../../../../shared/errors.ts";
import type { JobList } from "../../../../../shared/job-list.ts";
import { baseName, parentPath } from "../../../../../shared/paths.ts";
import { hasProgram } from "../../../../../shared/report/job-report.ts";
import { searchBelow } from "../../../lib/files/api.ts";
import { FILES } from "../../../lib/files/queries.ts";
import { formatAgo } from "../../../lib/format.ts";
import { getJson, withQuery } from "../../../lib/http.ts";
import { launchLink } from "../../../lib/links.ts";
import { IconButton } from "../../../ui/icon-button.tsx";
import { PathInput } from "../../../ui/path-input.tsx";
import { Empty, QueryView } from "../../../ui/states.tsx";
import { toast } from "../../../ui/toast.tsx";
import { JOB_FILE_ENDINGS } from "../draft/job-files.ts";
import { discardDraft, keepDraft, type KeptDraft } from "../draft/kept-drafts.ts";
import classes from "./start.module.css";

const MAX_ROWS = 10;

interface ListProps {
  /** Those chosen already, which go along to the job that is opened. */
  readonly inputs: readonly string[];
}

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
                <Row
                  key={path}
                  to={launchLink({ open: path, inputs })}
                  name={baseName(path)}
                  time={modificationTime}
                >
                  {parentPath(path)}
                </Row>
              ))}
            </ul>
          )
        }
      </QueryView>
    </>
  );
}

export function EarlierRuns({ inputs }: ListProps): ReactNode {
  const [search, setSearch] = useState("");
  const url = withQuery("/api/jobs", { search: search || undefined, limit: 10 * MAX_ROWS });
  const query = useQuery({
    queryKey: ["jobs", "to start from", url],
    queryFn: async ({ signal }) => (await getJson<JobList>(url, signal)).jobs.filter(hasProgram),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <TextInput
        aria-label="Search earlier runs"
        placeholder="Name, id or path"
        leftSection={<Search size={15} />}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <QueryView query={query}>
        {(jobs) =>
          jobs.length === 0 ? (
            <Empty icon={History} title={search ? "No run matches" : "No job has run here yet"}>
              {search ? "Try fewer words." : "Launch an example, and it will be here to build on."}
            </Empty>
          ) : (
            <ul aria-label="Earlier runs" className={classes.rows}>
              {jobs.slice(0, MAX_ROWS).map(({ id, name, state, output, submitTime }) => (
                <Row key={id} to={launchLink({ from: id, inputs })} name={name} time={submitTime}>
                  {state === "SUCCEEDED" ? (
                    output
                  ) : (
                    <Text span inherit c={state === "FAILED" ? "red" : undefined}>
                      {state.toLowerCase()}
                    </Text>
                  )}
                </Row>
              ))}
            </ul>
          )
        }
      </QueryView>
    </>
  );
}

interface DraftsProps extends ListProps {
  readonly drafts: readonly KeptDraft[];
  readonly onChanged: () => void;
}

export function Drafts({ drafts, inputs, onChanged }: DraftsProps): ReactNode {
  if (drafts.length === 0) {
    return (
      <Empty icon={NotebookPen} title="No drafts">
        Code that you have changed waits here until you save or launch it.
      </Empty>
    );
  }
  function discard({ id, draft }: KeptDraft): void {
    discardDraft(id);
    onChanged();
    const run = (): void => {
      keepDraft(id, draft);
      onChanged();
    };
    toast("Discarded the draft.", { action: { label: "Undo", run } });
  }
  return (
    <ul aria-label="Drafts" className={classes.rows}>
      {drafts.map((kept) => {
        const name = kept.draft.code?.sources.map((file) => file.name).join(", ") || "streaming";
        const action = (
          <IconButton icon={Trash2} label={`Discard ${name}`} onClick={() => discard(kept)} />
        );
        return (
          <Row
            key={kept.id}
            to={launchLink({ draft: kept.id, inputs })}
            name={name}
            time={kept.time}
            action={action}
          >
            {kept.draft.inputs.at(0)}
          </Row>
        );
      })}
    </ul>
  );
}

interface RowProps {
  readonly to: string;
  readonly name: string;
  readonly time: number;
  readonly action?: ReactNode;
  readonly children: ReactNode;
}

function Row({ to, name, time, action, children }: RowProps): ReactNode {
  return (
    <li>
      <Link to={to}>
        <strong>{name}</strong> <span>{children}</span> <time>{formatAgo(time)}</time>
      </Link>
      {action}
    </li>
  );
}
