import { isUtf8 } from "node:buffer";
import { asBuffer } from "../chunks.ts";
import { MAX_CELL_LENGTH } from "./table-limits.ts";

/** Of a large value, such as an image, only enough to overfill a cell. */
export function bytesText(bytes: Uint8Array): string {
  const head = asBuffer(bytes).subarray(0, 4 * MAX_CELL_LENGTH);
  const isText = isUtf8(bytes) && !/[^\P{Cc}\s]/u.test(head.toString());
  return isText ? head.toString() : `0x${head.toString("hex")}`;
}

/** An unscaled integer, with its point `scale` digits from the right. */
export function decimalText(unscaled: bigint, scale: number): string {
  const digits = (unscaled < 0n ? -unscaled : unscaled).toString().padStart(scale + 1, "0");
  const text = scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits;
  return unscaled < 0n ? `-${text}` : text;
}

/** Big-endian two's complement. */
export function signedBigInt(bytes: Uint8Array): bigint {
  return BigInt.asIntN(bytes.length * 8, BigInt(`0x0${Buffer.from(bytes).toString("hex")}`));
}

export function dateText(days: number): string {
  return (new Date(days * 86_400_000).toJSON() ?? String(days)).split("T")[0];
}

/** A time since 1970 in units of `10 ** -digits` seconds, with every digit kept. */
export function timestampText(count: bigint, digits: number): string {
  const unit = 10n ** BigInt(digits);
  const fraction = ((count % unit) + unit) % unit;
  const iso: string | null = new Date(Number((count - fraction) / unit) * 1000).toJSON();
  if (iso === null) return String(count);
  const decimals = `.${String(fraction).padStart(digits, "0")}`.replace(/\.?0*$/, "");
  return iso.replace("T", " ").replace(".000Z", decimals);
}
