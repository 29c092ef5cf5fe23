import { isBuiltin } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import {
  build,
  stop,
  type BuildFailure,
  type BuildOptions,
  type Message,
  type Plugin,
} from "esbuild";
import { HowdahError, messageOf } from "../../../shared/errors.ts";
import { codeFrame } from "./code-frame.ts";

/** A job file on this machine, with its own modules and npm packages, as one CommonJS file. */
export function bundleFile(file: string): Promise<string> {
  return bundle({
    entryPoints: [path.resolve(file)],
    absWorkingDir: path.dirname(path.resolve(file)),
  });
}

/** A job that came as text. It has no folder, and the server's own files are none of its business. */
export function bundleSource(fileName: string, code: string): Promise<string> {
  const loader = /\.[cm]?js$/i.test(fileName) ? "js" : "ts";
  return bundle({ stdin: { contents: code, sourcefile: fileName, loader }, plugins: [noImports] });
}

/** A driver script as one module that can run from anywhere, with this Howdah's own client. */
export function bundleDriver(file: string): Promise<string> {
  const url = JSON.stringify(pathToFileURL(file).href);
  return bundle({
    entryPoints: [path.resolve(file)],
    format: "esm",
    outdir: path.parse(path.resolve(file)).root,
    sourceRoot: pathToFileURL(path.parse(path.resolve(file)).root).href,
    define: { "import.meta.url": url },
    banner: { js: `const require = process.getBuiltinModule("module").createRequire(${url});` },
    plugins: [ownPackage],
  });
}

const ownPackage: Plugin = {
  name: "own-package",
  setup(plugin) {
    plugin.onResolve({ filter: /^howdah(\/client)?$/ }, ({ path: name }) => ({
      path: import.meta.resolve(name),
      external: true,
    }));
  },
};

const noImports: Plugin = {
  name: "no-imports",
  setup(plugin) {
    plugin.onResolve({ filter: /./ }, ({ path: name }) => {
      if (name === "howdah" || isBuiltin(name)) return { external: true };
      const text = `"${name}" cannot be imported here. Submit the job with \`howdah run\`, which bundles its imports`;
      return { errors: [{ text }] };
    });
  },
};

/** Counts esbuild's processes, so that builds that fail together replace the dead one once. */
let generation = 0;

async function bundle(options: BuildOptions, triesLeft = 2): Promise<string> {
  const startedIn = generation;
  try {
    const { outputFiles } = await build({
      bundle: true,
      write: false,
      platform: "node",
      format: "cjs",
      target: "node20",
      external: ["howdah"],
      sourcemap: "inline",
      charset: "utf8",
      logLevel: "silent",
      // A tsconfig.json above the file could point "howdah" elsewhere, or fail to load.
      tsconfigRaw: { compilerOptions: { alwaysStrict: true } },
      ...options,
    });
    return outputFiles![0].text;
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (first) throw new HowdahError("invalidJob", explain(first));
    // Once its process has died, esbuild starts no other until it is told to stop.
    if (startedIn === generation) {
      generation += 1;
      void stop();
    }
    if (triesLeft > 0) return bundle(options, triesLeft - 1);
    const problem = `The compiler's process ended unexpectedly (${messageOf(error)}).`;
    throw new HowdahError("io", `${problem} Submit the job again.`, { cause: error });
  }
}

function explain({ text, location }: Message): string {
  if (!location) return `The job does not compile: ${text}.`;
  const { file, line, lineText } = location;
  const column = Buffer.from(lineText).toString("utf8", 0, location.column).length + 1;
  return `The job does not compile: ${file}:${line}:${column}: ${text}.\n${codeFrame([lineText], line, line)}`;
}
