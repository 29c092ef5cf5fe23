import { jobIdOf, taskOfAttempt } from "../../../../shared/job-ids.ts";
import { jobLink } from "../../lib/links.ts";

/** Where one of JobHistory's pages is here. `parts` is its path after `/jobhistory/`. */
export function fromHadoopUrl([page, id, ...rest]: readonly string[]): string | undefined {
  if (page === "app") return "/jobhistory";
  if (page === "about") return "/reference";
  if (!id) return undefined;
  switch (page) {
    case "jobcounters":
      return jobLink(id, { tab: "counters" });
    case "singlejobcounter":
    case "singletaskcounter":
      return jobLink(jobIdOf(id), { tab: "counters", group: rest[0], counter: rest[1] });
    case "conf":
      return jobLink(id, { tab: "configuration" });
    case "tasks":
    case "attempts": {
      const state = rest[1] === "SUCCESSFUL" ? "SUCCEEDED" : rest[1];
      return jobLink(id, { tab: "tasks", type: rest[0], state });
    }
    case "task":
    case "taskcounters":
      return taskLink(id);
    case "logs":
    case "nmlogs":
      return rest[1] && taskLink(rest[1]);
    default:
      return undefined;
  }
}

/** Takes the id of a job, a task or an attempt. */
function taskLink(id: string): string {
  const task = id.startsWith("job_") ? undefined : taskOfAttempt(id);
  const attempt = id.startsWith("attempt_") ? id : undefined;
  return jobLink(jobIdOf(id), { tab: "tasks", task, attempt });
}
