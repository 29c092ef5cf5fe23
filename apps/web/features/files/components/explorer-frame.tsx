import type { ReactNode } from "react";
import { baseName } from "../../../../../shared/paths.ts";
import { Page } from "../../../ui/page.tsx";
import { PathBar } from "./path-bar.tsx";

interface ExplorerFrameProps {
  readonly path: string;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function ExplorerFrame({ path, actions, children }: ExplorerFrameProps): ReactNode {
  return (
    <Page fill title={baseName(path) || "/"} heading={<PathBar path={path} />} actions={actions}>
      {children}
    </Page>
  );
}
