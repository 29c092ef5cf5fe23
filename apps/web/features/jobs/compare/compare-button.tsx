import { Button } from "@mantine/core";
import { GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { compareLink } from "../../../lib/links.ts";

/** The page asks for whichever run is not given. */
export function CompareButton({ a, b }: { readonly a?: string; readonly b?: string }): ReactNode {
  return (
    <Button
      component={Link}
      to={compareLink(a, b)}
      variant={a && b ? "light" : "default"}
      leftSection={<GitCompareArrows size={15} />}
    >
      Compare
    </Button>
  );
}
