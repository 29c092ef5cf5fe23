import { Drawer } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Waypoints } from "lucide-react";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import type { KeyTrail } from "../../../../../shared/replay.ts";
import { chosenRow, followLink, type OutputRow } from "../../../lib/following.ts";
import { sendJson } from "../../../lib/http.ts";
import { useStore } from "../../../lib/store.ts";
import { useSetUrlParams } from "../../../lib/use-url-state.ts";
import { ChangeButton } from "../../../ui/change-button.tsx";
import { deferred } from "../../../ui/deferred.tsx";
import { Empty, ErrorState, Loading } from "../../../ui/states.tsx";
import { isAtHand, useJob } from "../report/job-context.tsx";

const Trail = deferred(async () => (await import("./trail.tsx")).Trail);

export function FollowDrawer(): ReactNode {
  const job = useJob();
  const [params] = useSearchParams();
  const setParams = useSetUrlParams();
  const text = params.get("follow");
  if (text === null || !isAtHand(job)) return null;
  function close(): void {
    chosenRow.set(undefined);
    setParams({ follow: undefined, file: undefined });
  }
  return (
    <Drawer
      opened

      size={920}
      title="Follow a key"
      onClose={close}
    >
      <Replay job={job.report.id} text={text} file={params.get("file") ?? undefined} />
    </Drawer>
  );
}

function Replay(row: OutputRow): ReactNode {
  const { job, text, file } = row;
  const link = followLink(row);
  const isChosen = useStore(chosenRow) === link;
  const { data, error, refetch } = useQuery({
    queryKey: ["follow", link],
    queryFn: ({ signal }) =>
      sendJson<KeyTrail>("POST", `/api/jobs/${job}/follow`, { text, file }, signal),
    enabled: isChosen,
    staleTime: "static",
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  if (data) return <Trail row={text} trail={data} fallback={<Loading />} />;
  if (error)
    return <ErrorState title="The job could not be replayed" error={error} onRetry={refetch} />;
  return (
    <Empty
      icon={Waypoints}
      title={text}
      action={
        <ChangeButton loading={isChosen} onClick={() => chosenRow.set(link)}>
          Follow this row
        </ChangeButton>
      }
    >
      Howdah runs the job's code again to see where this row came from. It stores nothing.
    </Empty>
  );
}
