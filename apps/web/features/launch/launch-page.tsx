import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { FileQuestion } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Link, NavigationType, useLocation, useNavigationType, type Location } from "react-router";
import { useHome } from "../../lib/files/queries.ts";
import { useExamples } from "../../lib/launching.ts";
import { launchLink } from "../../lib/links.ts";
import { Page } from "../../ui/page.tsx";
import { Empty, QueryView } from "../../ui/states.tsx";
import { openDraft } from "./draft/open-draft.ts";
import { Studio } from "./studio.tsx";

export function LaunchPage(): ReactNode {
  const { key, search, hash } = useOpenedLocation();
  const params = new URLSearchParams((search || hash).slice(1));
  const examples = useExamples();
  const home = useHome();
  // Read once: a later answer must never replace what is being typed.
  const opened = useQuery({
    queryKey: ["draft", key, search, hash],
    queryFn: () => openDraft(params),
    staleTime: "static",
    gcTime: 0,
  });
  const startAfresh = (
    <Button component={Link} to={launchLink()} variant="default">
      Choose another job
    </Button>
  );
  return (
    <Page title="Launch a job">
      {opened.error ? (
        <Empty icon={FileQuestion} title="This job cannot be opened" action={startAfresh}>
          {opened.error.message}
        </Empty>
      ) : (
        <QueryView query={examples}>
          {(all) => (
            <QueryView query={home}>
              {(path) => (
                <QueryView query={opened}>
                  {(draft) => (
                    <Studio
                      key={key}
                      examples={all}
                      home={path}
                      opened={draft}
                      openedId={params.get("draft")}
                    />
                  )}
                </QueryView>
              )}
            </QueryView>
          )}
        </QueryView>
      )}
    </Page>
  );
}

/** The address as it was before the page began to write its own changes there. */
function useOpenedLocation(): Location {
  const location = useLocation();
  const isOwnChange = useNavigationType() === NavigationType.Replace;
  const [opened, setOpened] = useState(location);
  if (opened !== location && !isOwnChange) setOpened(location);
  return opened;
}
