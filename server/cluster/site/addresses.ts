import { HowdahError } from "../../../shared/errors.ts";
import { parsePathUri } from "../../../shared/paths.ts";
import type { SiteConf } from "./site-conf.ts";

const ANY_HOST = "0.0.0.0";

const hostOf = (address: string): string => address.replace(/:\d+$/, "");

/** A server that listens on every address is reached at the name that it is known by. */
function originOf(isHttps: boolean, address: string, host: string): string {
  const reachable = address.replace(ANY_HOST, host === ANY_HOST ? "localhost" : host);
  return checkedUrl(`${isHttps ? "https" : "http"}://${reachable}`);
}

export function checkedUrl(text: string): string {
  const url = URL.parse(/^\w+:\/\//.test(text) ? text : `http://${text}`);
  if (url && /^https?:$/.test(url.protocol) && !url.username) {
    return url.origin + url.pathname.replace(/\/+$/, "");
  }
  throw new HowdahError(
    "illegalArgument",
    `"${text.replace(/\/\/.*@/, "//")}" is not a web address like http://master:9870. Give that of the service's own page, with no password.`,
  );
}

export function defaultFileSystem(site: SiteConf): string {
  const value = site.get("fs.defaultFS") ?? "file:///";
  const { scheme, authority } = parsePathUri(value.includes("/") ? value : `hdfs://${value}`);
  if (scheme === "hdfs" && authority) return `hdfs://${authority}`;
  throw new HowdahError(
    "illegalArgument",
    `fs.defaultFS is ${value}, which is not HDFS. Set it in core-site.xml, or give --namenode URL.`,
  );
}

export function nameNodesOf(site: SiteConf): string[] {
  const { authority } = parsePathUri(defaultFileSystem(site));
  const isHttps = site.get("dfs.http.policy")?.toUpperCase() === "HTTPS_ONLY";
  const key = `dfs.namenode.${isHttps ? "https" : "http"}-address`;
  const ids = site.list(`dfs.ha.namenodes.${authority}`).map((id) => `.${authority}.${id}`);
  return (ids.length > 0 ? ids : [`.${authority}`]).map((suffix) => {
    const address = site.get(key + suffix) ?? site.get(key);
    const host = hostOf(site.get(`dfs.namenode.rpc-address${suffix}`) ?? authority);
    return originOf(isHttps, address ?? `${ANY_HOST}:${isHttps ? 9871 : 9870}`, host);
  });
}

export function resourceManagersOf(site: SiteConf, nameNode: string): string[] {
  const isHttps = site.get("yarn.http.policy")?.toUpperCase() === "HTTPS_ONLY";
  const isPaired = site.get("yarn.resourcemanager.ha.enabled")?.toLowerCase() === "true";
  const ids = isPaired ? site.list("yarn.resourcemanager.ha.rm-ids").map((id) => `.${id}`) : [];
  return (ids.length > 0 ? ids : [""]).map((suffix) => {
    const get = (name: string): string | undefined =>
      site.get(`yarn.resourcemanager.${name}${suffix}`);
    const address = get(isHttps ? "webapp.https.address" : "webapp.address");
    const named = hostOf(get("hostname") ?? get("address") ?? ANY_HOST);
    const host = named === ANY_HOST ? new URL(nameNode).hostname : named;
    return originOf(isHttps, address ?? `${ANY_HOST}:${isHttps ? 8090 : 8088}`, host);
  });
}

export function historyServerOf(site: SiteConf, resourceManager: string): string {
  const get = (name: string): string | undefined => site.get(`mapreduce.jobhistory.${name}`);
  const isHttps = get("http.policy")?.toUpperCase() === "HTTPS_ONLY";
  const address = get(isHttps ? "webapp.https.address" : "webapp.address");
  const named = hostOf(get("address") ?? ANY_HOST);
  const host = named === ANY_HOST ? new URL(resourceManager).hostname : named;
  return originOf(isHttps, address ?? `${ANY_HOST}:${isHttps ? 19890 : 19888}`, host);
}
