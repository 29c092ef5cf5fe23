import { Button, Code, Group, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router";
import type { ClusterInfo } from "../../../../shared/cluster.ts";
import { jobLink } from "../../lib/links.ts";
import { Notice } from "../../ui/states.tsx";
import { launchJar } from "./api.ts";

interface JarDialogProps {
  readonly jar: File;
  readonly cluster: ClusterInfo;
  readonly onClose: () => void;
}

export function JarDialog({ jar, cluster, onClose }: JarDialogProps): ReactNode {
  const navigate = useNavigate();
  const [args, setArgs] = useState("");
  const { mutate, isPending, error } = useMutation({ mutationFn: () => launchJar(jar, args) });
  const [problem, ...output] = error?.message.split("\n") ?? [];
  return (
    <Modal opened size="lg" title={`Run ${jar.name} on ${cluster.uri}`} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!isPending) mutate(undefined, { onSuccess: (id) => void navigate(jobLink(id)) });
        }}
      >
        <Stack>
          <TextInput
            data-autofocus
            label="Class and arguments"
            description="What follows the file in a hadoop jar command. Leave the class out if the jar names its own."
            placeholder="org.example.WordCount input output"
            value={args}
            onChange={(event) => setArgs(event.target.value)}
          />
          {cluster.hadoopCommand ? (
            <Text size="sm" c="dimmed">
              Its main class runs on Howdah’s machine, as {cluster.user} on the cluster.
            </Text>
          ) : (
            <Notice tone="warning">
              A Java job needs Hadoop’s own <Code>hadoop</Code> command on Howdah’s machine. Put it
              on the PATH, or start the server with <Code>--hadoop-command</Code>.
            </Notice>
          )}
          {problem && <Notice tone="danger">{problem}</Notice>}
          {output.length > 0 && (
            <Code block style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
              {output.join("\n")}
            </Code>
          )}
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Close
            </Button>
            <Button type="submit" disabled={!cluster.hadoopCommand} loading={isPending}>
              Launch
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
