import type { JobDetails } from "../../shared/job-details.ts";
import type { Diagnostic, FinalState, NumberedEvent } from "../../shared/job-events.ts";
import { SHARED_PARTS, type SharedPart } from "../../shared/sharing.ts";
import { eventsOn, pagesOf } from "./event-pages.ts";

/** Properties whose value is a program: streaming commands, and Hive's and Pig's queries. */
const PROGRAM_PROPERTY = /^stream\..*(streamprocessor|addenvironment)$|query\.string$|^pig\.script/;
const ERROR_CLASS = /^(?:Error: )?(?:[a-z]\w*\.)*(?:[A-Z]\w*)?(?:Error|Exception)\b:? ?/;

/** Events as a link that `shows` these parts may see them. */
export function* redactPages(
  pages: Iterable<string>,
  shows: readonly SharedPart[],
): Generator<string> {
  if (SHARED_PARTS.every((part) => shows.includes(part))) return yield* pages;
  for (const page of pages) yield* pagesOf(eventsOn(page).map((each) => redactEvent(each, shows)));
}

function redactEvent(event: NumberedEvent, shows: readonly SharedPart[]): NumberedEvent {
  let visible = event;
  if ("status" in visible && !shows.includes("logs")) visible = { ...visible, status: undefined };
  if ("hotKeys" in visible && !shows.includes("data")) visible = { ...visible, hotKeys: undefined };
  if ("diagnostic" in visible && visible.diagnostic) {
    visible = {
      ...visible,
      diagnostic: redactDiagnostic(visible.diagnostic, visible.state, shows),
    };
  }
  return visible;
}

export function redactDetails(details: JobDetails, shows: readonly SharedPart[]): JobDetails {
  if (shows.includes("source")) return details;
  const configuration = details.configuration.filter(({ name }) => !PROGRAM_PROPERTY.test(name));
  return { configuration, sources: [] };
}

function redactDiagnostic(
  diagnostic: Diagnostic,
  state: FinalState,
  shows: readonly SharedPart[],
): Diagnostic {
  const { message, quotesNothing = state !== "FAILED", source, trace, record, key } = diagnostic;
  return {
    ...(shows.includes("data")
      ? { message, record, key }
      : { message: quotesNothing ? message : withoutData(diagnostic) }),
    ...(shows.includes("source") && { source }),
    ...(shows.includes("logs") && { trace }),
  };
}

/**
 * An error's message often quotes the input. What cannot is the error's class, and the words after
 * it that stand in the code that threw it.
 */
function withoutData({ message, source }: Diagnostic): string {
  const errorClass = ERROR_CLASS.exec(message)?.[0] ?? "";
  let fixedText = "";
  for (const word of message.slice(errorClass.length).match(/\s*\S+/g) ?? []) {
    const isInCode = ['"', "'", "`"].some((quote) =>
      source?.frame.includes(quote + fixedText + word),
    );
    if (!isInCode) break;
    fixedText += word;
  }
  const kept = errorClass + fixedText;
  if (kept === message) return message;
  const headline = kept ? `${kept.trim()} …` : "An error";
  return `${headline}\nThis link leaves out the rest of the message, which may quote the input.`;
}
