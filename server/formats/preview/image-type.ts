const SIGNATURES: readonly (readonly [type: string, start: RegExp])[] = [
  ["image/png", /^\x89PNG\r\n/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/gif", /^GIF8[79]a/],
  ["image/webp", /^RIFF.{4}WEBP/s],
  ["image/avif", /^.{4}ftypavif/s],
  // oxlint-disable-next-line no-control-regex
  ["image/bmp", /^BM.{4}\x00{4}/s],
];

export const IMAGE_HEAD_BYTES = 12;

/** The media type of an image that browsers draw. */
export function imageType(head: Uint8Array, path: string): string | undefined {
  if (/\.svg$/i.test(path)) return "image/svg+xml";
  const start = Buffer.from(head.subarray(0, IMAGE_HEAD_BYTES)).toString("latin1");
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}
