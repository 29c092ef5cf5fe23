import { once } from "node:events";
import type { Server } from "node:http";
import { isIPv6, type AddressInfo } from "node:net";
import { Server as TlsServer } from "node:tls";
import { HowdahError, messageOf } from "../../shared/errors.ts";

/** Starts listening, and gives the URL that reaches the server from this machine. */
export async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const problem =
      (error as NodeJS.ErrnoException).code === "EADDRINUSE"
        ? `Port ${port} is in use. Stop what listens there, or choose another port with --port.`
        : `Cannot listen on ${host}, port ${port} (${messageOf(error)}). Check --host and --port.`;
    throw new HowdahError("io", problem, { cause: error });
  }
  const name = localName(host);
  const address = `${isIPv6(name) ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`;
  return `${server instanceof TlsServer ? "https" : "http"}://${address}`;
}

export function localName(host: string): string {
  return host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
}
