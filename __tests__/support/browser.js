import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Starts the `chromium` on PATH, which .ci/install installs. */
export function launchChromium() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}
