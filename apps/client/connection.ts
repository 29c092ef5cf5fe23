import { dataFolder, readServerAddress } from "../../server/data-folder.ts";
import { HowdahError } from "../../shared/errors.ts";

export interface ConnectOptions {
  /** By default `HOWDAH_URL`, else the address kept in the data folder. */
  readonly url?: string;
  /** By default `HOWDAH_TOKEN`, else the token kept in the data folder. */
  readonly token?: string;
  /** By default `HADOOP_USER_NAME`, else the server's superuser. */
  readonly user?: string;
  /** By default `HOWDAH_DATA`, else the platform's user data folder. */
  readonly data?: string;
}

export interface Connection {
  /** With no slash at the end. */
  readonly url: string;
  readonly token?: string;
  readonly user?: string;
}

export function findServer(options: ConnectOptions = {}): Connection {
  const folder = dataFolder(options.data);
  const kept = readServerAddress(folder);
  const url = options.url || process.env.HOWDAH_URL || kept?.url;
  if (!url) {
    throw new HowdahError(
      "io",
      `No Howdah server has run on ${folder}. Start one with \`howdah serve\`, or set HOWDAH_URL and HOWDAH_TOKEN.`,
    );
  }
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? "")) {
    throw new HowdahError("illegalArgument", `"${url}" is not a URL like http://127.0.0.1:19888.`);
  }
  // The kept token goes only to the server that it belongs to.
  const keptToken = kept && isSameServer(url, kept.url) ? kept.token : undefined;
  return {
    url: url.replace(/\/+$/, ""),
    token: options.token || process.env.HOWDAH_TOKEN || keptToken,
    user: options.user || process.env.HADOOP_USER_NAME || undefined,
  };
}

export function isSameServer(first: string, second: string): boolean {
  const hostOf = (url: string): string => new URL(url).host.replace(/^localhost\b/, "127.0.0.1");
  return hostOf(first) === hostOf(second);
}

/** The server that `-fs` names. `hdfs://` names none: it means the usual one. */
export function serverUrlOf(fileSystem: string | undefined): string | undefined {
  if (fileSystem === undefined || /^hdfs:/i.test(fileSystem)) return undefined;
  return fileSystem.replace(/^(s?)webhdfs:/i, "http$1:");
}
