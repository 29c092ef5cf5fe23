import { spawnSync } from "node:child_process";
import which from "which";
import { findBrowser } from "./find-browser.ts";

const DOWNLOAD_MILLIS = 3 * 60 * 1000;

function succeeds(command: string, args: string[], timeout?: number): boolean {
  return spawnSync(command, args, { stdio: "inherit", timeout }).status === 0;
}

function installFromPlaywright(): boolean {
  const args = ["node_modules/@playwright/test/cli.js", "install", "--no-shell", "chromium"];
  return succeeds(process.execPath, args, DOWNLOAD_MILLIS);
}

function installFromDebian(): boolean {
  if (process.getuid?.() !== 0 || !which.sync("apt-get", { nothrow: true })) return false;
  return succeeds("apt-get", ["update"]) && succeeds("apt-get", ["install", "-y", "chromium"]);
}

if (!findBrowser() && !installFromPlaywright() && !installFromDebian()) {
  console.error(
    "No browser could be installed. Install Chrome or Chromium, or set HOWDAH_BROWSER.",
  );
  process.exitCode = 1;
}
