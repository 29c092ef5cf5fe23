import { HowdahError } from "./errors.ts";

const MAX_ALTERNATIVES = 10_000;
/** An escaped character, a whole character class, or one character. */
const TOKEN = /\\.|\[(?:\\.|[^\]\\])+\]|./gsu;

type Step = "*" | ((character: string) => boolean);

export function hasWildcard(pattern: string): boolean {
  return tokensOf(pattern).some((token) => /^[*?[{]/.test(token));
}

/** A pattern that matches only `text`. */
export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\]{}]/g, "\\$&");
}

export function unescapeGlob(pattern: string): string {
  return pattern.replace(/\\(.)/gsu, "$1");
}

/** `a{b,c/d}` gives `ab` and `ac/d`. */
export function expandBraces(pattern: string): string[] {
  const outer: { before: string[]; choices: string[] }[] = [];
  let current = [""];
  for (const token of tokensOf(pattern)) {
    const group = outer.at(-1);
    if (token === "{") {
      outer.push({ before: current, choices: [] });
      current = [""];
    } else if (group && (token === "," || token === "}")) {
      group.choices.push(...current);
      if (group.before.length * group.choices.length > MAX_ALTERNATIVES) {
        throw illegal(pattern, `it has more than ${MAX_ALTERNATIVES} alternatives`);
      }
      current = [""];
      if (token === ",") continue;
      current = group.before.flatMap((start) => group.choices.map((choice) => start + choice));
      outer.pop();
    } else {
      current = current.map((start) => start + token);
    }
  }
  if (outer.length > 0) throw illegal(pattern, "a { is not closed");
  return current;
}

/** Matches one name by `*`, `?`, `[a-c]`, `[^a]`, `[!a]`, `{a,b}` and `\`. */
export function nameMatcher(pattern: string): (name: string) => boolean {
  const alternatives = expandBraces(pattern)
    .map(tokensOf)
    .map((tokens) => ({
      steps: tokens.map((token) => toStep(token, pattern)),
      literals: literalsIn(tokens).filter((literal) => literal !== ""),
    }));
  // Most names fail at once for want of some plain text.
  return (name) =>
    alternatives.some(
      ({ steps, literals }) =>
        literals.every((literal) => name.includes(literal)) && matches(steps, Array.from(name)),
    );
}

/** What every name that a pattern without braces matches starts with. */
export function plainStart(pattern: string): string {
  return literalsIn(tokensOf(pattern))[0];
}

/** The stretches before, between and after wildcards. */
function literalsIn(tokens: readonly string[]): string[] {
  const literals = [""];
  for (const token of tokens) {
    if (/^[*?[]/.test(token)) literals.push("");
    else literals[literals.length - 1] += unescapeGlob(token);
  }
  return literals;
}

function tokensOf(pattern: string): string[] {
  const tokens: string[] = pattern.match(TOKEN) ?? [];
  if (tokens.includes("[")) throw illegal(pattern, "a [ is not closed");
  if (tokens.includes("\\")) throw illegal(pattern, "nothing follows the last \\");
  return tokens;
}

function toStep(token: string, pattern: string): Step {
  if (token === "*") return "*";
  if (token === "?") return () => true;
  if (!token.startsWith("[")) {
    const literal = unescapeGlob(token);
    return (character) => character === literal;
  }
  const isNegated = /^\[[!^]/.test(token);
  const members = token.slice(isNegated ? 2 : 1, -1).matchAll(/\\?(.)(?:-\\?(.))?/gsu);
  const ranges = Array.from(members, ([, low, high = low]) => [pointOf(low), pointOf(high)]);
  if (ranges.some(([low, high]) => low > high)) throw illegal(pattern, "a range runs backwards");
  return (character) =>
    isNegated !==
    ranges.some(([low, high]) => low <= pointOf(character) && pointOf(character) <= high);
}

/** Goes back only to the latest `*`, so that no pattern takes exponential time. */
function matches(steps: readonly Step[], characters: readonly string[]): boolean {
  let next = 0;
  let afterStar = -1;
  let starEnd = 0;
  for (let at = 0; at < characters.length;) {
    const step: Step | undefined = steps[next];
    if (step === "*") {
      afterStar = ++next;
      starEnd = at;
    } else if (step?.(characters[at])) {
      next += 1;
      at += 1;
    } else if (afterStar >= 0) {
      next = afterStar;
      at = ++starEnd;
    } else {
      return false;
    }
  }
  return steps.slice(next).every((step) => step === "*");
}

function pointOf(character: string): number {
  return character.codePointAt(0)!;
}

function illegal(pattern: string, reason: string): HowdahError {
  return new HowdahError(
    "illegalArgument",
    `Illegal file pattern ${pattern}: ${reason}. Put \\ before a character that is part of a name.`,
  );
}
