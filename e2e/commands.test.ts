import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import which from "which";
import { WebSocket } from "ws";
import { connect } from "../apps/client/index.ts";
import { packagePath } from "../server/package-root.ts";
import { howdah, removeFolder, temporaryFolder, TestServer } from "./support/howdah.ts";

const TASK_GROUP = "org.apache.hadoop.mapreduce.TaskCounter";
let server;
let client;
let cwd;

beforeAll(async () => {
  server = await TestServer.start();
  client = await connect({ url: server.url, token: server.token });
  cwd = temporaryFolder();
  await client.fs.create("/书/第一章.txt", Buffer.from("a b\nb\n"));
  save("in.txt", "a b\nb\n");
});
afterAll(async () => {
  await server.stop();
  removeFolder(cwd);
});

const command = (...args) => server.howdah(args, { cwd });
const read = async (file) => text(await client.fs.open(file));

function save(name, content) {
  mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
  writeFileSync(path.join(cwd, name), content);
  return name;
}

const jobFile = (name, body, imports = "") =>
  save(
    name,
    `import { defineJob } from "howdah";${imports}\nexport default defineJob({ key: "text", value: "null", map(line, ctx) {\n${body}\n} });`,
  );

describe("howdah run", () => {
  test("prints Hadoop's progress and counters, and `job` finds the job afterwards", async () => {
    const { code, stdout, stderr } = await command("run", "wordcount", "/书", "/counts");
    expect([code, stdout]).toEqual([0, ""]);
    const [, id] = /Running job: (\S+)/.exec(stderr);
    expect(stderr).toContain(`The url to track the job: ${server.url}/jobhistory/job/${id}`);
    expect(stderr).toMatch(
      / map 100% reduce 100%\n.*completed successfully\n.*Counters: \d+\n\tFile System Counters/,
    );

    expect((await command("job", "-status", id)).stdout).toMatch(
      /Job state: SUCCEEDED\n[^]*\t\tMap output records=3\n/,
    );
    expect((await command("job", "-counter", id, TASK_GROUP, "REDUCE_INPUT_GROUPS")).stdout).toBe(
      "2\n",
    );
    expect((await command("job", "-list")).stdout).toMatch(/^Total jobs:0\n/);
    expect((await command("job", "-list", "all")).stdout).toMatch(
      new RegExp(`${id}\t +word count\t SUCCEEDED`),
    );
    expect((await command("job", "-history", "all", id)).stdout).toMatch(
      /\|Map input records +\|2 +\|0 +\|2[^]*attempt_\S+_r_000000_0/,
    );
    expect(await command("job", "-kill", id)).toMatchObject({
      code: 255,
      stdout: expect.stringContaining("already succeeded"),
    });
    expect(await command("job", "-status", "job_1_0001")).toMatchObject({
      code: 255,
      stderr: "Could not find job job_1_0001\n",
    });
  });

  test.each([
    [["wordcount", "/nowhere", "/never"], /Input path does not exist: \/nowhere/],
    [["wordcount", "/书", "/书"], /\/书 already exists/],
    [["broken.ts", "/书", "/never"], /broken\.ts:3:\d+/],
    [["missing.ts", "/书", "/never"], /no job file .*missing\.ts/],
    [["wordcount", "/书", "/never", "-D", "oops"], /NAME=VALUE/],
  ])("refuses %j", async (args, message) => {
    jobFile("broken.ts", "const = 1;");
    const { code, stdout, stderr } = await command("run", ...args, "--json");
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(JSON.parse(stdout)).toMatchObject({
      id: null,
      diagnostics: expect.stringMatching(message),
    });
    await expect(client.fs.status("/never")).rejects.toThrow(/does not exist/);
  });

  test("bundles the job's modules and packages, and takes the generic options", async () => {
    save("node_modules/shout/index.js", "module.exports = (text) => text.toUpperCase();");
    save("lib/mark.ts", "export const mark = (text: string): string => `<${text}>`;");
    save("表.txt", "side");
    save(
      "site.xml",
      "<configuration><property><name>a</name><value>file</value></property><property><name>b</name><value>${a}!</value></property></configuration>",
    );
    const job = jobFile(
      "own.ts",
      `ctx.write(mark(shout(ctx.conf.get("b") + ctx.readFile("t"))), null);`,
      `import shout from "shout"; import { mark } from "./lib/mark.ts";`,
    );
    const { stderr } = await command(
      "run",
      "-conf",
      "site.xml",
      "-Da=flag",
      "-D",
      "mapreduce.job.reducers=2",
      "-files",
      "表.txt#t",
      "-fs",
      "hdfs://localhost:9000",
      job,
      "hdfs:///书/*.txt",
      "/own",
    );
    expect(await read("/own/part-r-00000")).toBe("<FLAG!SIDE>\n".repeat(2));
    expect(stderr).toMatch(/WARN .*Did you mean mapreduce\.job\.reduces/);
  });

  test("a failure ends on its cause, its logs are kept, and tasks never see the token", async () => {
    const job = jobFile(
      "throws.ts",
      `console.log("token:", process.env.HOWDAH_TOKEN); throw new RangeError("too wide");`,
    );
    const { code, stdout } = await command("run", job, "/书", "/failed", "--json");
    const { id, state, diagnostics } = JSON.parse(stdout);
    expect([code, state]).toEqual([1, "FAILED"]);
    expect(diagnostics).toMatch(
      /^RangeError: too wide\n\nat throws\.ts:3\n[^]*offset 0 of \/书\/第一章\.txt:\n {2}a b$/,
    );
    expect((await command("job", "-logs", id)).stdout).toContain("token: undefined");
  });

  test("a running job is listed, and can be killed", async () => {
    const job = await client.submit({
      job: path.join(cwd, jobFile("endless.ts", "for (;;);")),
      input: "/书",
      output: "/endless",
    });
    expect((await command("job", "-list")).stdout).toContain(job.id);
    expect((await command("job", "-kill", job.id)).stdout).toBe(`Killed job ${job.id}\n`);
    expect((await job.report()).state).toBe("KILLED");
  });

  test("a job runs with its user's permissions", async () => {
    await client.fs.create("/private.txt", Buffer.from("secret\n"), { permission: "600" });
    const { code, stderr } = await server.howdah(["run", "wordcount", "/private.txt", "out"], {
      env: { HADOOP_USER_NAME: "student" },
    });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/Permission denied: user=student/)]);
  });

  test("--inspect stops at a breakpoint in map", async () => {
    const job = jobFile("debugged.ts", "debugger; ctx.write(line, null);");
    const child = spawn(
      process.execPath,
      [packagePath("dist/howdah.js"), "run", job, "in.txt", "debugged", "--local", "--inspect=0"],
      { cwd },
    );
    let stderr = "";
    child.stderr.on("data", (chunk) => (stderr += chunk));
    const socket = new WebSocket(await vi.waitFor(() => /ws:\S+/.exec(stderr)[0], 30_000));
    const messages = [];
    const next = (matches) =>
      vi.waitFor(() => messages.find(matches) ?? Promise.reject(new Error("Not yet")), 30_000);
    const send = (id, method, params) => socket.send(JSON.stringify({ id, method, params }));
    await once(
      socket.on("message", (data) => messages.push(JSON.parse(`${data as string}`))),
      "open",
    );
    send(1, "Debugger.enable");
    send(2, "Runtime.runIfWaitingForDebugger");

    const [frame] = (await next(({ method }) => method === "Debugger.paused")).params.callFrames;
    send(3, "Debugger.evaluateOnCallFrame", { callFrameId: frame.callFrameId, expression: "line" });
    expect((await next(({ id }) => id === 3)).result.result.value).toBe("a b");
    const { sourceMapURL } = (
      await next(({ params }) => params?.scriptId === frame.location.scriptId)
    ).params;
    const { sourceRoot, sources } = JSON.parse(
      Buffer.from(sourceMapURL.split(",")[1], "base64").toString(),
    );
    expect(existsSync(new URL(sources[0], sourceRoot))).toBe(true);
    send(4, "Debugger.disable");
    expect(await once(child, "exit")).toEqual([0, null]);
  });
});

