import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import type { AttemptLogs, JobDetails } from "../../../shared/job-details.ts";
import type { JobEvent } from "../../../shared/job-events.ts";
import type { JobRequest } from "../../../shared/job-request.ts";
import { JobScript } from "../../../shared/report/test-support.ts";
import { Database } from "../../db/database.ts";
import type { Runner } from "../../engine/runner.ts";
import { LocalFileSystem } from "../../fs/local/local-file-system.ts";
import { fromNativePath } from "../../fs/local/native-path.ts";
import { Jobs } from "../../jobs/index.ts";
import { Access } from "../access.ts";
import { createApp } from "../app.ts";
import { listen } from "../listen.ts";
import { serveEventSocket } from "./event-socket.ts";
import { allJobRoutes } from "./index.ts";

const TOKEN = "test-token";
const HOST = "127.0.0.1";

/** A job that does what its test tells it to. */
export interface PuppetJob {
  readonly event: (event: JobEvent) => void;
  readonly logs: (attemptId: string, logs: AttemptLogs) => void;
  readonly id: string;
  readonly script: JobScript;
  readonly request: JobRequest;
}

/** The job routes and the WebSocket on a real port and database, with a Runner of puppets. */
export class PuppetServer {
  readonly folder: string = mkdtempSync(path.join(tmpdir(), "howdah-jobs-"));
  readonly fs: LocalFileSystem = new LocalFileSystem();
  readonly output: string = fromNativePath(path.join(this.folder, "out"));
  readonly puppets = new Map<string, PuppetJob>();
  details: JobDetails = { configuration: [], sources: [] };
  url = "";
  jobs!: Jobs;
  /** Ends the server with no goodbye to its jobs. */
  crash!: () => void;

  static async start(): Promise<PuppetServer> {
    const server = new PuppetServer();
    await server.resume();
    onTestFinished(() => {
      server.crash();
      rmSync(server.folder, { recursive: true, force: true });
    });
    return server;
  }

  async resume(): Promise<void> {
    const log = pino({ enabled: false });
    const database = new Database(path.join(this.folder, "howdah.db"));
    const jobs = new Jobs({ database, runner: this.#runner(), fileSystem: () => this.fs, log });
    const access = new Access({ token: TOKEN, superuser: "ada", host: HOST, auth: "token" });
    const routes = allJobRoutes(jobs, HOST);
    const server = createServer(createApp({ access, log, routes, protocols: [] }));
    const endSockets = serveEventSocket(server, { jobs, access, log, patience: 300 });
    this.jobs = jobs;
    this.url = await listen(server, HOST, 0);
    this.crash = () => {
      endSockets();
      server.close().closeAllConnections();
      database.close();
      jobs.history.close();
    };
  }

  fetch(url: string, method = "GET", body?: unknown, headers: object = {}): Promise<Response> {
    const init = { method, body: JSON.stringify(body) };
    return fetch(this.url + url, {
      ...init,
      headers: { Authorization: `Bearer ${TOKEN}`, ...headers },
    });
  }

  // oxlint-disable-next-line typescript/no-explicit-any -- Tests check the shape.
  async json(url: string, method?: string, body?: unknown): Promise<any> {
    return (await this.fetch(url, method, body)).json();
  }

  socket(
    query: string,
    options: object = { headers: { Authorization: `Bearer ${TOKEN}` } },
  ): WebSocket {
    return new WebSocket(`${this.url}/api/events?${query}`, options);
  }

  async submit(name = "word count", user = "ada"): Promise<PuppetJob> {
    const request = { program: { kind: "example", name }, inputs: ["/in"], output: this.output };
    const { id } = await this.json(`/api/jobs?user.name=${user}`, "POST", request);
    return this.puppets.get(id)!;
  }

  async succeed(job: PuppetJob, output = "a\t1\n"): Promise<void> {
    await this.fs.create(`${job.request.output}/part-r-00000`, Buffer.from(output), {
      overwrite: true,
    });
    const { seq } = this.jobs.history.events(job.id, 0);
    job.event(job.script.finish());
    await this.fetch(`/api/jobs/${job.id}/events?after=${seq}&wait=true`);
  }

  #runner(): Runner {
    return {
      accept: async (request, user) => ({
        details: this.details,
        run: (id, observer, signal) =>
          new Promise((resolve) => {
            const script = new JobScript(id);
            const event = (next: JobEvent): void => {
              observer.event(next);
              if (next.type === "jobFinished") resolve();
            };
            const name = request.program.kind === "example" ? request.program.name : "";
            script.start(2, 1, { name, user, output: request.output }).forEach(event);
            signal.addEventListener("abort", () =>
              event(script.finish({ state: "KILLED", diagnostic: { message: signal.reason } })),
            );
            this.puppets.set(id, { ...observer, id, script, request, event });
          }),
      }),
    };
  }
}
