import { expect, test } from "vitest";
import { Access } from "./access.ts";

test("a browser's ticket earns the cookie once, and the token always", () => {
  const access = new Access({ token: "t", superuser: "ada", host: "127.0.0.1", auth: "token" });
  const ticket = access.issueTicket();
  const tried = [null, "", "wrong", "t", ticket, ticket, "t"];
  const earned = tried.map((candidate) => access.redeem(candidate));
  expect(earned).toEqual([false, false, false, true, true, false, true]);
});
