import type { IncomingMessage } from "node:http";
import { HowdahError } from "../../../shared/errors.ts";
import { fromErrorResponse } from "../../../shared/remote-exception.ts";
import { errorCode } from "../../fs/errors.ts";

export type ServiceName =
  | "NameNode"
  | "DataNode"
  | "ResourceManager"
  | "JobHistory"
  | "NodeManager";

const START_COMMANDS: Readonly<Record<ServiceName, string>> = {
  NameNode: "hdfs --daemon start namenode",
  DataNode: "hdfs --daemon start datanode",
  ResourceManager: "yarn --daemon start resourcemanager",
  JobHistory: "mapred --daemon start historyserver",
  NodeManager: "yarn --daemon start nodemanager",
};
const TOKEN_CURE =
  "Howdah has no Kerberos of its own, and uses delegation tokens. After kinit, get them with curl --negotiate as docs/clusters.md shows, and set HOWDAH_HDFS_TOKEN and HOWDAH_YARN_TOKEN.";
/** The request never left this machine. */
const UNSENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|EPROTO)$|CERT|_SSL_/;

/** This server could not answer, though its pair may. */
export class Unavailable extends HowdahError {
  /** A "lost" request may have been carried out. */
  readonly reason: "standby" | "unsent" | "lost";

  constructor(reason: Unavailable["reason"], message: string) {
    super("io", message);
    this.reason = reason;
  }
}

/** Names only the origin, since the rest of a URL may hold a token. */
export function connectionFault(service: ServiceName, url: URL, cause: Error): Unavailable {
  const code = errorCode(cause) ?? "";
  const message = `The ${service} at ${url.origin} ${causeAndCure(service, url, code)}`;
  return new Unavailable(UNSENT.test(code) ? "unsent" : "lost", message);
}

function causeAndCure(service: ServiceName, { hostname }: URL, code: string): string {
  if (code === "ECONNREFUSED") {
    return `refuses connections. Start it with \`${START_COMMANDS[service]}\`, or check the address.`;
  }
  if (/ENOTFOUND|EAI_AGAIN/.test(code)) {
    return `has a name that this machine does not know. Add ${hostname} to its hosts file or DNS.`;
  }
  if (/ABORT_ERR|ETIMEDOUT|UNREACH/.test(code)) {
    return "does not answer. Check the network, any VPN and firewall, and the server's load.";
  }
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID") {
    return `has a certificate for another name than ${hostname}. Use the name in the certificate.`;
  }
  if (code === "CERT_HAS_EXPIRED") return "has an expired certificate. Have it renewed.";
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
    return "has a certificate that this machine does not trust. Give its CA with --hadoop-ca FILE.";
  }
  if (/EPROTO|_SSL_/.test(code)) return "does not speak HTTPS. Try http://.";
  return `broke off (${code || "no reason given"}). Check that this is its web port, and whether it wants https://.`;
}

export function refusal(
  service: ServiceName,
  { origin }: URL,
  { statusCode = 0, headers }: IncomingMessage,
  body: string,
): HowdahError {
  const server = `The ${service} at ${origin}`;
  if (/"exception":"(Standby|Retriable|ObserverRetryOnActive)Exception"/.test(body)) {
    return standby(service, origin);
  }
  // Neither is "unauthenticated", which would send a page to ask for Howdah's own token.
  if (/InvalidToken/.test(body)) {
    const message = `${server} refuses the delegation token, which may have expired. Get a new one.`;
    return new HowdahError("accessDenied", message);
  }
  if (statusCode === 401) {
    const message = /negotiate/i.test(headers["www-authenticate"] ?? "")
      ? `${server} demands Kerberos. ${TOKEN_CURE}`
      : `${server} wants a login. Check the address, HADOOP_USER_NAME and any delegation token.`;
    return new HowdahError("accessDenied", message);
  }
  if (!body.includes('"RemoteException"')) {
    const kind = statusCode === 404 ? "notFound" : "io";
    const cure = `Check that the address is a ${service}'s, and see its log.`;
    return new HowdahError(kind, `${server} answered with HTTP status ${statusCode}. ${cure}`);
  }
  const { kind, message } = fromErrorResponse(statusCode, body);
  const isBadArgument = kind === "io" && statusCode === 400;
  return new HowdahError(
    kind === "unauthenticated" ? "accessDenied" : isBadArgument ? "illegalArgument" : kind,
    message.split(/\r?\n\tat /)[0].trim() || `${server} answered with HTTP status ${statusCode}.`,
  );
}

export function standby(service: ServiceName, origin: string): Unavailable {
  const tool = service === "NameNode" ? "hdfs haadmin" : "yarn rmadmin";
  const cure = `If none is active, see \`${tool} -getAllServiceState\`.`;
  return new Unavailable(
    "standby",
    `The ${service} at ${origin} is on standby or starting. ${cure}`,
  );
}
