import { basename, join } from "node:path";
import { secondsSince } from "../../system/clock.ts";
import { remove } from "../../system/files.ts";
import { temporaryFolder } from "../../system/processes.ts";
import { filesOf } from "../comparison.ts";
import type { DefinitionOf } from "../definition.ts";
import type { FileFailure, Listed, Listing } from "../language.ts";
import { Builder, type Built, byPackage } from "./builder.ts";
import { findPace, type Pace, UNKNOWN_PACE } from "./pace.ts";
import { type Lone, startLone, stopAnswer } from "./protocol.ts";

export type GoBenchmark = DefinitionOf<"go"> & {
  /** Its package's folder. */
  package: string;
  /** Its name in the package, as `go test` prints it. */
  goName: string;
  pace: Pace;
  /** The Go names of its package's sub-benchmarks that fail or take too long to be called on the way to another. */
  passedOver: string[];
  /** Whether its code changed, and this Go cannot link it in other layouts. */
  hasOneLayout?: boolean;
};

/** The most that a round may spend on the first calls of the sub-benchmarks before the one that it measures. */
const SIBLINGS_SECONDS = 1;

/** What one side's package defines. */
export interface Discovered {
  benchmarks: GoBenchmark[];
  failures: FileFailure[];
}

interface Context extends Omit<Listing, "version"> {
  /** Whether to find the pace of the benchmark with this name. */
  willRun(name: string): boolean;
}

/** The benchmarks of one side. */
export async function listBenchmarks(listing: Listing): Promise<Listed> {
  const scratch = temporaryFolder();
  const all: Discovered[] = [];
  for (const [name, files] of byPackage(filesOf(listing.suite, "go"))) {
    const builder = new Builder(listing.version, name, false);
    const built = await builder.build(join(scratch, `${all.length}.test`));
    all.push(await discover(built, builder, files, { ...listing, willRun: () => false }));
  }
  remove(scratch);
  return { state: "done", definitions: all.flatMap((it) => it.benchmarks), failures: all.flatMap((it) => it.failures) };
}

/**
 * Calls each benchmark function in some of a package's files, since only that shows its sub-benchmarks. One that fails
 * is listed like any other, and fails again when it is measured.
 */
export async function discover(built: Built, builder: Builder, files: string[], context: Context): Promise<Discovered> {
  const failed = (error: string): Discovered => ({ benchmarks: [], failures: files.map((file) => ({ file, error })) });
  if (built.state !== "built") return built.state === "failed" ? failed(built.error) : { benchmarks: [], failures: [] };
  let worker = await startLone(built.path, builder, context);
  try {
    const { loaded } = worker;
    if (loaded.state !== "done") return failed(`Its package did not start. ${loaded.error}`);
    const benchmarks: GoBenchmark[] = [];
    const seen = new Set<string>();
    const passedOver: string[] = [];
    const prefix = builder.name === "." ? "" : `${builder.name}.`;
    for (const { name, file: path, line } of loaded.body.functions) {
      const file = files.find((it) => basename(it) === basename(path));
      if (!file) continue;
      const add = (goName: string, pace = UNKNOWN_PACE): void => {
        if (seen.has(goName)) return;
        seen.add(goName);
        benchmarks.push({
          kind: "go",
          name: prefix + goName,
          file,
          line,
          limit: null,
          package: builder.name,
          goName,
          pace,
          passedOver,
        });
      };
      // If a benchmark takes its process down, a new one goes on with the rest.
      while (
        !(await walk(name, worker, { seen, passedOver, add, willRun: (goName) => context.willRun(prefix + goName) }))
      ) {
        await worker.stop();
        worker = await startLone(built.path, builder, context);
      }
    }
    return { benchmarks, failures: [] };
  } finally {
    await worker.stop();
  }
}

interface Findings {
  /** The benchmarks that are known, and need not be called again. */
  seen: Set<string>;
  passedOver: string[];
  add(goName: string, pace?: Pace): void;
  willRun(goName: string): boolean;
}

/** Goes through one function. False if the worker was lost. */
async function walk(name: string, { ask }: Lone, { seen, passedOver, add, willRun }: Findings): Promise<boolean> {
  if (seen.has(name)) return true;
  let suspect = name;
  let secondsLeft = SIBLINGS_SECONDS;
  for (let answer = await ask({ op: "walk", name }, stopAnswer); answer.state === "done"; ) {
    const { state, name: at } = answer.body.stop;
    if (state === "end") return true;
    const enter = state === "ahead" && !seen.has(at);
    suspect = enter ? at : name;
    if (state !== "ahead") add(at, state === "ready" && willRun(at) ? await findPace(ask) : undefined);
    const began = performance.now();
    answer = await ask({ op: "step", enter }, stopAnswer);
    const seconds = enter && at !== name ? secondsSince(began) : 0;
    if (state === "failed" || seconds > secondsLeft) passedOver.push(at);
    else secondsLeft -= seconds;
  }
  add(suspect);
  passedOver.push(suspect);
  return false;
}
