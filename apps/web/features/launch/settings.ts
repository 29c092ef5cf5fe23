import type { Setting } from "../../../../shared/job-request.ts";

/** `a=b=c` sets `a` to `b=c`, as `-D` does. */
export function parseSetting(text: string): Setting {
  const [name, ...value] = text.split("=");
  return { name: name.trim(), value: value.join("=") };
}

export function valueOf(settings: readonly string[], name: string): string | undefined {
  return settings.map(parseSetting).findLast((setting) => setting.name === name)?.value;
}

/** An undefined value takes the setting away. */
export function withSetting(
  settings: readonly string[],
  name: string,
  value: string | undefined,
): string[] {
  const others = settings.filter((text) => parseSetting(text).name !== name);
  return value === undefined ? others : [...others, `${name}=${value}`];
}
