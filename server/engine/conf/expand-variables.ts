import { HowdahError } from "../../../shared/errors.ts";

/** Hadoop's own limit on substitutions in one value. */
const MAX_DEPTH = 20;
const MAX_LENGTH = 16 * 2 ** 20;
const VARIABLE = /\$\{([^${} ]+)\}/;

/** Expands `${other.name}`, `${env.NAME}` and `${env.NAME:-fallback}`. Stops at an unbound one. */
export function expandVariables(
  name: string,
  value: string,
  lookUp: (name: string) => string | undefined,
  environment: NodeJS.ProcessEnv,
): string {
  let expanded = value;
  for (let depth = 0; depth < MAX_DEPTH && expanded.length <= MAX_LENGTH; depth++) {
    const [reference, variable] = VARIABLE.exec(expanded) ?? [];
    if (reference === undefined) return expanded;
    const replacement = variable.startsWith("env.")
      ? fromEnvironment(variable.slice("env.".length), environment)
      : lookUp(variable);
    if (replacement === undefined || replacement.includes(reference)) return expanded;
    expanded = expanded.replace(reference, () => replacement);
  }
  throw new HowdahError(
    "invalidJob",
    `The \${…} variables in ${name} refer to each other, or need over ${MAX_DEPTH} substitutions. Write some of them out.`,
  );
}

function fromEnvironment(expression: string, environment: NodeJS.ProcessEnv): string | undefined {
  const [, name, operator, fallback] = /^(.*?)(?:(:?-)(.*))?$/s.exec(expression)!;
  const value = environment[name];
  return operator === ":-" ? value || fallback : (value ?? fallback);
}
