/** Chrome answers all that it was asked in one go, and draws nothing meanwhile. */
const FILES_AT_ONCE = 100;

/** What the user chose or dropped. Paths are relative, with `/` between names. */
export interface PickedFiles {
  readonly files: { readonly path: string; readonly file: File }[];
  readonly emptyFolders: string[];
}

function fromFileList(list: Iterable<File>): PickedFiles {
  const files = Array.from(list, (file) => ({ path: file.webkitRelativePath || file.name, file }));
  return { files, emptyFolders: [] };
}

/** Must be called during the drop event, after which the browser empties `transfer`. */
export async function fromDrop(transfer: DataTransfer): Promise<PickedFiles> {
  const items = Array.from(transfer.items).filter(({ kind }) => kind === "file");
  const entries = items.map((item) => item.webkitGetAsEntry());
  // What is not on a disk, such as a mail's attachment, has no entry.
  const loose = items
    .filter((_, index) => !entries[index])
    .flatMap((item) => item.getAsFile() ?? []);
  const picked = fromFileList(loose);
  const found: FileSystemFileEntry[] = [];
  for (const entry of entries) if (entry) await collect(entry, found, picked.emptyFolders);
  for (let start = 0; start < found.length; start += FILES_AT_ONCE) {
    picked.files.push(...(await Promise.all(found.slice(start, start + FILES_AT_ONCE).map(open))));
  }
  return picked;
}

async function collect(
  entry: FileSystemEntry,
  files: FileSystemFileEntry[],
  emptyFolders: string[],
): Promise<void> {
  if (entry.isFile) return void files.push(entry as FileSystemFileEntry);
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (let isFirst = true; ; isFirst = false) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0 && isFirst) emptyFolders.push(entry.fullPath.slice(1));
    if (batch.length === 0) return;
    await Promise.all(batch.map((child) => collect(child, files, emptyFolders)));
  }
}

function open(entry: FileSystemFileEntry): Promise<PickedFiles["files"][number]> {
  return new Promise((resolve, reject) =>
    entry.file((file) => resolve({ path: entry.fullPath.slice(1), file }), reject),
  );
}

/** Opens the browser's chooser. It never settles if the user cancels. */
export function chooseFiles(kind: "files" | "folder"): Promise<PickedFiles> {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: kind === "folder",
  });
  return new Promise((resolve) => {
    input.addEventListener("change", () => resolve(fromFileList(input.files ?? [])));
    input.click();
  });
}
