import { Code, Text, TextInput } from "@mantine/core";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router";
import type { ClusterInfo } from "../../../../shared/cluster.ts";
import { jobLink } from "../../lib/links.ts";
import { FormDialog, type DialogProps } from "../../ui/form-dialog.tsx";
import { Notice } from "../../ui/states.tsx";
import { launchJar } from "./api.ts";

interface JarDialogProps extends DialogProps {
  readonly jar: File;
  readonly cluster: ClusterInfo;
}

export function JarDialog({ jar, cluster, onClose }: JarDialogProps): ReactNode {
  const navigate = useNavigate();
  const [args, setArgs] = useState("");
  return (
    <FormDialog
      title={`Run ${jar.name} on ${cluster.uri}`}
      submitLabel="Launch"
      isValid={!!cluster.hadoopCommand}
      onSubmit={async () => navigate(jobLink(await launchJar(jar, args)))}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        label="Class and arguments"
        description="As for hadoop jar. Leave the class out if the jar names its own."
        placeholder="org.example.WordCount input output"
        value={args}
        onChange={(event) => setArgs(event.target.value)}
      />
      {cluster.hadoopCommand ? (
        <Text size="sm" c="dimmed">
          Its main class runs on Howdah’s machine, and submits as {cluster.user}.
        </Text>
      ) : (
        <Notice tone="warning">
          A Java job needs Hadoop’s own <Code>hadoop</Code> command on Howdah’s machine. Put it on
          the PATH, or start the server with <Code>--hadoop-command</Code>.
        </Notice>
      )}
    </FormDialog>
  );
}
