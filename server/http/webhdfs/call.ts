import type { Request, Response } from "express";
import { HowdahError } from "../../../shared/errors.ts";
import type { Browsable } from "../../fs/browsable.ts";
import type { FileSystem, ReadRange } from "../../fs/file-system.ts";
import { queryOf } from "../access.ts";

export interface Call {
  readonly store: Browsable;
  readonly user: string;
  readonly fs: FileSystem;
  readonly path: string;
  readonly params: Parameters;
  /** The scheme, host and port by which the client reaches this server. */
  readonly origin: string;
  readonly request: Request;
  readonly response: Response;
}

/** Gives the JSON to answer with, or nothing for an empty body, unless it has answered itself. */
export type Operation = (call: Call) => unknown;

/** A query as Hadoop reads it: names in any case, the first of each, and empty as not given. */
export class Parameters {
  readonly #values = new Map<string, string>();

  constructor(request: Request) {
    for (const [name, value] of [...queryOf(request)].reverse()) {
      if (value) this.#values.set(name.toLowerCase(), value);
    }
  }

  text(name: string): string | undefined {
    return this.#values.get(name);
  }

  required(name: string): string {
    return this.text(name) ?? this.refuse(name, "it is missing");
  }

  flag(name: string, fallback = false): boolean {
    const value = this.text(name)?.toLowerCase() ?? String(fallback);
    if (value !== "true" && value !== "false") this.refuse(name, "give true or false");
    return value === "true";
  }

  integer(name: string, minimum = 0): number | undefined {
    const value = this.text(name);
    if (value === undefined) return undefined;
    if (/^-?\d{1,19}$/.test(value) && Number(value) >= minimum) return Number(value);
    return this.refuse(name, `give a whole number of at least ${minimum}`);
  }

  /** A list of names such as `CREATE,OVERWRITE`, in upper case. */
  options(name: string): string[] {
    return this.text(name)?.toUpperCase().split(",") ?? [];
  }

  range(): ReadRange {
    return { offset: this.integer("offset"), length: this.integer("length") };
  }

  refuse(name: string, advice: string): never {
    throw new HowdahError(
      "illegalArgument",
      `Invalid value for webhdfs parameter "${name}": ${advice}.`,
    );
  }
}

export function withoutTrailingSlash(path: string): string {
  return path.replace(/\/$/, "") || "/";
}
