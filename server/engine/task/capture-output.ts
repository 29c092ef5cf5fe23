import type { AttemptLogs } from "../../../shared/job-details.ts";
import type { Send } from "./attempt.ts";

const MAX_LOG_CHARACTERS = 256 * 1024;
const CUT_NOTE = `\n[Cut: Howdah keeps the first ${MAX_LOG_CHARACTERS / 1024} KiB of each attempt's log.]\n`;

/**
 * Sends what the job prints as messages, so that it arrives in order with the attempt's end, and is
 * not lost if the process is killed. Gives a function that starts the next attempt's allowance.
 */
export function captureOutput(send: Send): () => void {
  const room: Record<keyof AttemptLogs, number> = { stdout: 0, stderr: 0 };
  for (const stream of ["stdout", "stderr"] as const) {
    process[stream].write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      if (room[stream] >= 0) {
        const text = typeof chunk === "string" ? chunk : Buffer.from(chunk).toString();
        const kept = text.slice(0, room[stream]);
        room[stream] -= text.length;
        send({ type: "log", stream, text: room[stream] < 0 ? kept + CUT_NOTE : text });
      }
      const done = rest.at(-1);
      if (typeof done === "function") done();
      return true;
    };
  }
  return () => {
    room.stdout = room.stderr = MAX_LOG_CHARACTERS;
  };
}
