import { createHash, randomUUID, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { parse as parseCookies, serialize as serializeCookie } from "cookie";
import { HowdahError } from "../../shared/errors.ts";

export interface AccessSettings {
  readonly token: string;
  readonly superuser: string;
  /** The name or address that the server listens on. */
  readonly host: string;
  /** "simple" opens WebHDFS, on loopback alone, to whoever gives `user.name`. */
  readonly auth: "token" | "simple";
  /** The address that people use, if it is a proxy's or has a name that is not this machine's. */
  readonly publicUrl?: URL;
}

const COOKIE_SECONDS = 365 * 24 * 60 * 60;
/** Browsers and proxies mark their requests: they come from loopback, but on another's behalf. */
const RELAY_MARKS = ["sec-fetch-site", "forwarded", "x-forwarded-for", "x-real-ip"];
const USER_NAME = /^[^\p{Cc}/:]{1,255}$/u;

/** Decides who a request is from. It needs no Express, so WebSocket upgrades use it too. */
export class Access {
  readonly settings: AccessSettings;
  /** The public URL's path, with no slash at the end. Everything is served below it. */
  readonly prefix: string;
  readonly #hostNames: ReadonlySet<string>;
  readonly #tokenDigest: Buffer;
  #ticket: string | undefined;

  constructor(settings: AccessSettings) {
    this.settings = settings;
    this.#tokenDigest = digest(settings.token);
    const { host, publicUrl } = settings;
    this.prefix = publicUrl?.pathname.replace(/\/+$/, "") ?? "";
    const ownNames = isLoopback(host) ? [] : [host, hostname()];
    if (publicUrl) ownNames.push(publicUrl.hostname);
    this.#hostNames = new Set(["localhost", ...ownNames].map((name) => name.toLowerCase()));
  }

  /** Refuses another site's page, also one whose name has been pointed at this machine. */
  checkHostAndOrigin(request: IncomingMessage): void {
    const { host = "", origin } = request.headers;
    const address = URL.parse(`http://${host}`);
    const name = address?.hostname.replace(/^\[|\]$/g, "") ?? "";
    if (!isIP(name) && !this.#hostNames.has(name)) {
      throw new HowdahError(
        "accessDenied",
        `Howdah does not answer to the host name "${name}". Use its address, or start it with --public-url.`,
      );
    }
    if (origin === undefined) return;
    const own = URL.parse(`${schemeOf(request)}://${host}`)?.origin;
    if (origin !== own && origin !== this.settings.publicUrl?.origin) {
      throw new HowdahError(
        "accessDenied",
        `Requests from pages at ${origin} are refused. If that is Howdah behind a proxy, give its address with --public-url.`,
      );
    }
  }

  /** Where a client is sent on to. */
  originFor(request: IncomingMessage): string {
    return this.settings.publicUrl?.origin ?? `${schemeOf(request)}://${request.headers.host}`;
  }

  /** Stands for the token once, on a browser's command line, which other accounts can read. */
  issueTicket(): string {
    this.#ticket = randomUUID();
    return this.#ticket;
  }

  /** Whether a page's `?token=` earns the cookie. */
  redeem(candidate: string | null): boolean {
    if (!this.#ticket || !isSecret(candidate, digest(this.#ticket))) {
      return isSecret(candidate, this.#tokenDigest);
    }
    this.#ticket = undefined;
    return true;
  }

  hasToken(request: IncomingMessage): boolean {
    const { authorization = "", cookie = "" } = request.headers;
    const isToken = (text?: string | null): boolean => isSecret(text, this.#tokenDigest);
    return (
      isToken(/^Bearer +(.+)$/i.exec(authorization)?.[1]) ||
      isToken(parseCookies(cookie)[cookieName(request)]) ||
      ["token", "delegation"].some((name) => isToken(queryOf(request).get(name)))
    );
  }

  /** The user that the token's holder acts as. Throws for anyone else. */
  authenticate(request: IncomingMessage): string {
    if (!this.hasToken(request)) {
      throw new HowdahError(
        "unauthenticated",
        "This needs Howdah's token. Open the link that `howdah serve` printed, or send the token as `Authorization: Bearer`.",
      );
    }
    return namedUser(request) ?? this.settings.superuser;
  }

  authenticateWebHdfs(request: IncomingMessage): string {
    const isOpen =
      this.settings.auth === "simple" &&
      isLoopback(request.socket.remoteAddress ?? "") &&
      !RELAY_MARKS.some((name) => name in request.headers);
    return (isOpen && namedUser(request)) || this.authenticate(request);
  }

  tokenCookie(request: IncomingMessage): string {
    return serializeCookie(cookieName(request), this.settings.token, {
      httpOnly: true,
      sameSite: "lax",
      secure: this.originFor(request).startsWith("https:"),
      path: this.prefix || "/",
      maxAge: COOKIE_SECONDS,
    });
  }
}

export function isLoopback(host: string): boolean {
  return /^(localhost|::1|(::ffff:)?127(\.\d+){3})$/i.test(host);
}

export function queryOf(request: IncomingMessage): URLSearchParams {
  return new URLSearchParams(/\?(.*)/s.exec(request.url ?? "")?.[1]);
}

function namedUser(request: IncomingMessage): string | undefined {
  const query = queryOf(request);
  const user = query.get("doas") || query.get("user.name") || undefined;
  if (user !== undefined && (!USER_NAME.test(user) || user === "." || user === "..")) {
    throw new HowdahError("illegalArgument", `${JSON.stringify(user)} is not a valid user name.`);
  }
  return user;
}

/** Cookies ignore ports, so two servers on one machine need different names. */
function cookieName(request: IncomingMessage): string {
  return `howdah-${request.socket.localPort}`;
}

function schemeOf({ socket }: IncomingMessage): string {
  return "encrypted" in socket ? "https" : "http";
}

function isSecret(candidate: string | null | undefined, secretDigest: Buffer): boolean {
  return !!candidate && timingSafeEqual(digest(candidate), secretDigest);
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
