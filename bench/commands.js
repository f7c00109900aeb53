// npm run bench -- commands [RUNS] [PART] [WORKLOAD...]
// Process benchmarks of a compiled command. PART is unchanged, slower or layout; the default is all three.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { failedOf, noticedOf } from "./shared/outcomes.js";
import { duel, execute, filesOf, median, repository, scratch, table, write } from "./support.js";

const WORKLOADS = ["interpret", "lookup", "scan", "sort"];
const REPEATS = 1000;

const WORK = { unchanged: 1, slower: 1.1 };

export default async function commands(runs = "50", part = "", ...workloads) {
  const changes = Object.entries(WORK).filter(([change]) => change.startsWith(part));
  if (changes.length > 0) await verdicts(Number(runs), changes, workloads.length > 0 ? workloads : WORKLOADS);
  if ("layout".startsWith(part)) await layout(Number(runs));
}

/** Two folders with equally long paths, each with the command's object files. */
function versions() {
  const parent = scratch();
  return ["old", "new"].map((name) => {
    const dir = write(join(parent, name), filesOf(join(repository, "bench/commands")));
    execFileSync("sh", ["-c", "cc -O2 -c *.c"], { cwd: dir });
    return dir;
  });
}

function link(dir, program, objects = ["main", ...WORKLOADS]) {
  execFileSync("cc", ["-o", program, ...objects.map((name) => `${name}.o`)], { cwd: dir });
}

async function compare(base, candidate, args) {
  const run = await duel(candidate, ["--base", base, "--force", ...args]);
  if (run.status > 1 || run.result.benchmarks.some(({ error, broken }) => error || broken)) throw new Error(run.output);
  return run;
}

const percent = (ratio) => `${ratio < 1 ? "" : "+"}${(100 * (ratio - 1)).toFixed(1)}%`;

/** How often 10% more work fails or is noticed and the same work passes, and how long that takes beside hyperfine. */
async function verdicts(runs, changes, workloads) {
  const [base, candidate] = versions();
  for (const dir of [base, candidate]) link(dir, "tool");
  write(base, { repeats: `${REPEATS}\n` });
  const rows = [
    [
      "Change",
      "Failed",
      "Noticed",
      "Unsettled",
      "CPU measured",
      "Command, ms",
      "Median s",
      "Longest s",
      "hyperfine, s",
    ],
  ];
  for (const [change, work] of changes) {
    write(candidate, { repeats: `${Math.round(REPEATS * work)}\n` });
    const command = (workload) => `read n < repeats; exec ./tool ${workload} $n`;
    const all = [];
    for (let run = 0; run < runs; run++) {
      all.push(await compare(base, candidate, ["--command", `tool=${command(workloads[run % workloads.length])}`]));
    }
    const cpu = all.map((run) => run.benchmark("tool").timed.cpu);
    const milliseconds = cpu.map(({ baseline }) => baseline / 1e6);
    const seconds = all.map((run) => run.seconds);
    const hyperfine = await execute(
      "hyperfine",
      [base, candidate].map((dir) => `cd ${dir}; ${command(workloads[0])}`),
    );
    if (hyperfine.status !== 0) throw new Error(`hyperfine failed (${hyperfine.status}). ${hyperfine.output}`);
    rows.push([
      change,
      failedOf(all),
      noticedOf(all),
      cpu.filter(({ verdict }) => verdict === "unsettled").length,
      percent(median(cpu.map((timed) => timed.median))),
      `${Math.min(...milliseconds).toFixed(0)} to ${Math.max(...milliseconds).toFixed(0)}`,
      ...[median(seconds), Math.max(...seconds), hyperfine.seconds].map((time) => time.toFixed(2)),
    ]);
  }
  table(rows);
}

/** An edit that changes no work: a function that nothing calls, and another order of the object files. */
function linkHarmlessEdit(dir, program) {
  const statements = "sink += sink * 3;".repeat(Math.floor(Math.random() * 64));
  write(dir, { "unused.c": `volatile int sink; void unused(void) { ${statements} }` });
  execFileSync("cc", ["-O2", "-c", "unused.c"], { cwd: dir });
  const places = Object.fromEntries(["main", "unused", ...WORKLOADS].map((name) => [name, Math.random()]));
  link(
    dir,
    program,
    Object.keys(places).sort((a, b) => places[a] - places[b]),
  );
}

/** How far from 1 the ratio lies when only the placement of the code differs. With no change, it shows the noise. */
async function layout(runs) {
  const [base, candidate] = versions();
  const args = WORKLOADS.flatMap((workload) => ["--command", `${workload}=./tool ${workload} ${REPEATS / 10}`]);
  const rows = [["Change", "Workload", "Median bias", "Lowest", "Highest", "Over 2%", "Over 5%", "Over 10%"]];
  for (const [change, build] of Object.entries({ none: link, "harmless edit": linkHarmlessEdit })) {
    const all = [];
    for (let run = 0; run < runs; run++) {
      for (const dir of [base, candidate]) build(dir, "tool");
      // A limit that is never near makes every run take the same few rounds.
      all.push(await compare(base, candidate, ["--limit", "3", ...args]));
    }
    for (const workload of WORKLOADS) {
      const ratios = all.map((run) => run.benchmark(workload).timed.cpu.median);
      const biases = ratios.map((ratio) => Math.max(ratio, 1 / ratio));
      rows.push([
        change,
        workload,
        ...[median(biases), Math.min(...ratios), Math.max(...ratios)].map(percent),
        ...[1.02, 1.05, 1.1].map((limit) => biases.filter((bias) => bias > limit).length),
      ]);
    }
  }
  table(rows);
}
