import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer, IncomingMessage, ServerResponse, type Server } from "node:http";
import { isIP } from "node:net";
import type { Express } from "express";
import { HowdahError, messageOf } from "../../shared/errors.ts";
import { MAX_HEADER_BYTES } from "../fs/webhdfs/http.ts";
import { acceptRawRequestLines } from "./webhdfs/request-lines.ts";

const MAX_CONNECTIONS = 5000;

const LIMITS = {
  // An upload may take hours.
  requestTimeout: 0,
  headersTimeout: 60_000,
  // Longer than clients and proxies keep an idle connection, or one is cut just as it is used again.
  keepAliveTimeout: 120_000,
  maxHeaderSize: MAX_HEADER_BYTES,
};

/** The paths of two PEM files. */
export interface TlsFiles {
  readonly cert: string;
  readonly key: string;
}

/** `name` is the one that clients will ask for, so the certificate must cover it. */
export async function createWebServer(app: Express, name: string, tls?: TlsFiles): Promise<Server> {
  const server = tls ? await createTlsServer(app, name, tls) : createServer(optionsFor(app), app);
  server.maxConnections = MAX_CONNECTIONS;
  acceptRawRequestLines(server, tls ? "secureConnection" : "connection");
  return server;
}

/** Express changes the prototype of a request that lacks its own, which slows all of node:http. */
function optionsFor(app: Express): object {
  class Request extends IncomingMessage {}
  class Response extends ServerResponse {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request);
  app.response = Object.setPrototypeOf(Response.prototype, app.response);
  return { ...LIMITS, IncomingMessage: Request, ServerResponse: Response };
}

async function createTlsServer(app: Express, name: string, tls: TlsFiles): Promise<Server> {
  const https = await import("node:https");
  try {
    const [cert, key] = [readFileSync(tls.cert), readFileSync(tls.key)];
    checkCovers(new X509Certificate(cert), name);
    return https.createServer({ ...optionsFor(app), cert, key }, app);
  } catch (error) {
    if (error instanceof HowdahError) throw error;
    throw new HowdahError(
      "illegalArgument",
      `Cannot serve TLS with ${tls.cert} and ${tls.key} (${messageOf(error)}). Give a certificate and its own key, in PEM and with no passphrase.`,
    );
  }
}

function checkCovers(certificate: X509Certificate, name: string): void {
  if (isIP(name) ? certificate.checkIP(name) : certificate.checkHost(name)) return;
  throw new HowdahError(
    "illegalArgument",
    `The certificate is for ${certificate.subjectAltName ?? certificate.subject}, not for ${name}. Give the address that people will use with --public-url.`,
  );
}
