import { JOB_PROPERTIES, type JobProperty } from "../../../../../shared/job-properties.ts";
import type { Setting } from "../../../../../shared/job-request.ts";

export const PROPERTIES: ReadonlyMap<string, JobProperty> = new Map(Object.entries(JOB_PROPERTIES));

const BY_ALIAS = new Map(
  [...PROPERTIES].flatMap(([name, { aliases = [] }]) =>
    aliases.map((alias) => [alias, name] as const),
  ),
);

/** `a=b=c` sets `a` to `b=c`, as `-D` does. */
export function parseSetting(text: string): Setting {
  const [name, ...value] = text.split("=");
  return { name: name.trim(), value: value.join("=") };
}

export function formatSetting({ name, value }: Setting): string {
  return `${name}=${value}`;
}

export function presentName(name: string): string {
  return BY_ALIAS.get(name) ?? name;
}

/** One setting for each property, under its present name: the one that would take effect. */
export function effective(settings: readonly Setting[]): Setting[] {
  const winners = new Map<string, Setting>();
  for (const setting of settings) {
    const name = presentName(setting.name);
    if (name !== "" && !winners.get(name)?.final) winners.set(name, setting);
  }
  return [...winners].map(([name, { value }]) => ({ name, value }));
}

export function valueOf(settings: readonly Setting[], name: string): string | undefined {
  return settings.find((setting) => setting.name === name)?.value;
}

/** An undefined value takes the setting away. */
export function withSetting(
  settings: readonly Setting[],
  name: string,
  value: string | undefined,
): Setting[] {
  return value === undefined
    ? settings.filter((setting) => setting.name !== name)
    : effective([...settings, { name, value }]);
}
