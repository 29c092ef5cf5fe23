import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:https";
import path from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import which from "which";
import { WebSocket } from "ws";
import { howdah, removeFolder, temporaryFolder, TestServer } from "./support/howdah.ts";

const folder = temporaryFolder();
const hasOpenSsl = !!which.sync("openssl", { nothrow: true });
afterAll(() => removeFolder(folder));

function certificateFor(name: string) {
  const [cert, key] = ["cert", "key"].map((kind) =>
    path.join(folder, `${name.split(":")[0]}-${kind}.pem`),
  );
  const flags = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=${name}`;
  execFileSync("openssl", [...flags.split(" "), "-out", cert, "-keyout", key], { stdio: "ignore" });
  return { cert, flags: ["--tls-cert", cert, "--tls-key", key] };
}

const refusalOf = async (...flags: string[]) =>
  (
    await howdah([
      "serve",
      "--no-open",
      "--port",
      "0",
      "--data",
      path.join(folder, "data"),
      ...flags,
    ])
  ).stderr;

test.skipIf(!hasOpenSsl)(
  "commands, redirects, the cookie and the WebSocket work over TLS",
  async () => {
    const { cert, flags } = certificateFor("IP:127.0.0.1");
    const server = await TestServer.start(...flags);
    onTestFinished(() => server.stop());
    const ca = readFileSync(cert);
    const headersOf = async (url: string) =>
      (await once(get(url, { ca }), "response"))[0].resume().headers;

    const env = { NODE_EXTRA_CA_CERTS: cert };
    const input = "西游\n".repeat(100_000);
    await server.howdah(["dfs", "-put", "-", "/西游"], { env, input });
    expect((await server.howdah(["dfs", "-cat", "/西游"], { env })).stdout).toBe(input);
    expect((await server.howdah(["dfs", "-ls", "/"])).stderr).toContain("self-signed certificate");
    expect((await headersOf(server.link))["set-cookie"][0]).toContain("; Secure");
    const { location } = await headersOf(
      `${server.url}/webhdfs/v1/西游?op=OPEN&token=${server.token}`,
    );
    expect(location).toMatch(/^https:/);
    const socket = new WebSocket(`${server.url}/api/events?token=${server.token}`, {
      ca,
      origin: server.url,
    });
    expect(JSON.parse(String((await once(socket, "message"))[0])).running).toEqual([]);
    socket.close();
  },
);

test.skipIf(!hasOpenSsl)("a certificate that cannot serve is refused at the start", async () => {
  const { cert, flags } = certificateFor("DNS:lab.test");
  expect(await refusalOf(...flags)).toContain("is for DNS:lab.test, not for 127.0.0.1");
  expect(
    await refusalOf("--tls-cert", cert, "--tls-key", cert, "--public-url", "https://lab.test"),
  ).toContain("Cannot serve TLS");
});

test("no proxy reaches the door that --auth simple opens", async () => {
  expect(await refusalOf("--auth", "simple", "--public-url", "https://lab.test")).toContain(
    "trusts loopback",
  );
  const server = await TestServer.start("--auth", "simple");
  onTestFinished(() => server.stop());
  const statusWith = async (headers: Record<string, string>) =>
    (await fetch(`${server.url}/webhdfs/v1/?op=LISTSTATUS&user.name=ada`, { headers })).status;
  expect([await statusWith({}), await statusWith({ "X-Forwarded-For": "192.0.2.1" })]).toEqual([
    200, 401,
  ]);
});
