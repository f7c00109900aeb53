// npm run bench -- load [RUNS] [puma|node] [same|slower|wrk]
// Whole runs on one endpoint at two concurrencies: how often each verdict is right, how long it takes, and whether
// throughput agrees with wrk.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { NODE, PUMA, serverFiles } from "../__tests__/support/http-servers.js";
import { noticedOf } from "./shared/outcomes.js";
import { duel, execute, gitProject, median, onNewestRuby, table } from "./support.js";

const CONCURRENCIES = [1, 16];

/**
 * `work` makes a request take about a millisecond. A tenth of that or so is the server's own, so `slower` plants 17%
 * more of it, for a request that is about 15% slower. The table shows the change that was measured.
 */
const SERVERS = { puma: { command: PUMA, work: 40 }, node: { command: NODE, work: 700 } };
const PLANTED = { same: 1, slower: 1.17 };

function projectFor({ command, work }, factor) {
  const benchmark = `duel_load "work", "GET /", server: '${command}', concurrency: [${CONCURRENCIES}]\n`;
  return gitProject(
    { ...serverFiles(work), "duel/work_duel.rb": benchmark },
    { work: String(Math.round(work * factor)) },
  );
}

async function compare(dir) {
  const run = await duel(dir, ["--force"], onNewestRuby());
  const judged = run.result.benchmarks.filter(({ timed }) => timed.request_time);
  if (judged.length !== CONCURRENCIES.length) throw new Error(run.output);
  return run;
}

async function verdicts(server, change, runs) {
  const dir = projectFor(SERVERS[server], PLANTED[change]);
  const done = [];
  while (done.length < runs) done.push(await compare(dir));
  const seconds = done.map((run) => run.seconds);
  const timings = done.flatMap(({ result }) => result.benchmarks.map(({ timed }) => timed.request_time));
  return [
    server,
    change,
    `${done.filter(({ status }) => status === (change === "same" ? 0 : 1)).length} of ${runs}`,
    noticedOf(done),
    `${timings.filter(({ verdict }) => verdict === "unsettled").length} of ${timings.length}`,
    median(timings.map((timing) => timing.median)).toFixed(3),
    median(timings.map(({ pairs }) => pairs)),
    median(seconds).toFixed(1),
    Math.max(...seconds).toFixed(1),
  ];
}

async function freePort() {
  const holder = createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  const { port } = holder.address();
  await once(holder.close(), "close");
  return port;
}

/** Requests a second at each concurrency, by wrk, after a second of warm-up. */
async function askWrk(dir, command) {
  const PORT = await freePort();
  const url = `http://127.0.0.1:${PORT}/`;
  const env = { ...process.env, ...onNewestRuby(), PORT };
  const server = spawn("/bin/sh", ["-c", `exec ${command}`], { cwd: dir, env, stdio: "inherit" });
  const ended = once(server, "exit");
  const wrk = async (concurrency, seconds) => {
    const { output } = await execute("wrk", ["-t1", `-c${concurrency}`, `-d${seconds}s`, url], dir);
    return Number(output.match(/Requests\/sec:\s+([\d.]+)/)?.[1]);
  };
  try {
    for (let tries = 0; !(await wrk(1, 1)); tries++) {
      if (tries === 100 || server.exitCode !== null) throw new Error(`wrk could not load ${command}.`);
      await sleep(100);
    }
    const rates = [];
    for (const concurrency of CONCURRENCIES) rates.push(await wrk(concurrency, 2));
    return rates;
  } finally {
    server.kill();
    await ended;
  }
}

/** wrk runs before and after Duel, as the machine's speed drifts. */
async function agreement(server) {
  const dir = projectFor(SERVERS[server], 1);
  const before = await askWrk(dir, SERVERS[server].command);
  const { benchmark } = await compare(dir);
  const after = await askWrk(dir, SERVERS[server].command);
  return CONCURRENCIES.map((concurrency, index) => {
    const ours = 1e9 / benchmark(`work (c=${concurrency})`).timed.request_time.candidate;
    const theirs = [before[index], after[index]];
    return [
      server,
      concurrency,
      ours.toFixed(0),
      theirs.map(Math.round).join(", "),
      (ours / median(theirs)).toFixed(3),
    ];
  });
}

export default async function load(runs = "3", ...only) {
  const chosen = (names) =>
    names.some((name) => only.includes(name)) ? names.filter((name) => only.includes(name)) : names;
  const judged = [
    ["Server", "Change", "Runs right", "Noticed", "Unsettled", "Ratio", "Rounds", "Median s", "Longest s"],
  ];
  const compared = [["Server", "Concurrency", "Duel, requests/s", "wrk, before and after", "Duel / wrk"]];
  for (const server of chosen(Object.keys(SERVERS))) {
    for (const part of chosen([...Object.keys(PLANTED), "wrk"])) {
      if (part === "wrk") compared.push(...(await agreement(server)));
      else judged.push(await verdicts(server, part, Number(runs)));
    }
  }
  for (const rows of [judged, compared]) if (rows.length > 1) table(rows);
}
