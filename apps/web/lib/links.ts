import { escapeGlob } from "../../../shared/glob-pattern.ts";
import { encodePath, parsePathUri } from "../../../shared/paths.ts";
import { withQuery, type QueryParams } from "./http.ts";

/** Servers refuse a long query, but never see what follows a `#`. */
const MAX_QUERY_LENGTH = 4000;

/** Also takes a cluster job's URIs. */
export function explorerLink(path: string, params?: QueryParams): string {
  return withQuery(`/explorer${encodePath(parsePathUri(path).path)}`, params);
}

export function jobLink(id: string, params?: QueryParams): string {
  return withQuery(`/jobhistory/job/${encodeURIComponent(id)}`, params);
}

export function compareLink(a?: string, b?: string): string {
  return withQuery("/jobhistory/compare", { a, b });
}

/** Code is only ever named here, so that no link can bring its own. */
export interface LaunchPreset {
  readonly example?: string;
  /** An earlier run, whose code, inputs and settings are the starting point. */
  readonly from?: string;
  /** A stored job file. */
  readonly open?: string;
  /** A draft kept in this browser. */
  readonly draft?: string;
  /** Paths or globs. */
  readonly inputs?: readonly string[];
  readonly sideFiles?: readonly string[];
  readonly output?: string;
  /** Each as `name=value`. */
  readonly settings?: readonly string[];
}

export function launchLink(preset: LaunchPreset = {}): string {
  const { inputs, sideFiles, output, settings, ...start } = preset;
  const link = withQuery("/launch", {
    ...start,
    input: inputs,
    file: sideFiles,
    output,
    D: settings,
  });
  return link.length > MAX_QUERY_LENGTH ? link.replace("?", "#") : link;
}

/** The launch page with exactly these files as input, whatever is in their names. */
export function launchOnLink(paths: readonly string[]): string {
  return launchLink({ inputs: paths.map(escapeGlob) });
}
