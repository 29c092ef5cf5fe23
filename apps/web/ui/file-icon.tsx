import {
  File,
  FileArchive,
  FileCheck,
  FileCode,
  FileImage,
  FileSpreadsheet,
  FileText,
  Folder,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import type { FileStatus } from "../../../shared/file-status.ts";

const ICONS: readonly (readonly [RegExp, LucideIcon])[] = [
  [/\.(gz|bz2|zst|snappy|lz4|deflate|zip|jar|tar|tgz)$/i, FileArchive],
  [/\.(csv|tsv|parquet|avro|seq|orc)$/i, FileSpreadsheet],
  [/\.(png|jpe?g|gif|webp|svg|bmp)$/i, FileImage],
  [/\.(jsonl?|xml|html?|[jt]s|py|sh|java|sql)$/i, FileCode],
  [/\.(txt|log|md)$|\/part-[^/]*$/i, FileText],
  [/\/_SUCCESS$/, FileCheck],
];

export function FileIcon({
  status,
}: {
  readonly status: Pick<FileStatus, "path" | "type">;
}): ReactNode {
  if (status.type === "DIRECTORY") {
    return (
      <Folder size={17} color="var(--hd-chart-2)" fill="var(--hd-marigold)" fillOpacity={0.55} />
    );
  }
  const [, Icon] = ICONS.find(([pattern]) => pattern.test(status.path)) ?? [undefined, File];
  return <Icon size={17} strokeWidth={1.6} color="var(--hd-dimmed)" />;
}
