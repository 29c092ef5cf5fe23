// Paths as Hadoop writes them: `/` between names on every platform, and names kept exactly.

/** The names in a path, with `.`, `..` and repeated slashes worked out. */
export function splitPath(path: string): string[] {
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names;
}

/** Always absolute, with no slash at the end. */
export function joinPath(...parts: string[]): string {
  return `/${splitPath(parts.join("/")).join("/")}`;
}

export function resolvePath(base: string, path: string): string {
  return path.startsWith("/") ? joinPath(path) : joinPath(base, path);
}

/** The root is its own parent. */
export function parentPath(path: string): string {
  return joinPath(path, "..");
}

/** Empty for the root. */
export function baseName(path: string): string {
  return splitPath(path).at(-1) ?? "";
}

/** Whether `path` is `folder` or lies below it. Both must be in `joinPath`'s form. */
export function isWithin(path: string, folder: string): boolean {
  return folder === "/" || path === folder || path.startsWith(`${folder}/`);
}

/** For the path part of a URL. */
export function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

export interface PathUri {
  /** In lower case; empty for a plain path. */
  readonly scheme: string;
  readonly authority: string;
  /** May be relative. Hadoop takes it literally, so nothing is percent-decoded. */
  readonly path: string;
}

/** Takes apart `hdfs://host:9000/a`, `file:/a` or a plain path. A drive letter is no scheme. */
export function parsePathUri(text: string): PathUri {
  const match = /^([a-z][a-z\d+.-]+):(?=\/)(?:\/\/([^/]*))?(.*)$/is.exec(text);
  if (!match) return { scheme: "", authority: "", path: text };
  return { scheme: match[1].toLowerCase(), authority: match[2] ?? "", path: match[3] || "/" };
}
