import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { HowdahError } from "../../../shared/errors.ts";
import type { Setting } from "../../../shared/job-request.ts";
import { expandVariables } from "../../engine/conf/expand-variables.ts";
import { parseConfXml } from "../../formats/conf-xml.ts";

/** In the order in which a job's client loads them. */
const SITE_FILES = ["core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml"];
/** Hadoop 1's name is still in many tutorials. */
const OLD_NAMES = new Map([["fs.default.name", "fs.defaultFS"]]);

/** A cluster's own settings: later ones win, unless an earlier one is final. */
export class SiteConf {
  readonly #settings = new Map<string, Setting>();
  readonly #user: string;

  constructor(settings: readonly Setting[], user: string) {
    this.#user = user;
    for (const setting of settings) {
      const name = OLD_NAMES.get(setting.name) ?? setting.name;
      if (setting.value === "" || this.#settings.get(name)?.final) continue;
      this.#settings.set(name, { ...setting, name });
    }
  }

  get settings(): Setting[] {
    return [...this.#settings.values()];
  }

  get(name: string): string | undefined {
    const lookUp = (other: string): string | undefined =>
      other === "user.name" ? this.#user : this.#settings.get(other)?.value;
    const value = lookUp(name);
    return value && expandVariables(name, value, lookUp, process.env).trim();
  }

  list(name: string): string[] {
    return splitList(this.get(name));
  }
}

export function splitList(text = ""): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

/** Takes the configuration folder, or the installation that holds it. */
export function readSiteFolder(folder: string): { folder: string; settings: Setting[] } {
  const has = (place: string, name: string): boolean =>
    !!statSync(path.join(place, name), { throwIfNoEntry: false })?.isFile();
  const places = [folder, path.join(folder, "etc", "hadoop")].map((place) => path.resolve(place));
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const found = isFolder && places.find((place) => has(place, SITE_FILES[0]));
  if (!found) {
    throw new HowdahError(
      "illegalArgument",
      `There is no core-site.xml in ${places[0]}. Give the folder that holds the cluster's *-site.xml files.`,
    );
  }
  const settings = SITE_FILES.filter((name) => has(found, name)).flatMap((name) => {
    const file = path.join(found, name);
    return parseConfXml(readFileSync(file), file).map((each) => ({ ...each, source: name }));
  });
  return { folder: found, settings };
}
