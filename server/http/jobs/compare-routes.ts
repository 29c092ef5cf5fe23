import pLimit from "p-limit";
import { HowdahError } from "../../../shared/errors.ts";
import { propertyOf } from "../../../shared/job-details.ts";
import { compareOutputs } from "../../jobs/compare/compare-outputs.ts";
import type { Jobs } from "../../jobs/index.ts";
import type { OutputText } from "../../jobs/job-outputs.ts";
import { closeSignal } from "../close-signal.ts";
import { defineRoute, type Route } from "../route.ts";

const COMPARISONS_AT_ONCE = 2;
const SEPARATOR = "mapreduce.output.textoutputformat.separator";

export function compareRoutes({ history, outputs }: Jobs): Route[] {
  const inTurn = pLimit(COMPARISONS_AT_ONCE);
  const separatorOf = (id: string): string =>
    propertyOf(history.details(id).configuration, SEPARATOR) ?? "\t";

  async function textOf(id: string): Promise<OutputText> {
    const { state, importedFrom } = history.summary(id);
    if (importedFrom) throw noOutput(`${id} was imported, so its output is not here.`);
    if (state !== "SUCCEEDED") throw noOutput(`${id} has not succeeded, so it has no output.`);
    const text = await outputs.text(id);
    if (text.files.length > 0 || text.missing === 0) return text;
    throw noOutput(`The output of ${id} has been moved, changed or deleted. Run the job again.`);
  }

  return [
    defineRoute({
      method: "get",
      path: "/api/jobs/:id/output/compare/:other",
      summary: "The rows that differ between two jobs' outputs, in whatever order, files or codec",
      async handle({ params: { id, other }, response }) {
        const signal = closeSignal(response);
        const texts = { a: await textOf(id), b: await textOf(other) };
        const separators = { a: separatorOf(id), b: separatorOf(other) };
        return inTurn(() => compareOutputs(texts, separators, signal));
      },
    }),
  ];
}

function noOutput(reason: string): HowdahError {
  return new HowdahError("badRequest", reason);
}
