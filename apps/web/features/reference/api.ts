import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { getJson } from "../../lib/http.ts";
import type { JsonSchema } from "./schema-text.ts";

export const DOCUMENT_URL = "/api/openapi.json";

interface Parameter {
  readonly in: "path" | "query";
  readonly name: string;
  readonly required?: boolean;
  readonly description?: string;
  readonly schema: JsonSchema;
}

interface Operation {
  readonly summary: string;
  readonly tags: readonly [string];
  /** Empty where no token is needed. */
  readonly security?: readonly unknown[];
  readonly parameters?: readonly Parameter[];
  readonly requestBody?: { content: { "application/json": { schema: JsonSchema } } };
}

export interface Endpoint extends Operation {
  readonly method: string;
  readonly path: string;
}

interface OpenApiDocument {
  readonly paths: Record<string, Record<string, Operation>>;
}

export function useEndpoints(): UseQueryResult<Endpoint[]> {
  return useQuery({
    queryKey: ["openapi"],
    queryFn: async ({ signal }) =>
      Object.entries((await getJson<OpenApiDocument>(DOCUMENT_URL, signal)).paths).flatMap(
        ([path, operations]) =>
          Object.entries(operations).map(([method, operation]) => ({
            ...operation,
            method: method.toUpperCase(),
            path,
          })),
      ),
  });
}
