import { useQuery } from "@tanstack/react-query";
import { CLUSTER_PREFIX, type ServerMode } from "../../../shared/cluster.ts";
import type { JobRequest } from "../../../shared/job-request.ts";
import { isWithin } from "../../../shared/paths.ts";
import { jsonQuery } from "./http.ts";
import { pathPrefix, serverUrl } from "./server-url.ts";

// The app works on one file system for as long as it is loaded: the cluster's under /cluster, and
// else the embedded store. So no cached listing, and no upload, can end up on the wrong one.

export function isOnCluster(): boolean {
  return isWithin(location.pathname, pathPrefix() + CLUSTER_PREFIX);
}

/** What stands before this file system's pages and routes. */
export function placePrefix(onCluster: boolean = isOnCluster()): string {
  return onCluster ? CLUSTER_PREFIX : "";
}

/** A whole URL, since going to the other file system loads the app again. */
export function placeUrl(onCluster: boolean, link: string): string {
  return serverUrl(placePrefix(onCluster) + link);
}

/** Has a job run where the page's files are. */
export function onThisPlace<Request extends Partial<JobRequest>>(request: Request): Request {
  return isOnCluster() ? { ...request, fileSystem: "hdfs:///" } : request;
}

export function useServerMode(): ServerMode | undefined {
  return useQuery({ ...jsonQuery<ServerMode>("/api/mode"), staleTime: Infinity }).data;
}

/** Whether the server refuses to change files and to run code. */
export function useIsReadOnly(): boolean {
  return useServerMode()?.isReadOnly ?? false;
}
