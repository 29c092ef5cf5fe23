import { Button } from "@mantine/core";
import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useRouteError } from "react-router";
import { Page } from "../ui/page.tsx";
import { Empty, ErrorState } from "../ui/states.tsx";

export function NotFoundPage(): ReactNode {
  return (
    <Page title="No such page">
      <Empty
        icon={Compass}
        title="There is nothing at this address"
        action={
          <Button component={Link} to="/">
            Go to your files
          </Button>
        }
      >
        Check the link for a typing mistake or a missing end.
      </Empty>
    </Page>
  );
}

export function CrashPage(): ReactNode {
  return (
    <Page title="This page could not be shown">
      <ErrorState error={useRouteError()} onRetry={() => location.reload()} />
    </Page>
  );
}
