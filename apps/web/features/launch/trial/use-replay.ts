import { useEffect, useRef, useState } from "react";
import { messageOf } from "../../../../../shared/errors.ts";
import { sendJson } from "../../../lib/http.ts";

interface ReplayState<Result> {
  /** The latest answer. It stays while the next is awaited, and if that one is a refusal. */
  readonly result?: Result;
  /** The request, as JSON, that gave the result. */
  readonly answered?: string;
  readonly refusal?: string;
  readonly isPending: boolean;
}

export interface Replay<Result> extends ReplayState<Result> {
  /** Stops the one before it. Gives nothing if it is refused or stopped. */
  readonly run: (request: object) => Promise<Result | undefined>;
  readonly stop: () => void;
}

/** A request that runs the job's code. The server ends that code when the request is dropped. */
export function useReplay<Result>(url: string): Replay<Result> {
  const [state, setState] = useState<ReplayState<Result>>({ isPending: false });
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  const update = (changes: ReplayState<Result>): void =>
    setState((before) => ({ ...before, ...changes }));

  async function run(request: object): Promise<Result | undefined> {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    update({ isPending: true });
    try {
      const result = await sendJson<Result>("POST", url, request, signal);
      setState({ result, answered: JSON.stringify(request), isPending: false });
      return result;
    } catch (error) {
      if (!signal.aborted) update({ refusal: messageOf(error), isPending: false });
      return undefined;
    }
  }
  function stop(): void {
    running.current?.abort();
    update({ isPending: false });
  }
  return { ...state, run, stop };
}
