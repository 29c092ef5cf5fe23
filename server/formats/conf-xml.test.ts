import fc from "fast-check";
import { expect, test } from "vitest";
import { HowdahError } from "../../shared/errors.ts";
import { formatConfXml, parseConfXml } from "./conf-xml.ts";

const parse = (xml) => parseConfXml(Buffer.from(xml), "site.xml");
const wrap = (body) => `<configuration>${body}</configuration>`;
const XML = wrap("<property><name> a </name><value> 中 </value></property>");

test("reads back whatever it writes", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a <>&\"'\t\r\n\x01中;#1".split("")) });
  const property = fc.record({ name: text.map((s) => `n${s}n`), value: text, final: fc.boolean() });
  fc.assert(
    fc.property(fc.array(property), (properties) => {
      expect(parse(formatConfXml(properties))).toEqual(properties);
    }),
  );
});

test("reads files as editors save them", () => {
  const gbk = Buffer.from(
    `<?xml version="1.0" encoding="GBK"?>${XML.replace("中", "\xd6\xd0")}`,
    "latin1",
  );
  const utf16 = Buffer.from(`\uFEFF${XML}`, "utf16le");
  for (const file of [XML, `\uFEFF${XML}`, `\r\n<?xml version="1.0"?>${XML}`, gbk, utf16]) {
    expect(parse(file)).toEqual([{ name: "a", value: " 中 ", final: false }]);
  }
});

test("reads attributes, CDATA and the last source", () => {
  const body = `<property name="a" value="1" final="true"/>
    <property><name>b</name><value><![CDATA[<x>]]></value><source>s</source><source>t</source></property>`;
  expect(parse(wrap(body))).toEqual([
    { name: "a", value: "1", final: true },
    { name: "b", value: "<x>", final: false, source: "t" },
  ]);
});

test("refuses what it cannot read, naming the file and the line", () => {
  expect(() => parse("<configuration>\n<property></configuration>")).toThrow(/site\.xml.*line 2/);
  expect(() => parse("<project/>")).toThrow("<configuration>");
  expect(() => parse(wrap('<xi:include href="more.xml"/>'))).toThrow("XInclude");
  for (let length = 0; length < XML.length; length++) {
    expect(() => parse(XML.slice(0, length))).toThrow(HowdahError);
  }
});

test("a file over the limit is refused unread", () => {
  expect(() => parseConfXml(Buffer.alloc(32 * 2 ** 20 + 1), "a.xml")).toThrow("over 32 MiB");
});
