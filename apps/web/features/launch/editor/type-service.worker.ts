import { createSystem, createVirtualTypeScriptEnvironment } from "@typescript/vfs";
import { expose } from "comlink";
import ts from "typescript";
import { baseName } from "../../../../../shared/paths.ts";

// TypeScript's language service over one job file, with the job API's own source as its types.

const JOB = "/job.ts";
const LIBRARIES = import.meta.glob<string>(
  [
    "../../../../../node_modules/typescript/lib/lib.{es5,decorators*,es201*,es202[0-3]*}.d.ts",
    "../../../../../shared/job-api/*.ts",
    "!**/*.{test.ts,full.d.ts}",
  ],
  { query: "?raw", import: "default", eager: true, exhaustive: true },
);
/** Node's own types would double the download. The server reports an import that it cannot meet. */
const NODE = `declare module "*";
declare const console: Record<"log" | "info" | "warn" | "error" | "debug", (...data: unknown[]) => void>;
declare const process: any, Buffer: any, require: any, performance: any, crypto: any, fetch: any, URL: any,
  URLSearchParams: any, TextEncoder: any, TextDecoder: any, atob: any, btoa: any, setTimeout: any;
declare function structuredClone<Value>(value: Value): Value;`;

const files = new Map([
  ...Object.entries(LIBRARIES).map(([path, text]) => [`/${baseName(path)}`, text] as const),
  ["/node.d.ts", NODE],
  [JOB, "\n"],
]);
const environment = createVirtualTypeScriptEnvironment(
  createSystem(files),
  [JOB, "/node.d.ts"],
  ts,
  {
    target: ts.ScriptTarget.ES2023,
    lib: ["lib.es2023.d.ts"],
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    paths: { howdah: ["/index.ts"] },
    allowImportingTsExtensions: true,
    noEmit: true,
    // A helper with no annotations runs as well as any.
    noImplicitAny: false,
  },
);

let current = "";

function serviceFor(code: string): ts.LanguageService {
  // The virtual file system takes an empty file for a missing one.
  if (code !== current) environment.updateFile(JOB, `${code}\n`);
  current = code;
  return environment.languageService;
}

export interface Description {
  readonly signature: string;
  readonly documentation: string;
}

function described(
  info: Pick<ts.QuickInfo, "displayParts" | "documentation"> | undefined,
): Description | undefined {
  return (
    info && {
      signature: ts.displayPartsToString(info.displayParts),
      documentation: ts.displayPartsToString(info.documentation),
    }
  );
}

const typeService = {
  problems(code: string): { from: number; to: number; message: string }[] {
    const service = serviceFor(code);
    const syntactic = service.getSyntacticDiagnostics(JOB);
    const found = syntactic.length > 0 ? syntactic : service.getSemanticDiagnostics(JOB);
    return found.map(({ start = 0, length = 0, messageText }) => ({
      from: Math.min(start, code.length),
      to: Math.min(start + length, code.length),
      message: ts.flattenDiagnosticMessageText(messageText, "\n"),
    }));
  },
  completions(code: string, at: number): { name: string; kind: string; rank: number }[] {
    const entries = serviceFor(code).getCompletionsAtPosition(JOB, at, {})?.entries ?? [];
    return entries.map(({ name, kind, sortText }) => ({
      name,
      kind,
      rank: Number.parseInt(sortText) || 99,
    }));
  },
  describeCompletion(code: string, at: number, name: string): Description | undefined {
    return described(
      serviceFor(code).getCompletionEntryDetails(JOB, at, name, {}, undefined, {}, undefined),
    );
  },
  describe(code: string, at: number): Description | undefined {
    return described(serviceFor(code).getQuickInfoAtPosition(JOB, at));
  },
};

export type TypeService = typeof typeService;

expose(typeService);
