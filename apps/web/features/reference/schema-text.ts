export interface JsonSchema {
  readonly $ref?: string;
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly default?: unknown;
  readonly items?: JsonSchema;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: JsonSchema | boolean;
  readonly oneOf?: readonly JsonSchema[];
  readonly anyOf?: readonly JsonSchema[];
}

/** A JSON Schema written as a TypeScript type, which is quicker to read. */
export function schemaText(schema: JsonSchema, indent = ""): string {
  const choices = schema.oneOf ?? schema.anyOf;
  if (choices) return choices.map((choice) => schemaText(choice, indent)).join(" | ");
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.items) return `Array<${schemaText(schema.items, indent)}>`;
  if (schema.properties) return objectText(schema, indent);
  if (typeof schema.additionalProperties === "object") {
    return `Record<string, ${schemaText(schema.additionalProperties, indent)}>`;
  }
  return schema.$ref?.split("/").at(-1) ?? [schema.type ?? "unknown"].flat().join(" | ");
}

function objectText({ properties = {}, required = [] }: JsonSchema, indent: string): string {
  const inner = `${indent}  `;
  const lines = Object.entries(properties).map(([name, schema]) => {
    const type = schemaText(schema, inner);
    const fallback = schema.default === undefined ? "" : ` = ${JSON.stringify(schema.default)}`;
    const comment = schema.description ? `${inner}// ${schema.description}\n` : "";
    return `${comment}${inner}${name}${required.includes(name) ? "" : "?"}: ${type}${fallback}\n`;
  });
  return `{\n${lines.join("")}${indent}}`;
}
