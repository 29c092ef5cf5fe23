const QUOTED = /"[^"]*"/g;

/**
 * The fields of one CSV or TSV line, unquoted and trimmed. With no separator given, it takes the
 * commonest of tab, semicolon and comma outside quotes.
 */
export function splitRow(line: string, separator?: string): string[] {
  const hasQuotes = line.includes('"');
  const chosen = separator ?? commonestSeparator(hasQuotes ? line.replace(QUOTED, "") : line);
  const pieces = line.split(chosen);
  return hasQuotes ? rejoinQuoted(pieces, chosen, line) : pieces.map((piece) => piece.trim());
}

function commonestSeparator(line: string): string {
  if (!line.includes("\t") && !line.includes(";")) return ",";
  const count = (separator: string): number => line.split(separator).length;
  return ["\t", ";", ","].reduce((best, each) => (count(each) > count(best) ? each : best));
}

function rejoinQuoted(pieces: readonly string[], separator: string, line: string): string[] {
  const fields: string[] = [];
  for (let next = 0; next < pieces.length;) {
    let field = pieces[next++];
    if (!field.trimStart().startsWith('"')) {
      fields.push(field.trim());
      continue;
    }
    for (let quotes = quotesIn(field); quotes % 2 === 1; quotes += quotesIn(pieces[next++])) {
      if (next === pieces.length) {
        throw new SyntaxError(
          `A quote is not closed in the line ${line.slice(0, 200)}. A field cannot span lines.`,
        );
      }
      field += separator + pieces[next];
    }
    fields.push(
      field
        .trim()
        .replace(/^"(.*)"$/s, "$1")
        .replaceAll('""', '"'),
    );
  }
  return fields;
}

function quotesIn(text: string): number {
  return text.split('"').length - 1;
}
