import type { Counters } from "../../../shared/counters.ts";
import type { ConfProperty } from "../../../shared/job-details.ts";
import type { CounterTotals } from "../../../shared/job-events.ts";
import { applicationIdOf, taskOfAttempt } from "../../../shared/job-ids.ts";
import { baseName } from "../../../shared/paths.ts";
import { withoutRelay } from "../../../shared/relayed-counters.ts";
import type { Connection } from "../connection.ts";
import type {
  RestAttempt,
  RestCounterGroup,
  RestJob,
  RestMaster,
  RestProperty,
  RestTask,
} from "./rest-types.ts";

export const HISTORY_JOBS = "/ws/v1/history/mapreduce/jobs";

type Column = "totalCounterValue" | "mapCounterValue" | "reduceCounterValue";
/** A list that is empty may be left out, at either level. */
type Nested<Item> = Partial<Record<string, Partial<Record<string, Item[]>> | null>>;

/** One job's REST API: its application master's while it runs, and JobHistory's afterwards. */
export class JobApi {
  readonly #get: <Value>(path: string) => Promise<Value>;

  constructor(connection: Connection, jobId: string, from: "master" | "history", user?: string) {
    const [service, base] =
      from === "master"
        ? [connection.resourceManagers, `/proxy/${applicationIdOf(jobId)}/ws/v1/mapreduce/jobs`]
        : [connection.historyServer, HISTORY_JOBS];
    this.#get = (path) =>
      service.json({ path: `${base}/${jobId}${path}`, user: connection.userFor(user) });
  }

  async job(): Promise<RestJob> {
    return (await this.#get<{ job: RestJob }>("")).job;
  }

  masters(): Promise<RestMaster[]> {
    return this.#list("/jobattempts", "jobAttempts", "jobAttempt");
  }

  tasks(): Promise<RestTask[]> {
    return this.#list("/tasks", "tasks", "task");
  }

  attempts(taskId: string): Promise<RestAttempt[]> {
    return this.#list(`/tasks/${taskId}/attempts`, "taskAttempts", "taskAttempt");
  }

  async attemptCounters(id: string): Promise<Counters> {
    const path = `/tasks/${taskOfAttempt(id)}/attempts/${id}/counters`;
    const groups: RestCounterGroup<"value">[] = await this.#list(
      path,
      "jobTaskAttemptCounters",
      "taskAttemptCounterGroup",
    );
    return countersOf(groups, "value");
  }

  async totals(): Promise<CounterTotals> {
    const groups: RestCounterGroup<Column>[] = await this.#list(
      "/counters",
      "jobCounters",
      "counterGroup",
    );
    if (groups.length === 0) return { total: {} };
    return {
      total: countersOf(groups, "totalCounterValue"),
      map: countersOf(groups, "mapCounterValue"),
      reduce: countersOf(groups, "reduceCounterValue"),
    };
  }

  async configuration(): Promise<ConfProperty[]> {
    const properties: RestProperty[] = await this.#list("/conf", "conf", "property");
    return properties
      .map(({ name, value, source = [] }) => ({ name, value, source: baseName(source[0] ?? "") }))
      .sort((first, second) => (first.name < second.name ? -1 : 1));
  }

  async #list<Item>(path: string, outer: string, inner: string): Promise<Item[]> {
    return (await this.#get<Nested<Item>>(path))[outer]?.[inner] ?? [];
  }
}

function countersOf<Field extends string>(
  groups: readonly RestCounterGroup<Field>[],
  field: Field,
): Counters {
  const entries = groups.map(({ counterGroupName, counter = [] }) => [
    counterGroupName,
    Object.fromEntries(counter.map((each) => [each.name, each[field]])),
  ]);
  return withoutRelay(Object.fromEntries(entries));
}
