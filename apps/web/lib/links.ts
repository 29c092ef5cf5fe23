import { encodePath } from "../../../shared/paths.ts";
import { withQuery, type QueryParams } from "./http.ts";

export function explorerLink(path: string, params?: QueryParams): string {
  return withQuery(`/explorer${encodePath(path)}`, params);
}

export function jobLink(id: string, params?: QueryParams): string {
  return withQuery(`/jobhistory/job/${encodeURIComponent(id)}`, params);
}

export interface LaunchPreset {
  readonly example?: string;
  readonly inputs?: readonly string[];
  readonly output?: string;
}

export function launchLink({ example, inputs, output }: LaunchPreset = {}): string {
  return withQuery("/launch", { example, input: inputs, output });
}
