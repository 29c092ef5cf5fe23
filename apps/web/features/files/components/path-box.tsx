import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router";
import { parentPath } from "../../../../../shared/paths.ts";
import { typedPath } from "../../../lib/files/completion.ts";
import { useStatus } from "../../../lib/files/queries.ts";
import { explorerLink } from "../../../lib/links.ts";
import { PathInput } from "../../../ui/path-input.tsx";

interface PathBoxProps {
  readonly path: string;
  readonly onClose: () => void;
}

export function PathBox({ path, onClose }: PathBoxProps): ReactNode {
  const navigate = useNavigate();
  const isFile = useStatus(path).data?.type === "FILE";
  const base = isFile ? parentPath(path) : path;
  const [text, setText] = useState(isFile || path === "/" ? path : `${path}/`);

  function go(typed: string): void {
    onClose();
    void navigate(explorerLink(typedPath(typed, base)));
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        go(text);
      }}
    >
      <PathInput
        aria-label="Go to path"
        // oxlint-disable-next-line jsx-a11y/no-autofocus -- The user has just asked to type here.
        autoFocus
        base={base}
        value={text}
        onChange={setText}
        onChooseFile={go}
        onBlur={onClose}
        onKeyDown={(event) => event.key === "Escape" && onClose()}
      />
    </form>
  );
}
