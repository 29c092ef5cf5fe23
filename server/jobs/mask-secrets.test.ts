import { expect, test } from "vitest";
import { maskSecrets } from "./mask-secrets.ts";

const masked = (values) =>
  maskSecrets(Object.entries(values).map(([name, value]) => ({ name, value, source: "-D" }))).map(
    ({ value }) => value,
  );

test.each([
  "fs.s3a.secret.key",
  "fs.s3a.session.token",
  "fs.s3a.server-side-encryption.key",
  "fs.azure.account.key.store.blob.core.windows.net",
  "ssl.keystore.pass",
  "DB_PASSWORD",
  "openai.apiKey",
])("%s is a secret", (name) => {
  expect(masked({ [name]: "x" })).toEqual(["******"]);
});

test.each([
  "mapreduce.job.output.key.class",
  "stream.num.map.output.key.fields",
  "wordcount.tokenizer",
  "cache.bypass",
  "dfs.block.access.key.lifetime",
])("%s is not", (name) => {
  expect(masked({ [name]: "x" })).toEqual(["x"]);
});

test("a secret is masked inside a value, and where it was copied to", () => {
  expect(
    masked({
      url: "jdbc:mysql://db/x?user=ada&password=hunter2&ssl=1",
      mirror: "https://ada:s3same@example.org/",
      options: "-Xmx1g -Ddb.password=abc",
      env: "LANG=C API_TOKEN=t0k",
      copy: "login hunter2",
    }),
  ).toEqual([
    "jdbc:mysql://db/x?user=ada&password=******&ssl=1",
    "https://ada:******@example.org/",
    "-Xmx1g -Ddb.password=******",
    "LANG=C API_TOKEN=******",
    "login ******",
  ]);
});

test("a password that is a common word does not show through the masks", () => {
  expect(masked({ "db.password": "hadoop", "hadoop.tmp.dir": "/tmp/hadoop" })).toEqual([
    "******",
    "/tmp/hadoop",
  ]);
});
