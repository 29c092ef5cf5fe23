import type { ReactNode } from "react";
import { Navigate } from "react-router";
import { useHome } from "../../lib/files/queries.ts";
import { explorerLink } from "../../lib/links.ts";
import { QueryView } from "../../ui/states.tsx";

export function HomePage(): ReactNode {
  return (
    <QueryView query={useHome()}>
      {(home) => <Navigate to={explorerLink(home)} replace />}
    </QueryView>
  );
}
