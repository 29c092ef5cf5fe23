/** The cluster's files have all of the embedded store's routes and pages, below this path. */
export const CLUSTER_PREFIX = "/cluster";

export interface ClusterInfo {
  /** Such as `hdfs://mycluster`. */
  readonly uri: string;
  readonly user: string;
  readonly confFolder?: string;
  /** What submits Java jobs, if it is installed. */
  readonly hadoopCommand?: string;
}

export interface ServerMode {
  readonly isReadOnly: boolean;
  readonly cluster?: ClusterInfo;
}

export interface ServiceCheck {
  readonly service: string;
  readonly address: string;
  readonly state: "ok" | "standby" | "warning" | "failed";
  readonly version?: string;
  /** What was seen; for a fault, its cause and then its cure. */
  readonly detail: string;
}

/** The service's role is filled, though one of its pair may be down. */
export function unavailableServices(checks: readonly ServiceCheck[]): string[] {
  const works = ({ state }: ServiceCheck): boolean => state === "ok" || state === "warning";
  return [...new Set(checks.map(({ service }) => service))].filter(
    (name) => !checks.some((check) => check.service === name && works(check)),
  );
}
