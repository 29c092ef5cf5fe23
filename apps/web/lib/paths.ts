export function namesOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}

export function joinPath(...parts: string[]): string {
  return `/${parts.flatMap(namesOf).join("/")}`;
}

/** The last name in a path; "/" for the root. */
export function baseName(path: string): string {
  return namesOf(path).at(-1) ?? "/";
}

export function parentOf(path: string): string {
  return joinPath(...namesOf(path).slice(0, -1));
}

/** A path as part of a URL's path. */
export function encodePath(path: string): string {
  return joinPath(...namesOf(path).map(encodeURIComponent));
}
