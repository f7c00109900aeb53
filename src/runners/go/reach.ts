import { join } from "node:path";
import * as z from "zod";
import { type ChangedSource, executableLines } from "../../reach/changed-code.ts";
import { changedFileOf } from "../../reach/changed-file.ts";
import { remove } from "../../system/files.ts";
import { temporaryFolder } from "../../system/processes.ts";
import type { Version } from "../../trees/version.ts";
import type { Comparison } from "../comparison.ts";
import type { Reached } from "../runner.ts";
import { emptyAnswer, samplesAnswer } from "../workers/protocol.ts";
import { Builder } from "./builder.ts";
import { goConventions } from "./conventions.ts";
import type { GoBenchmark } from "./discovery.ts";
import { paceRequest, startLone } from "./protocol.ts";
import { runGo } from "./toolchain.ts";

// `go tool cover` gives each block of a changed file a counter, and the candidate is built once more with those files.

/** A benchmark makes this many iterations, to meet its rarer paths, if they take no longer than `ns`. */
const TRACE = { iterations: 200, ns: 30e6 };

/** A row of the table in which `go tool cover` gives each block's first and last line. */
const BLOCK = /^\t\t(\d+), (\d+), 0x[\da-f]+, \/\/ \[\d+\]$/gm;

const blocksByFile = z.record(z.string(), z.array(z.int()));
const followAnswer = z.object({ ran: blocksByFile, whileLoading: blocksByFile });

/** A changed file with counters. */
interface Followed {
  source: ChangedSource;
  text: string;
  /** The changed lines in each block. */
  blocks: number[][];
  ran: Set<number>;
  whileLoading: Set<number>;
}

/** Finds out which changed lines the benchmarks run while their timers are on. */
export async function findReach(benchmarks: GoBenchmark[], comparison: Comparison): Promise<Reached> {
  const { code, baselineMissing, versions } = comparison;
  const reached = new Map<string, boolean>();
  if (!code || baselineMissing || benchmarks.length === 0) return { reached, files: null };
  const isGo = ({ file }: ChangedSource): boolean => goConventions.isSource(file);
  const followed: Followed[] = [];
  for (const source of code.files.filter((it) => isGo(it) && it.lines.length > 0)) {
    followed.push(...(await withCounters(source, followed.length, versions.candidate)));
  }
  for (const name of new Set(benchmarks.map((it) => it.package))) {
    const own = benchmarks.filter((it) => it.package === name);
    for (const [benchmark, isReached] of await trace(
      own,
      new Builder(versions.candidate, name, true),
      followed,
      comparison,
    )) {
      reached.set(benchmark, isReached);
    }
  }
  const isComplete = reached.size === benchmarks.length;
  const files = code.files.map((source) => {
    const { blocks, ran, whileLoading } = followed.find((it) => it.source === source) ?? {};
    if (!blocks || !ran)
      return changedFileOf(source, isGo(source) && source.lines.length === 0 ? { ran: [], missed: [] } : undefined);
    const missed = blocks.flat().filter((line) => !whileLoading?.has(line));
    return changedFileOf(source, isComplete ? { ran: [...ran], missed } : undefined);
  });
  // A benchmark that ran none of the lines that were followed may have run one that was not.
  if (files.some(({ traced }) => !traced))
    for (const [name, isReached] of reached) if (!isReached) reached.delete(name);
  return { reached, files };
}

/** Empty if the file cannot be parsed. */
async function withCounters(source: ChangedSource, index: number, version: Version): Promise<Followed[]> {
  const [counters, testing] = [`duelCounters${index}`, `duelTesting${index}`];
  const args = ["tool", "cover", "-mode=set", `-var=${counters}`, join(version.root, source.file)];
  const { ok, stdout } = await runGo(version, version.root, args);
  // The package clause is looked for where comments are blank. The tool adds one line above the file's own.
  const clause = source.text.split("\n").findIndex((line) => /^package\b/.test(line)) + 1;
  if (!ok || clause === 0) return [];
  // The compiler takes a byte order mark only on the first line.
  const rows = stdout.replace("\ufeff", "").split("\n");
  rows[clause] = rows[clause]?.replace(/package\s+[\p{L}\p{N}_]+/u, `$&; import ${testing} "testing"`) ?? "";
  const register = `func init() { ${testing}.DuelFollow(${JSON.stringify(String(index))}, ${counters}.Count[:]) }`;
  const executable = executableLines(source);
  const blocks = [...stdout.matchAll(BLOCK)].map(([, from, to]) =>
    source.lines.filter((line) => line >= Number(from) && line <= Number(to) && executable.has(line)),
  );
  return [{ source, text: [...rows, register, ""].join("\n"), blocks, ran: new Set(), whileLoading: new Set() }];
}

/** Adds to `followed`, and tells of each benchmark that could be traced whether it ran a changed line. */
async function trace(
  benchmarks: GoBenchmark[],
  builder: Builder,
  followed: Followed[],
  comparison: Comparison,
): Promise<Map<string, boolean>> {
  const { root } = builder.version;
  const folders = followed.length > 0 ? await builder.sourceFolders() : [];
  const linked = followed.filter(
    ({ source, blocks }) => folders.includes(join(root, source.file, "..")) && blocks.flat().length > 0,
  );
  if (linked.length === 0) return new Map(benchmarks.map(({ name }) => [name, false]));
  const reached = new Map<string, boolean>();
  const scratch = temporaryFolder();
  const overlay = new Map(linked.map(({ source, text }) => [join(root, source.file), text]));
  const built = await builder.build(join(scratch, "reach.test"), [], overlay);
  const worker = built.state === "built" ? await startLone(built.path, builder, comparison) : undefined;
  for (const benchmark of benchmarks) {
    const { name, goName, file, pace } = benchmark;
    await worker?.ask(paceRequest(benchmark), emptyAnswer);
    await worker?.ask(
      { op: "open", name: goName, file, seed: 0, peak: false, turns: [true], collector: "on" },
      samplesAnswer,
    );
    const n = Math.max(pace.n, Math.min(TRACE.iterations, Math.floor(TRACE.ns / pace.each)));
    const answer = await worker?.ask({ op: "follow", n }, followAnswer);
    if (answer?.state !== "done") continue;
    reached.set(name, false);
    for (const [index, file] of followed.entries()) {
      const linesOf = (key: "ran" | "whileLoading"): number[] =>
        answer.body[key][index]?.flatMap((block) => file.blocks[block] ?? []) ?? [];
      for (const key of ["ran", "whileLoading"] as const) for (const line of linesOf(key)) file[key].add(line);
      if (linesOf("ran").length > 0) reached.set(name, true);
    }
  }
  await worker?.stop();
  remove(scratch);
  return reached;
}
