import { writeSync } from "node:fs";
import { join } from "node:path";
import { keepResultsOutOfProject } from "./harnesses/results.ts";
import { STAND_INS } from "./harnesses/stand-ins.ts";
import { prepareVitest } from "./harnesses/vitest/settings.ts";
import { runCollected } from "./harnesses/vitest/suites.ts";
import { installLoader, runEntry } from "./loader/modules.ts";
import { project } from "./project.ts";
import { script } from "./script.ts";
import { serve } from "./server.ts";
import { Session } from "./session.ts";

// A worker runs one benchmark file on the project's own Node. While it is timed, it calls only one benchmark of that file.

async function main(): Promise<void> {
  // Processes and threads that a benchmark starts are not to inherit the worker's flags.
  process.execArgv = [];
  installLoader(STAND_INS);
  keepResultsOutOfProject();
  await script.serveWith(serve(new Session()));
  if (script.file === undefined) return;

  process.on("exit", onExit);
  process.on("uncaughtException", onUncaught);
  const path = join(project.root, script.file);
  process.argv = [process.execPath, path];
  project.settings = project.vitest[script.file];
  if (project.settings) await prepareVitest(project.settings, path);
  await runEntry(path);
  // Like vitest, this does not wait for what a file leaves open. Any other script has ended when its process would.
  if (await runCollected()) finish();
}

function finish(error?: unknown): void {
  script.end(error);
  process.exit();
}

function onExit(status: number): void {
  if (script.isServing) {
    writeSync(2, "The benchmark called process.exit, or is waiting for something that will never happen.\n");
    return;
  }
  const hasFailed = status !== 0 && !script.hasResults;
  script.end(hasFailed ? new Error(`The file exited with status ${status}.`) : undefined);
}

function onUncaught(error: unknown): void {
  if (!script.isServing) finish(error ?? new Error("The file threw nothing."));
  process.off("exit", onExit);
  console.error(error);
  process.exit(1);
}

main().catch(onUncaught);
