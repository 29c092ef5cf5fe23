import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import which from "which";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "microsoft-edge"];
const INSTALLS = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:/Program Files/Google/Chrome/Application/chrome.exe",
  "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
];

/** A Chromium for the browser tests: `HOWDAH_BROWSER`, else one installed, else Playwright's. */
export function findBrowser(): string | undefined {
  const onPath = COMMANDS.map((command) => which.sync(command, { nothrow: true }));
  return [process.env.HOWDAH_BROWSER, ...onPath, ...INSTALLS, chromium.executablePath()].find(
    (file): file is string => !!file && existsSync(file),
  );
}
