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
  for (const entry of entries) if (entry) await collect(entry, picked);
  return picked;
}

async function collect(entry: FileSystemEntry, picked: PickedFiles): Promise<void> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );

    picked.files.push({ path, file });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A folder comes a hundred entries at a time.
  for (let isFirst = true; ; isFirst = false) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0 && isFirst) picked.emptyFolders.push(path);
    if (batch.length === 0) return;
    await Promise.all(batch.map((child) => collect(child, picked)));
  }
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
