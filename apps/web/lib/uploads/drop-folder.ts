import { useEffect } from "react";
import { Store } from "../store.ts";

/** Where files dropped on the page go. With none, they go to the user's home. */
export const dropFolder = new Store<string | undefined>(undefined);

export function useDropFolder(folder: string | undefined): void {
  useEffect(() => {
    dropFolder.set(folder);
    return () => dropFolder.set(undefined);
  }, [folder]);
}

/** Spread on an element, such as a folder's row, that takes what is dropped on it. */
export function dropInto(folder: string): object {
  return { "data-drop-folder": folder };
}

export function folderUnder(target: EventTarget | null): string | undefined {
  if (!(target instanceof Element)) return undefined;
  return target.closest<HTMLElement>("[data-drop-folder]")?.dataset.dropFolder;
}
