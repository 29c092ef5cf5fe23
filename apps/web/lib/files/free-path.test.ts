import { expect, test, vi } from "vitest";
import { getStatus } from "./api.ts";
import { freePath } from "./free-path.ts";

vi.mock("./api.ts", () => ({ getStatus: vi.fn<typeof getStatus>() }));

test.for([0, 1, 2, 3, 4, 1000])(
  "the name after %i taken ones is found in a few requests",
  async (taken) => {
    const nameOf = (number) => (number === 1 ? "/a.tar.gz" : `/a-${number}.tar.gz`);
    const paths = Array.from({ length: taken }, (_, index) => nameOf(index + 1));
    const looks = vi
      .mocked(getStatus)
      .mockReset()
      .mockImplementation(async (path) => paths.includes(path));
    expect(await freePath("/a.tar.gz")).toBe(nameOf(taken + 1));
    expect(looks.mock.calls.length).toBeLessThanOrEqual(20);
  },
);
