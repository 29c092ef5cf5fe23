import { ImageOff } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { FileStatus } from "../../../../../shared/file-status.ts";
import { baseName } from "../../../../../shared/paths.ts";
import { formatBytes } from "../../../lib/format.ts";
import { serverUrl } from "../../../lib/server-url.ts";
import { Empty } from "../../../ui/states.tsx";
import { imageUrl } from "./api.ts";
import classes from "./preview.module.css";

const MAX_IMAGE_BYTES = 64 * 2 ** 20;

export function ImageView({ file }: { readonly file: FileStatus }): ReactNode {
  const [failed, setFailed] = useState(false);
  if (failed || file.length > MAX_IMAGE_BYTES) {
    const cause = failed ? "It is damaged" : `It is over ${formatBytes(MAX_IMAGE_BYTES)}`;
    return (
      <Empty icon={ImageOff} title="This image cannot be shown">
        {cause}. Download it, or look at its bytes under Hex.
      </Empty>
    );
  }
  return (
    <div className={classes.image}>
      <img
        src={serverUrl(imageUrl(file))}
        alt={baseName(file.path)}
        onError={() => setFailed(true)}
      />
    </div>
  );
}
