import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { ahead, inLanes } from "./concurrency.ts";

test("work ahead is bounded, and comes in order", async () => {
  const started: number[] = [];
  const start = (delay: number) => (started.push(delay), setTimeout(delay, delay));
  const seen: number[][] = [];
  for (const [, result] of ahead([9, 1, 5, 2], 2, start)) seen.push([await result, started.length]);
  expect(seen).toEqual([
    [9, 2],
    [1, 3],
    [5, 4],
    [2, 4],
  ]);
});

test("lanes take children first, and a failure waits for the work under way", async () => {
  const done: string[] = [];
  const work = async (name: string) => {
    if (name === "a") return ["bad", "after"];
    if (name === "bad") throw new Error(name);
    done.push(await setTimeout(10, name));
    return [];
  };
  await expect(inLanes(["a", "slow", "never"], 2, work)).rejects.toThrow("bad");
  expect(done).toEqual(["slow"]);
});
