/** What stands before every path when a proxy serves Howdah below its root, such as `/howdah`. */
export function pathPrefix(): string {
  return document.documentElement.dataset.prefix ?? "";
}

/** For what the browser loads by itself. `request` and the router add the prefix on their own. */
export function serverUrl(path: string): string {
  return location.origin + pathPrefix() + path;
}
