// Running the bundled command, for the tests and the benchmarks.
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const cli = join(repository, "dist/cli.js");

/** Runs a program to its end, whatever its status. `output` is both of its streams. */
export function execute(program, args, dir, env = {}) {
  const options = { cwd: dir, env: { ...process.env, ...env }, maxBuffer: 1 << 26 };
  const began = performance.now();
  return new Promise((resolve) => {
    execFile(program, args, options, (error, stdout, stderr) => {
      const seconds = (performance.now() - began) / 1000;
      resolve({ status: error?.code ?? error?.signal ?? 0, stdout, stderr, output: stdout + stderr, seconds });
    });
  });
}

/** Runs `duel`. A comparison writes its result into the folder `out`, and it comes back as `result`. */
export async function runDuel(out, dir, args = [], env = {}) {
  const json = join(out, "result.json");
  const comparing = args.length === 0 || args[0].startsWith("-");
  const ended = await execute(process.execPath, [cli, ...args, ...(comparing ? ["--json", json] : [])], dir, env);
  const result = existsSync(json) ? JSON.parse(readFileSync(json, "utf8")) : undefined;
  return { ...ended, result, benchmark: (name) => result.benchmarks.find((benchmark) => benchmark.name === name) };
}
