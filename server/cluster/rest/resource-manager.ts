import { isErrorKind } from "../../../shared/errors.ts";
import type { Service } from "./service.ts";

const APPS = "/ws/v1/cluster/apps";
const UNDER_WAY = ["NEW", "NEW_SAVING", "SUBMITTED", "ACCEPTED", "RUNNING"];

export interface Application {
  readonly id: string;
  readonly name: string;
  readonly user: string;
  readonly queue: string;
  readonly state: string;
  readonly finalStatus: "UNDEFINED" | "SUCCEEDED" | "FAILED" | "KILLED";
  readonly startedTime: number;
  readonly finishedTime: number;
  readonly diagnostics: string;
}

export interface NewApplication {
  readonly "application-id": string;
  readonly "maximum-resource-capability": { readonly memory: number };
}

export function isUnderWay({ state, finalStatus }: Application): boolean {
  return UNDER_WAY.includes(state) && finalStatus === "UNDEFINED";
}

/** YARN's REST API, as one user. */
export class ResourceManager {
  readonly #service: Service;
  readonly #user: string;

  constructor(service: Service, user: string) {
    this.#service = service;
    this.#user = user;
  }

  newApplication(): Promise<NewApplication> {
    return this.#call("POST", `${APPS}/new-application`);
  }

  submit(application: object): Promise<void> {
    return this.#call("POST", APPS, application);
  }

  kill(id: string, diagnostics: string): Promise<void> {
    return this.#call("PUT", `${APPS}/${id}/state`, { state: "KILLED", diagnostics });
  }

  /** Nothing if YARN has forgotten it. */
  async application(id: string): Promise<Application | undefined> {
    try {
      return (await this.#call<{ app: Application }>("GET", `${APPS}/${id}`)).app;
    } catch (error) {
      if (isErrorKind(error, "notFound")) return undefined;
      throw error;
    }
  }

  async jobsUnderWay(): Promise<Application[]> {
    const path = `${APPS}?applicationTypes=MAPREDUCE&states=${UNDER_WAY.join(",")}`;
    return (await this.#call<{ apps?: { app?: Application[] } }>("GET", path)).apps?.app ?? [];
  }

  async nodeAddresses(): Promise<string[]> {
    type Nodes = { nodes?: { node?: { nodeHTTPAddress: string }[] } };
    const { nodes } = await this.#call<Nodes>("GET", "/ws/v1/cluster/nodes?states=RUNNING");
    return (nodes?.node ?? []).map(({ nodeHTTPAddress }) => nodeHTTPAddress);
  }

  #call<Value = void>(method: string, path: string, body?: object): Promise<Value> {
    return this.#service.json({ method, path, body, user: this.#user });
  }
}
