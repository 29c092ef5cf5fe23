import { Button, Code, Stack, Text, TextInput } from "@mantine/core";
import { useState, type ReactNode, type SyntheticEvent } from "react";
import { Page, Panel } from "../ui/page.tsx";

export function TokenPage(): ReactNode {
  const [typed, setTyped] = useState("");
  // The server takes a right token out of the address, so one that is still there was wrong.
  const wasRefused = new URLSearchParams(location.search).has("token");

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    const inLink = /[?&]token=([^\s&]+)/.exec(typed)?.[1];
    const address = new URL(location.href);
    address.searchParams.set("token", inLink ? decodeURIComponent(inLink) : typed.trim());
    location.replace(address);
  }

  return (
    <Page title="Howdah needs its token" width={480}>
      <Panel>
        <form onSubmit={submit}>
          <Stack>
            <Text>
              <Code>howdah serve</Code> printed a link when it started. Open that link, or paste it
              here. This browser will remember it.
            </Text>
            <TextInput
              label="Link or token"
              type="password"
              required
              withAsterisk={false}
              value={typed}
              error={wasRefused && !typed && "That is not this server's token."}
              onChange={(event) => setTyped(event.target.value)}
            />
            <Button type="submit">Open Howdah</Button>
          </Stack>
        </form>
      </Panel>
    </Page>
  );
}
