import { Button, Modal, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Plus, Share2 } from "lucide-react";
import type { ReactNode } from "react";
import { toastError } from "../../../ui/toast.tsx";
import { createShare, ensureShare } from "../api/shares.ts";
import { LinkList } from "./link-list.tsx";

export function ShareButton({ job }: { readonly job: string }): ReactNode {
  const opening = useMutation({ mutationFn: ensureShare, onError: toastError });
  const adding = useMutation({ mutationFn: createShare, onError: toastError });
  return (
    <>
      <Button
        leftSection={<Share2 size={15} />}
        onClick={() => opening.isPending || opening.mutate(job)}
      >
        Share
      </Button>
      <Modal opened={opening.isSuccess} onClose={opening.reset} title="Share this report" size="lg">
        <Stack gap="sm">
          <Text size="sm" c="dimmed">
            Anyone with the link can read this job’s counters, tasks and configuration, live while
            it runs. A link changes nothing, runs nothing and opens nothing else.
          </Text>
          <LinkList job={job} />
          <div>
            <Button
              variant="default"
              size="xs"
              leftSection={<Plus size={14} />}
              onClick={() => adding.mutate(job)}
            >
              New link
            </Button>
          </div>
        </Stack>
      </Modal>
    </>
  );
}
