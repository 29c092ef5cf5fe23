/** Downloads without leaving the page. */
export function saveUrl(url: string, fileName = ""): void {
  Object.assign(document.createElement("a"), { href: url, download: fileName }).click();
}

export function saveContent(content: BlobPart, fileName: string): void {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  saveUrl(url, fileName);
  // Nothing tells when the browser has read it.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
