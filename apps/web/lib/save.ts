/** Downloads without leaving the page. */
export function saveUrl(url: string, fileName = ""): void {
  Object.assign(document.createElement("a"), { href: url, download: fileName }).click();
}
