import { FileButton } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { Coffee } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import type { ClusterInfo } from "../../../../shared/cluster.ts";
import { deferred } from "../../ui/deferred.tsx";
import classes from "./place-bar.module.css";

const JarDialog = deferred(async () => (await import("./jar-dialog.tsx")).JarDialog);

/** Takes a jar that is chosen, or dropped anywhere on the page. */
export function JarButton({ cluster }: { readonly cluster: ClusterInfo }): ReactNode {
  const [jar, setJar] = useState<File | null>(null);
  const forget = useRef<() => void>(null);
  useWindowEvent(
    "drop",
    (event) => {
      const [first, ...others] = event.dataTransfer?.files ?? [];
      if (!first || others.length > 0 || !/\.jar$/i.test(first.name)) return;
      // Before the page's own drop zone, which would store it.
      event.preventDefault();
      setJar(first);
    },
    { capture: true },
  );
  function close(): void {
    setJar(null);
    forget.current?.();
  }
  return (
    <>
      <FileButton accept=".jar" resetRef={forget} onChange={setJar}>
        {(props) => (
          <button type="button" aria-label="Run a Java jar" {...props}>
            <Coffee size={14} />
            <span className={classes.label}>Run a Java jar</span>
          </button>
        )}
      </FileButton>
      {jar && <JarDialog jar={jar} cluster={cluster} onClose={close} />}
    </>
  );
}