test.skipIf(!which.sync("sh", { nothrow: true }))(
  "howdah streaming takes Hadoop's flags, and finds a script in the current folder",
  async () => {
    save("split.sh", 'tr " " "\\n" | sed "s/^/$PREFIX/"\r\n');
    const flags = [
      "-input",
      "in.txt",
      "-output",
      "streamed",
      "-mapper",
      "sh split.sh",
      "-reducer",
      "uniq -c",
      "-cmdenv",
      "PREFIX=w",
      "-numReduceTasks",
      "1",
    ];
    expect((await howdah(["streaming", ...flags, "--local"], { cwd })).code).toBe(0);
    expect(readFileSync(path.join(cwd, "streamed/part-00000"), "utf8")).toMatch(
      /^ +1 wa\t\n +2 wb\t\n$/,
    );
  },
);

describe("the examples, on their sample data", () => {
  const runExample = async (name) => {
    const words = (await command("examples", name)).stdout.trim().split(" ").slice(1);
    const result = await command(...words.map((word) => word.replaceAll('"', "")));
    expect(result.code, result.stderr).toBe(0);
    return { ...result, output: words.find((word) => word.includes("/output/")) };
  };
  const rowsOf = (file) =>
    readFileSync(packagePath("examples/data", file), "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => row.split(","));
  const sales = ["january", "february"].flatMap((month) => rowsOf(`sales/sales-${month}.csv`));
  const unitsWhere = (matches) =>
    sales.filter(matches).reduce((sum, [, , units]) => sum + Number(units), 0);
  const apples = unitsWhere(([, product]) => product === "apple");
  const scores = [...rowsOf("scores/north.csv"), ...rowsOf("scores/south.csv")].sort(
    (a, b) => b[1] - a[1],
  );
  const warmest = Math.max(
    ...rowsOf("readings/readings.csv")
      .filter(([station]) => station === "coast")
      .map((row) => Number(row[2])),
  );

  test.each([
    ["wordcount", "\n大象\t2\n"],
    ["grep", " ERROR "],
    ["sort", "team,score\nteam,score\n"],
    ["totals", `apple\t${apples}\t`],
    ["partitioner", `apple\t${apples}\n`],
    ["secondary-sort", `coast\t${warmest} on `],
    [
      "top-n",
      scores
        .slice(0, 10)
        .map((row) => `${row.join("\t")}\n`)
        .join(""),
    ],
    ["map-join", `Lyon\t${unitsWhere(([shop]) => shop === "S04")}\n`],
    ["reduce-join", "S04\tLyon\t"],
    ["inverted-index", "\nelephant\tthe-ford.txt, the-market.txt\n"],
  ])("%s", async (name, fragment) => {
    const { output } = await runExample(name);
    expect(await read(`${output}/part-${name === "grep" ? "m" : "r"}-00000`)).toContain(fragment);
  });

  test("pagerank loops until its counter settles", async () => {
    const { stdout } = await runExample("pagerank");
    const [, last] = /(\S+): 0 pages are still moving\n$/.exec(stdout);
    const ranks = (await read(`${last}/part-r-00000`))
      .trim()
      .split("\n")
      .map((line) => Number(line.split("\t")[1]));
    expect(ranks.reduce((sum, rank) => sum + rank)).toBeCloseTo(7, 3);
  });
});

test("a port or data folder in use is said in one line, and the server lives on", async () => {
  const port = await howdah([
    "serve",
    "--no-open",
    "--port",
    new URL(server.url).port,
    "--data",
    path.join(cwd, "data"),
  ]);
  expect([port.code, port.stderr]).toEqual([
    1,
    expect.stringMatching(/^howdah: Port \d+ is in use\.[^\n]*\n$/),
  ]);
  const data = await howdah(["serve", "--no-open", "--port", "0", "--data", server.data]);
  expect([data.code, data.stderr]).toEqual([
    1,
    expect.stringMatching(/^howdah: The data folder .* is in use[^\n]*\n$/),
  ]);
  expect((await server.fetch("/api/jobs")).status).toBe(200);
});
