import { Button, FileButton, Stack, Textarea } from "@mantine/core";
import { CircleCheck, FileUp } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { Link } from "react-router";
import { formatCount } from "../../../lib/format.ts";
import { jobLink } from "../../../lib/links.ts";
import { Notice } from "../../../ui/states.tsx";
import type { Import } from "./api.ts";
import classes from "./import.module.css";

const SAMPLE = `INFO mapreduce.Job: Job job_1700000000000_0001 completed successfully
INFO mapreduce.Job: Counters: 54
\tFile System Counters
\t\tFILE: Number of bytes read=…`;

export function ImportForm({ importing }: { readonly importing: Import }): ReactNode {
  const [pasted, setPasted] = useState("");
  const resetChoice = useRef<() => void>(null);
  const choose = (files: File[]): void => {
    if (files.length > 0) importing.mutate(files);
    resetChoice.current?.();
  };
  return (
    <Stack>
      <Outcome importing={importing} />
      <div className={classes.target}>
        <FileUp size={24} />
        <p>
          Drop <code>.jhist</code> files or their folder here, with their <code>_conf.xml</code> if
          you have them.
          <small>
            JobHistory keeps them on HDFS under <code>/tmp/hadoop-yarn/staging/history/done</code>.
          </small>
        </p>
        <FileButton multiple resetRef={resetChoice} onChange={choose}>
          {(props) => (
            <Button variant="default" loading={importing.isPending} {...props}>
              Choose files
            </Button>
          )}
        </FileButton>
      </div>
      <Textarea
        label="Or paste a job’s console output"
        description="What hadoop jar or mapred job -status printed, down to the last counter."
        placeholder={SAMPLE}
        rows={6}
        wrap="off"
        spellCheck={false}
        classNames={{ input: classes.pasted }}
        value={pasted}
        onChange={(event) => setPasted(event.currentTarget.value)}
      />
      <Button
        ml="auto"
        disabled={pasted.trim() === "" || importing.isPending}
        onClick={() => importing.mutate([new File([pasted], "the pasted text")])}
      >
        Import text
      </Button>
    </Stack>
  );
}

function Outcome({ importing: { data, error } }: { readonly importing: Import }): ReactNode {
  const refusals = error?.message.split("\n") ?? data?.refusals ?? [];
  return (
    <>
      {data && (
        <Notice tone="accent" icon={CircleCheck}>
          Imported {formatCount(data.jobs.length, "job")}.
          <ul className={classes.jobs}>
            {data.jobs.map(({ id, name }) => (
              <li key={id}>
                <Link to={jobLink(id)}>{name || id}</Link> {id}
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {refusals.map((refusal, index) => (
        <Notice key={index} tone="danger">
          {refusal}
        </Notice>
      ))}
    </>
  );
}
