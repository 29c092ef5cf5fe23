import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import XmlBuilder from "fast-xml-builder";
import { HowdahError, messageOf } from "../../shared/errors.ts";

const MAX_CONF_MIB = 32;
/** Characters that XML 1.0 cannot hold, even escaped. Hadoop writes them as references anyway. */
// oxlint-disable-next-line no-control-regex
const CONTROLS = /[\x01-\x08\x0b-\x1f]/g;
/** Private-use characters stand in for them while the library has the text. */
const STAND_IN_BASE = 0x10ff00;
const STAND_INS = /[\u{10ff01}-\u{10ff1f}]/gu;

export interface XmlProperty {
  readonly name: string;
  readonly value: string;
  readonly final: boolean;
  /** Where a job's configuration says the value last came from. */
  readonly source?: string;
}

/** The properties of a Hadoop configuration file, in order. One with no value has "". */
export function parseConfXml(bytes: Uint8Array, fileName: string): XmlProperty[] {
  const refuse = (reason: string): HowdahError =>
    new HowdahError("illegalArgument", `Cannot read the configuration in ${fileName}: ${reason}`);
  if (bytes.length > MAX_CONF_MIB * 2 ** 20) throw refuse(`it is over ${MAX_CONF_MIB} MiB.`);
  let root: XmlElement | null;
  try {
    root = parseXml(withStandIns(decode(bytes).trimStart())).root;
  } catch (error) {
    throw refuse(`${messageOf(error).split("\n")[0]}. Correct the XML, and save it as UTF-8.`);
  }
  if (root?.name !== "configuration") throw refuse("its root element must be <configuration>.");
  const elements = descendants(root);
  if (elements.some(({ name }) => /(^|:)include$/.test(name))) {
    throw refuse("XInclude is not supported. Copy the included properties into the file.");
  }
  return elements.filter(({ name }) => name === "property").flatMap(toProperty);
}

export function formatConfXml(
  properties: readonly (Omit<XmlProperty, "final"> & { readonly final?: boolean })[],
): string {
  const property = properties.map(({ name, value, final = false, source }) => ({
    name,
    value,
    final,
    source,
  }));
  const body: string = new XmlBuilder({ format: true }).build({ configuration: { property } });
  const escaped = body.replace(CONTROLS, (character) => `&#${character.charCodeAt(0)};`);
  return `<?xml version="1.0" encoding="UTF-8" standalone="no"?>\n${escaped}`;
}

function decode(bytes: Uint8Array): string {
  const head = Buffer.from(bytes.subarray(0, 200)).toString("latin1");
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)/.exec(head)?.[1];
  return new TextDecoder(getBOMEncoding(bytes) ?? declared, { fatal: true }).decode(bytes);
}

/** A job on Hive tables has "&#1;" in its configuration, which a strict parser would refuse. */
function withStandIns(xml: string): string {
  return xml.replace(/&#(x[\da-f]+|\d+);/gi, (reference, digits: string) => {
    const code = Number(`0${digits}`);
    return code > 0 && code < 0x20 ? String.fromCodePoint(STAND_IN_BASE + code) : reference;
  });
}

function withoutStandIns(text: string): string {
  return text.replace(STAND_INS, (found) =>
    String.fromCharCode(found.codePointAt(0)! - STAND_IN_BASE),
  );
}

function childrenOf(element: XmlElement): XmlElement[] {
  return element.children.filter((child) => child instanceof XmlElement);
}

function descendants(element: XmlElement): XmlElement[] {
  return childrenOf(element).flatMap((child) =>
    child.name === "property" ? child : [child, ...descendants(child)],
  );
}

function toProperty(element: XmlElement): XmlProperty[] {
  const field = (name: string): string | undefined => {
    const child = childrenOf(element).findLast((candidate) => candidate.name === name);
    const text: string | undefined = child?.text ?? element.attributes[name];
    return text && withoutStandIns(text);
  };
  const name = field("name")?.trim();
  if (!name) return [];
  const source = field("source");
  const final = field("final")?.trim() === "true";
  return [{ name, value: field("value") ?? "", final, ...(source && { source }) }];
}
