import { join } from "node:path";
import * as z from "zod";
import type { Trace } from "../../engine/runner.ts";
import { type ChangedSource, executableLines } from "../../reach/changed-code.ts";
import { remove } from "../../system/files.ts";
import { temporaryFolder } from "../../system/processes.ts";
import type { Version } from "../../trees/version.ts";
import type { Comparison } from "../comparison.ts";
import { emptyAnswer, samplesAnswer } from "../workers/protocol.ts";
import type { Follower, Following, Missed } from "../workers/reach/following.ts";
import { Builder } from "./builder.ts";
import { goConventions } from "./conventions.ts";
import type { GoBenchmark } from "./discovery.ts";
import { type Lone, paceRequest, startLone } from "./protocol.ts";
import { runGo } from "./toolchain.ts";

// `go tool cover` gives each block of a changed file a counter, and the candidate is built once more with those files.

/** A benchmark makes this many iterations, to meet its rarer paths, if they take no longer than `ns`. */
const TRACE = { iterations: 200, ns: 30e6 };

/** A row of the table in which `go tool cover` gives each block's first and last line. */
const BLOCK = /^\t\t(\d+), (\d+), 0x[\da-f]+, \/\/ \[\d+\]$/gm;

const blocksByFile = z.record(z.string(), z.array(z.int()));
const followAnswer = z.object({ ran: blocksByFile, whileLoading: blocksByFile });

/** A changed file with counters. */
interface Counted {
  path: string;
  text: string;
  /** The changed lines in each block. */
  blocks: number[][];
}

/** Follows the lines that Go's benchmarks run while their timers are on, package by package. */
export function followingInGo(comparison: Comparison): Following<GoBenchmark> {
  const { candidate } = comparison.versions;
  let counting: Promise<(Counted | undefined)[]> | undefined;
  const countAll = async (followed: ChangedSource[]): Promise<(Counted | undefined)[]> => {
    const files = [];
    for (const [index, source] of followed.entries()) files.push(await withCounters(source, index, candidate));
    return files;
  };
  return {
    canFollow: ({ file }) => goConventions.isSource(file),
    groupOf: (benchmark) => benchmark.package,
    follower(followed, name) {
      counting ??= countAll(followed);
      return new CountingBinary(comparison, new Builder(candidate, name ?? ".", true), counting);
    },
  };
}

/** One package's test binary, built with counters. */
class CountingBinary implements Follower<GoBenchmark> {
  isAlive = true;
  /** Undefined for a file that cannot be parsed. */
  private files: (Counted | undefined)[] = [];
  /** For each file, the lines that ran while the packages were initialized. A benchmark's trace tells them. */
  private whileLoading?: number[][];
  /** Undefined if the package links no changed line, so that none needs to run. */
  private worker?: Lone;
  private readonly scratch = temporaryFolder();

  constructor(
    private readonly comparison: Comparison,
    private readonly builder: Builder,
    private readonly counting: Promise<(Counted | undefined)[]>,
  ) {}

  async load(): Promise<boolean> {
    const { builder, comparison, scratch } = this;
    this.files = await this.counting;
    const folders = await builder.sourceFolders();
    const linked = this.files
      .filter((file) => file !== undefined)
      .filter(({ path, blocks }) => folders.includes(join(path, "..")) && blocks.flat().length > 0);
    if (linked.length === 0) return true;
    const overlay = new Map(linked.map(({ path, text }) => [path, text]));
    const built = await builder.build(join(scratch, "reach.test"), [], overlay);
    if (built.state === "built") this.worker = await startLone(built.path, builder, comparison);
    return this.worker?.loaded.state === "done";
  }

  async trace(benchmark: GoBenchmark): Promise<{ trace?: Trace; ran?: number[][] }> {
    const { worker, files } = this;
    if (!worker) return { trace: { reached: false, samples: [], calls: Number.POSITIVE_INFINITY } };
    const { goName, file, pace } = benchmark;
    await worker.ask(paceRequest(benchmark), emptyAnswer);
    await worker.ask(
      { op: "open", name: goName, file, seed: 0, peak: false, turns: [true], collector: "on" },
      samplesAnswer,
    );
    const n = Math.max(pace.n, Math.min(TRACE.iterations, Math.floor(TRACE.ns / pace.each)));
    const answer = await worker.ask({ op: "follow", n }, followAnswer);
    this.isAlive &&= answer.state !== "lost";
    if (answer.state !== "done") return {};
    const linesIn = (blocks: z.output<typeof blocksByFile>): number[][] =>
      files.map((counted, index) => blocks[index]?.flatMap((block) => counted?.blocks[block] ?? []) ?? []);
    this.whileLoading = linesIn(answer.body.whileLoading);
    const ran = linesIn(answer.body.ran);
    return { ran, trace: { reached: ran.flat().length > 0, samples: [], calls: n } };
  }

  async missed(): Promise<Missed | undefined> {
    if (!this.isAlive || (this.worker && !this.whileLoading)) return undefined;
    return this.files.map((file, index) => {
      const loaded = new Set(this.whileLoading?.[index]);
      return file?.blocks.flat().filter((line) => !loaded.has(line)) ?? null;
    });
  }

  async stop(): Promise<void> {
    const { worker } = this;
    this.isAlive = false;
    this.worker = undefined;
    await worker?.stop();
    remove(this.scratch);
  }
}

/** Undefined if the file cannot be parsed. */
async function withCounters(source: ChangedSource, index: number, version: Version): Promise<Counted | undefined> {
  const path = join(version.root, source.file);
  const [counters, testing] = [`duelCounters${index}`, `duelTesting${index}`];
  const args = ["tool", "cover", "-mode=set", `-var=${counters}`, path];
  const { ok, stdout } = await runGo(version, version.root, args);
  // The package clause is looked for where comments are blank. The tool adds one line above the file's own.
  const clause = source.text.split("\n").findIndex((line) => /^package\b/.test(line)) + 1;
  if (!ok || clause === 0) return undefined;
  // The compiler takes a byte order mark only on the first line.
  const rows = stdout.replace("\ufeff", "").split("\n");
  rows[clause] = rows[clause]?.replace(/package\s+[\p{L}\p{N}_]+/u, `$&; import ${testing} "testing"`) ?? "";
  const register = `func init() { ${testing}.DuelFollow(${JSON.stringify(String(index))}, ${counters}.Count[:]) }`;
  const executable = executableLines(source);
  const blocks = [...stdout.matchAll(BLOCK)].map(([, from, to]) =>
    source.lines.filter((line) => line >= Number(from) && line <= Number(to) && executable.has(line)),
  );
  return { path, text: [...rows, register, ""].join("\n"), blocks };
}
