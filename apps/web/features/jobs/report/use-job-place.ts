import { useEffect } from "react";
import { useLocation } from "react-router";
import type { JobSummary } from "../../../../../shared/report/job-report.ts";
import { isOnCluster, placeUrl, useServerMode } from "../../../lib/place.ts";

/** Moves a job's page to the file system that its paths are on, so that its links lead there. */
export function useJobPlace(job: JobSummary | undefined): void {
  const { pathname, search } = useLocation();
  const mode = useServerMode();
  const ranOnCluster = !!job?.cluster && job.cluster === mode?.cluster?.uri;
  const mustMove = !!job && !!mode && !job.importedFrom && ranOnCluster !== isOnCluster();
  useEffect(() => {
    if (mustMove) location.replace(placeUrl(ranOnCluster, pathname + search));
  }, [mustMove, ranOnCluster, pathname, search]);
}
