import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { HowdahError } from "../../../shared/errors.ts";
import type { Params } from "../../fs/webhdfs/endpoint.ts";
import { exchange, readJson, type HttpRequest } from "../../fs/webhdfs/http.ts";
import { connectionFault, refusal, standby, Unavailable, type ServiceName } from "./faults.ts";

const FAILOVER_PAUSE_MILLIS = 250;

export interface Patience {
  /** For an answer, or for its next part. */
  readonly answerMillis: number;
  /** For one of a pair to take over. */
  readonly failoverMillis: number;
  /** How long a silent service is given up on, so that requests do not pile up behind it. */
  readonly restMillis: number;
}

const PATIENCE: Patience = { answerMillis: 20_000, failoverMillis: 20_000, restMillis: 5000 };

export interface ServiceOptions {
  readonly name: ServiceName;
  /** One, or those of an HA pair. */
  readonly urls: readonly string[];
  readonly ca?: string;
  readonly token?: string;
  readonly patience?: Patience;
  /** Ends every request, so that none keeps a stopped server's process alive. */
  readonly signal?: AbortSignal;
}

export interface Call {
  readonly method?: string;
  readonly path: string;
  readonly user: string;
  readonly params?: Params;
  /** Sent as JSON. */
  readonly body?: object;
  readonly accept?: string;
}

/** One of Hadoop's web services. Credentials go to its own addresses, never where it redirects to. */
export class Service {
  readonly options: ServiceOptions;
  readonly #patience: Patience;
  #active = 0;
  #silence: { readonly error: Unavailable; readonly until: number } | undefined;

  constructor(options: ServiceOptions) {
    this.options = options;
    this.#patience = options.patience ?? PATIENCE;
  }

  async json<Value = void>(call: Call): Promise<Value> {
    return readJson(this.#impatient(await this.request(call)));
  }

  async text(call: Call): Promise<string> {
    return text(this.#impatient(await this.request(call)));
  }

  /** Gives a success or a redirect, from whichever address is active. */
  async request(call: Call): Promise<IncomingMessage> {
    if (this.#silence && Date.now() < this.#silence.until) throw this.#silence.error;
    const { urls } = this.options;
    const deadline = Date.now() + this.#patience.failoverMillis;
    for (;;) {
      const faults: Unavailable[] = [];
      const first = this.#active;
      for (let index = first; index < first + urls.length; index++) {
        try {
          return await this.#send(urls[index % urls.length], call);
        } catch (error) {
          if (!(error instanceof Unavailable)) throw error;
          this.#active = (index + 1) % urls.length;
          if (error.reason === "lost" && (call.method ?? "GET") !== "GET") throw error;
          faults.push(error);
        }
      }
      const awaitsFailover = faults.some(({ reason }) => reason === "standby");
      if (!awaitsFailover || Date.now() >= deadline) throw this.#giveUp(faults);
      await delay(FAILOVER_PAUSE_MILLIS);
    }
  }

  /** Goes where a redirect leads. Its URL already holds whatever that server needs. */
  async follow(
    redirect: IncomingMessage,
    to: ServiceName,
    request: Omit<HttpRequest, "ca">,
  ): Promise<IncomingMessage> {
    redirect.resume();
    const url = URL.parse(redirect.headers.location ?? "");
    const allowed = "encrypted" in redirect.socket ? /^https:$/ : /^https?:$/;
    if (url && allowed.test(url.protocol)) return this.#exchange(to, url, request);
    throw new HowdahError(
      "io",
      `The ${this.options.name} did not redirect to a ${to}, or did so from HTTPS to HTTP. Check its address and its HTTP policy.`,
    );
  }

  async #send(base: string, call: Call): Promise<IncomingMessage> {
    const { method = "GET", path, user, params, body, accept = "application/json" } = call;
    const { name, token } = this.options;
    const isInQuery = name === "NameNode";
    const identity = token ? { delegation: isInQuery ? token : undefined } : { "user.name": user };
    const url = new URL(base + path);
    for (const [key, value] of Object.entries({ ...params, ...identity })) {
      if (value !== undefined) url.searchParams.set(key, String(value));
    }
    const headers = {
      Accept: accept,
      // Hadoop's guard against forged requests, where it is on, asks only that this is present.
      "X-XSRF-HEADER": "howdah",
      ...(token && !isInQuery && { "X-Hadoop-Delegation-Token": token }),
      ...(body && { "Content-Type": "application/json" }),
    };
    const bytes = body && Buffer.from(JSON.stringify(body));
    const response = await this.#exchange(name, url, { method, headers, body: bytes });
    if (name !== "ResourceManager" || response.statusCode !== 307) return response;
    response.resume();
    throw standby(name, url.origin);
  }

  async #exchange(name: ServiceName, url: URL, request: HttpRequest): Promise<IncomingMessage> {
    const { ca, token, signal } = this.options;
    signal?.throwIfAborted();
    const impatience = new AbortController();
    // An upload takes as long as its sender does.
    const isUpload = name === "DataNode" && request.body;
    const timer = isUpload
      ? undefined
      : setTimeout(() => impatience.abort(), this.#patience.answerMillis);
    const stop = (): void => impatience.abort();
    signal?.addEventListener("abort", stop);
    const response = await exchange(url, { ...request, ca, signal: impatience.signal }, (cause) =>
      connectionFault(name, url, cause),
    ).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    });
    if (response.statusCode! < 400) return response;
    const body = await text(this.#impatient(response)).catch(() => "");
    throw refusal(name, url, response, token ? body.replaceAll(token, "******") : body);
  }

  #impatient(response: IncomingMessage): IncomingMessage {
    return response.complete
      ? response
      : response.setTimeout(this.#patience.answerMillis, () => response.destroy());
  }

  #giveUp(faults: readonly Unavailable[]): Unavailable {
    const error = new Unavailable(
      faults[0].reason,
      faults.map(({ message }) => message).join("\n"),
    );
    if (faults.some(({ reason }) => reason !== "unsent")) {
      this.#silence = { error, until: Date.now() + this.#patience.restMillis };
    }
    return error;
  }
}
