import type { FileStatus } from "./file-status.ts";

export const STICKY_BIT = 0o1000;

/** As `ls` prints it, such as `drwxrwxrwt`. */
export function formatPermission({
  type,
  permission,
}: Pick<FileStatus, "type" | "permission">): string {
  const mode = parseInt(permission, 8);
  const letters = Array.from("rwxrwxrwx", (letter, index) =>
    mode & (0o400 >> index) ? letter : "-",
  );
  if (mode & STICKY_BIT) letters[8] = mode & 1 ? "t" : "T";
  return (type === "DIRECTORY" ? "d" : "-") + letters.join("");
}
