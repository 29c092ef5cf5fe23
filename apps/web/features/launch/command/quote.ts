export const SHELLS = { posix: "Bash", powershell: "PowerShell", cmd: "cmd" } as const;
export type Shell = keyof typeof SHELLS;

/** PowerShell cuts a word such as `-a.b` in two, and reads `1e3` or `0x10` as a number. */
const PLAIN = /^(--?[a-z]+|\d+|[\p{L}/_][\p{L}\p{N}_./=:-]*)$/iu;
const CONTROL = /\p{Cc}/u;

/** Text that reaches a program as exactly this one argument, and makes the shell do nothing else. */
export function quote(word: string, shell: Shell): string {
  return PLAIN.test(word) ? word : QUOTERS[shell](word);
}

/** Why a word cannot be pasted into this shell at all. */
export function obstacle(word: string, shell: Shell): string | undefined {
  if (word.includes("\0")) return "No command can hold a NUL character.";
  if (shell === "cmd" && CONTROL.test(word))
    return "cmd cannot take a tab or a line break. Use PowerShell.";
  return undefined;
}

/** Before 7.3, PowerShell drops quotes and empty arguments as it starts a program. */
export function needsNewPowerShell(word: string): boolean {
  return /"|^$|\s.*\\$/s.test(word);
}

const QUOTERS: Readonly<Record<Shell, (word: string) => string>> = {
  posix(word) {
    if (!CONTROL.test(word)) return `'${word.replaceAll("'", "'\\''")}'`;
    // A terminal acts on a pasted tab or line break, even inside quotes.
    const octal = (byte: number): string => `\\${byte.toString(8).padStart(3, "0")}`;
    return `$'${word.replace(/[\p{Cc}'\\!]/gu, (char) => Array.from(new TextEncoder().encode(char), octal).join(""))}'`;
  },
  // It takes curly quotes for straight ones.
  powershell(word) {
    if (!CONTROL.test(word)) return `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;
    return `"${word.replace(/[`$"“”„]/g, "`$&").replace(/\p{Cc}/gu, (char) => `$([char]${char.charCodeAt(0)})`)}"`;
  },
  // It expands %NAME% even inside quotes, and a caret escapes only outside them.
  cmd(word) {
    const quoted = (piece: string): string =>
      `"${piece.replace(/\\+(?="|$)/g, "$&$&").replaceAll('"', '""')}"`;
    return word.split("%").map(quoted).join("^%");
  },
};
