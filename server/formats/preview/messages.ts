import type { ErrorKind } from "../../../shared/errors.ts";
import type { Preview, PreviewOptions } from "../../../shared/preview.ts";

export type ToDecoder =
  | {
      readonly type: "preview";
      readonly path: string;
      readonly length: number;
      readonly options: PreviewOptions;
    }
  | { readonly type: "bytes"; readonly bytes: Uint8Array };

export type FromDecoder =
  | { readonly type: "read"; readonly start: number; readonly length: number }
  | { readonly type: "done"; readonly preview: Preview }
  | { readonly type: "failed"; readonly kind: ErrorKind; readonly message: string };
