import { fromBase64 } from "@exodus/bytes/base64.js";
import { Anchor, Group, SegmentedControl, Stack, Text } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { Fragment, type ReactNode } from "react";
import type { JobRequest } from "../../../../../shared/job-request.ts";
import { saveContent } from "../../../lib/save.ts";
import { CodeLine } from "../../../ui/code-line.tsx";
import { commandWords, nameWithComma } from "./command-line.ts";
import { needsNewPowerShell, obstacle, quote, SHELLS, type Shell } from "./quote.ts";

/** With more, the command is too long to be of use. */
const MAX_INPUTS = 8;

export function CommandBox({ request }: { readonly request: JobRequest }): ReactNode {
  const [shell, setShell] = useLocalStorage<Shell>({
    key: "howdah.shell",
    defaultValue: navigator.userAgent.includes("Windows") ? "powershell" : "posix",
    getInitialValueInEffect: false,
  });
  if (request.inputs.length > MAX_INPUTS) return null;
  const words = commandWords(request);
  const withComma = nameWithComma(request);
  const problem = withComma
    ? `The command would split ${withComma} at its comma. Rename it to use the command.`
    : words.map((word) => obstacle(word, shell)).find(Boolean);
  return (
    <Stack gap={6}>
      <Group justify="space-between" gap={8}>
        <Text size="sm" fw={500}>
          From a terminal
        </Text>
        <SegmentedControl
          size="xs"
          aria-label="Shell"
          data={Object.entries(SHELLS).map(([value, label]) => ({ value: value as Shell, label }))}
          value={shell}
          onChange={setShell}
        />
      </Group>
      {!problem && (
        <CodeLine
          text={words.map((word) => quote(word, shell)).join(" ")}
          label="Copy the command"
        />
      )}
      <Text size="xs" c="dimmed">
        {problem ?? <OwnFiles request={request} />}
        {shell === "powershell" &&
          words.some(needsNewPowerShell) &&
          " Its quotes need PowerShell 7.3 or later."}
      </Text>
    </Stack>
  );
}

/** What the command reads from the user's own disk. */
function OwnFiles({
  request: { program, files = [] },
}: {
  readonly request: JobRequest;
}): ReactNode {
  if (program.kind === "bundle") return `Run it in the folder that holds ${program.fileName}.`;
  const downloads = [
    ...(program.kind === "source" ? [{ name: program.fileName, content: () => program.code }] : []),
    ...files.flatMap((file) =>
      "base64" in file
        ? {
            name: file.name,
            content: () => fromBase64(file.base64),
          }
        : [],
    ),
  ];
  if (downloads.length === 0) return null;

  return (
    <>
      First download{" "}
      {downloads.map(({ name, content }, index) => (
        <Fragment key={name}>
          {index > 0 && ", "}
          <Anchor
            component="button"
            inherit
            underline="always"
            onClick={() => saveContent(content(), name)}
          >
            {name}
          </Anchor>
        </Fragment>
      ))}
      .
    </>
  );
}
