import { useLocalStorage } from "@mantine/hooks";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { JobRequest } from "../../../../../shared/job-request.ts";
import type { ClusterCheck, SampleStart, Trial } from "../../../../../shared/replay.ts";
import { useIsReadOnly } from "../../../lib/place.ts";
import { useReplay, type Replay } from "./use-replay.ts";

export const SAMPLE_SIZES = [20, 100, 1000];
const PAUSE_MILLIS = 500;

export interface Trials {
  readonly hasInput: boolean;
  readonly trial: Replay<Trial> & { readonly isStale: boolean };
  readonly check: Replay<ClusterCheck> & { readonly isStale: boolean };
  readonly records: number;
  readonly from: SampleStart | undefined;
  /** Undefined for scripts, where half a command may do harm. */
  readonly isLive: boolean | undefined;
  readonly setRecords: (records: number) => void;
  readonly setLive: (isLive: boolean) => void;
  /** Tries the job and, if that works, goes on to check it. */
  readonly tryNow: () => Promise<void>;
  readonly checkNow: () => void;
}

/** The runs on a sample. Each follows something that the user did, never the opening of the page. */
export function useTrials(job: Omit<JobRequest, "output">, start: SampleStart | undefined): Trials {
  const trial = useReplay<Trial>("/api/jobs/try");
  const check = useReplay<ClusterCheck>("/api/jobs/check");
  const [records, setRecords] = useState(SAMPLE_SIZES[0]);
  const [wantsLive, setLive] = useLocalStorage({
    key: "howdah.try-as-i-type",
    defaultValue: false,
  });
  const request = { ...job, records, from: start };
  const hasInput = job.inputs.length > 0;
  const canTry = !useIsReadOnly() && hasInput;
  const code = job.program.kind === "source" ? job.program.code : undefined;

  const tryLive = useEffectEvent(() => {
    if (wantsLive && canTry) void trial.run(request);
  });
  const lastCode = useRef(code);
  useEffect(() => {
    if (code === lastCode.current) return undefined;
    lastCode.current = code;
    const timer = setTimeout(() => tryLive(), PAUSE_MILLIS);
    return () => clearTimeout(timer);
  }, [code]);

  async function tryNow(): Promise<void> {
    if (!canTry) return;
    check.stop();
    const result = await trial.run(request);
    if (result && !result.failure) void check.run(job);
  }
  return {
    hasInput,
    trial: { ...trial, isStale: trial.answered !== JSON.stringify(request) },
    check: { ...check, isStale: check.answered !== JSON.stringify(job) },
    records,
    from: start,
    isLive: code === undefined ? undefined : wantsLive,
    setRecords,
    setLive,
    tryNow,
    checkNow: () => void check.run(job),
  };
}
