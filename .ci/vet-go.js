// Runs go vet on Go's worker, which compiles only as a part of Go's package testing.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { overlayFlag, workerOverlay } from "../src/runners/go/overlay.ts";

const goroot = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
const folder = mkdtempSync(join(tmpdir(), "duel-vet-"));
try {
  const overlay = overlayFlag(workerOverlay(goroot), folder);
  for (const GOOS of ["linux", "darwin"]) {
    execFileSync("go", ["vet", overlay, "testing"], { env: { ...process.env, GOOS }, stdio: "inherit" });
  }
} finally {
  rmSync(folder, { recursive: true });
}
