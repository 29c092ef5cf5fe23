import { useQuery, type UseQueryOptions, type UseQueryResult } from "@tanstack/react-query";
import type { ShareLink, ShareLinkList, ShareSettings } from "../../../../../shared/sharing.ts";
import { jsonQuery, sendJson, withQuery } from "../../../lib/http.ts";
import { queryClient } from "../../../lib/query-client.ts";

function sharesQuery(job?: string): UseQueryOptions<ShareLinkList> {
  return jsonQuery(withQuery("/api/shares", { job }), "shares");
}

/** One job's links, or every job's. */
export function useShares(job?: string): UseQueryResult<ShareLinkList> {
  return useQuery(sharesQuery(job));
}

export async function createShare(job: string): Promise<void> {
  await sendJson("POST", `/api/jobs/${job}/shares`, {});
  await refresh();
}

/** Makes a link, unless the job has one. */
export async function ensureShare(job: string): Promise<void> {
  const { links } = await queryClient.fetchQuery(sharesQuery(job));
  if (links.length === 0) await createShare(job);
}

export async function updateShare(link: ShareLink, changes: Partial<ShareSettings>): Promise<void> {
  // Shown at once, so that a second click builds on the first.
  queryClient.setQueriesData<ShareLinkList>({ queryKey: ["shares"] }, (list) => {
    const links = list?.links.map((one) =>
      one.token === link.token ? { ...one, ...changes } : one,
    );
    return links && { ...list, links };
  });
  try {
    await sendJson("PATCH", `/api/shares/${link.token}`, changes);
  } catch (error) {
    await refresh();
    throw error;
  }
}

export async function revokeShare({ token }: ShareLink): Promise<void> {
  await sendJson("DELETE", `/api/shares/${token}`).finally(refresh);
}

function refresh(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ["shares"], refetchType: "all" });
}
