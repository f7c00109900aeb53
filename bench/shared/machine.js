// The conditions that a benchmark runs under, and what it reads off the machine.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { onNewestRuby } from "../support.js";

/** Environments, by the name that the benchmarks take on their command line. */
export const RUBIES = {
  system: () => ({}),
  "system+yjit": () => ({ RUBYOPT: "--yjit" }),
  newest: onNewestRuby,
  "newest+yjit": () => ({ ...onNewestRuby(), RUBYOPT: "--yjit" }),
};

/** Does `work` beside two processes that each want a whole core. */
export async function besideBusyProcesses(work) {
  const loop = "const parent = process.ppid; while (process.ppid === parent) for (let i = 0; i < 1e8; i++);";
  const busy = [0, 1].map(() => spawn(process.execPath, ["-e", loop], { stdio: "ignore" }));
  try {
    return await work();
  } finally {
    for (const child of busy) child.kill();
  }
}

/**
 * The most memory, in bytes, held at once by the processes that `work(env)` starts with `env`. It sums proportional
 * set sizes, so that shared pages count once. Polling takes CPU time, so do not time the same run.
 */
export async function peakMemory(work) {
  const mark = randomUUID();
  let [peak, running] = [0, true];
  const done = work({ BENCH_MARK: mark }).finally(() => {
    running = false;
  });
  for (; running; await sleep(10)) {
    const pids = readdirSync("/proc").filter((pid) => /^\d+$/.test(pid) && readProc(pid, "environ").includes(mark));
    const sizes = pids.map((pid) => Number(readProc(pid, "smaps_rollup").match(/^Pss:\s*(\d+)/m)?.[1] ?? 0));
    peak = Math.max(peak, 1024 * sizes.reduce((total, size) => total + size, 0));
  }
  await done;
  return peak;
}

function readProc(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}

/** The results of `count` calls of `work`, made one after another. */
export async function repeat(count, work) {
  const results = [];
  for (let index = 0; index < Number(count); index++) results.push(await work(index));
  return results;
}
