import { join } from "node:path";
import { EMPTY_CACHE } from "../engine/measures.ts";
import { statementsOf } from "../result/breakdown.ts";
import type { BenchmarkResult, Cause } from "../result/result.ts";
import { bySide, SIDES, type Sides } from "../sides.ts";
import { sum } from "../stats/spread.ts";
import { isWithin } from "../system/files.ts";
import { STATE } from "../trees/state.ts";
import type { Version } from "../trees/version.ts";
import type { Account } from "./account.ts";
import { compareFiles, editedDefinition, type SourceChange } from "./change.ts";
import { charge } from "./charges.ts";
import { answerSchema } from "./costs.ts";
import { actsFromAfar } from "./distant.ts";
import { Graphs, type Subject } from "./graphs.ts";
import { Passes, type Profile } from "./passes.ts";
import { type RankedSuspect, rank } from "./ranking.ts";
import { type Regression, regressionOf } from "./regression.ts";
import { causeOf } from "./sentences.ts";
import { statementCauses, withSenders } from "./statements.ts";
import { hasKnownSyntax } from "./syntax.ts";

export interface Inquiry extends Subject {
  /** The paths that the change touches. */
  changed: string[];
  /** Nanoseconds that a sample of `benchmark.n` takes on the slower side, hooks included. */
  elapsed: number;
  /** The time that all the profiling may take. */
  seconds: number;
  profile: Profile;
}

/**
 * The statements that differ, with the lines that send them. Their amounts are the measured ones, and one more sample
 * finds the lines. Never throws.
 */
export async function findStatements({
  versions,
  benchmark,
  profile,
}: Inquiry): Promise<BenchmarkResult["statements"]> {
  const differing = [...benchmark.regressed, ...benchmark.noticed]
    .map((measure) => [measure, statementsOf(benchmark, measure)] as const)
    .filter(([, statements]) => statements.length > 0);
  if (differing.length === 0) return undefined;
  try {
    const roots = bySide((side) => versions[side].root);
    const found: BenchmarkResult["statements"] = {};
    for (const emptyCache of [false, true]) {
      const measures = differing.filter(([measure]) => measure.endsWith(EMPTY_CACHE) === emptyCache);
      if (measures.length === 0) continue;
      const n = emptyCache ? 1 : benchmark.n;
      const answers = await profile({ pass: "senders", n, emptyCache, foreign: foreignFolders(versions) }, false);
      const sent = bySide((side) => answerSchema.parse(answers[side]).sent);
      for (const [measure, statements] of measures) found[measure] = withSenders(statements, sent, roots);
    }
    return found;
  } catch {
    return undefined;
  }
}

export type Explanation = Pick<BenchmarkResult, "causes" | "flame_graphs">;

/**
 * The lines likeliest to have caused a confirmed regression, or none where the evidence is weak, and the graphs of its
 * profiles. Never throws.
 */
export async function findCauses(inquiry: Inquiry): Promise<Explanation> {
  const { statements = {}, counted } = inquiry.benchmark;
  const senders = Object.entries(statements)
    .filter(([measure]) => counted[measure]?.unit === "query")
    .flatMap(([, differing]) => statementCauses(differing));
  const profiled = await profiledCauses(inquiry, senders.length > 0);
  const found = [...senders, ...profiled.causes];
  const isFirst = (cause: Cause): boolean =>
    found.find(({ file, line }) => file === cause.file && line === cause.line) === cause;
  return { ...profiled, causes: found.filter(isFirst) };
}

async function profiledCauses(inquiry: Inquiry, hasCause: boolean): Promise<Explanation> {
  const { versions, benchmark, elapsed, seconds, profile } = inquiry;
  const regression = regressionOf(benchmark);
  const first = regression.firstCall && regression.time;
  const pace = first ? { n: 1, seconds: first.candidate / 1e9 } : { n: benchmark.n, seconds: elapsed / 1e9 };
  const newPasses = (take: Profile, allowed: number): Passes =>
    new Passes(take, pace, allowed, foreignFolders(versions));
  const passes = newPasses(profile, seconds);
  const weigh = (): Weighed => weighUp(passes, inquiry, regression);
  const explained = (): boolean => hasCause || sum(weigh().findings.map((finding) => finding.score)) >= 0.5;
  const graphs = new Graphs(inquiry, regression, newPasses);
  // If a worker fails, the profiles that were gathered until then are still used.
  await graphs.sampleTime().catch(() => {});
  await gather(passes, regression, explained).catch(() => {});
  await graphs.countAllocations(passes).catch(() => {});
  try {
    const { findings, whole, change } = weigh();
    const when = first ? "in the first call" : "per iteration";
    return { causes: findings.map((it) => causeOf(it, whole, change, when)), ...graphs.draw(passes, change) };
  } catch {
    return { causes: [] };
  }
}

/** A census leaves the rest of the time to the trace, which tells more. */
const CENSUS_SHARE = 1 / 3;

/** Takes the profiles. Tracing comes last, because code that has been traced stays slower afterwards. */
async function gather(passes: Passes, regression: Regression, explained: () => boolean): Promise<void> {
  while ((await passes.sampleTime(regression)) && !explained());
  if (passes.tracesSlowly && explained()) return;
  if (regression.allocations || regression.bytes) await passes.census(regression.objects?.candidate ?? 0, CENSUS_SHARE);
  if (!regression.firstCall) await passes.trace();
}

interface Weighed {
  findings: RankedSuspect[];
  whole: Account;
  change: SourceChange;
}

function weighUp(passes: Passes, { versions, changed }: Inquiry, regression: Regression): Weighed {
  // A line that adds a callback or sets a constant is on no stack, and its file need not be either.
  const declaring = changed.filter(hasKnownSyntax);
  const change = compareFiles(
    bySide((side) => versions[side].root),
    [...new Set([...passes.files, ...declaring])],
  );
  const charges = charge(passes.costs, change);
  // Where an unchanged line may have grown for some other reason, only a changed one is named.
  const isDoubtful = actsFromAfar(changed, passes.files) || (passes.isUnsteady && !regression.firstCall);
  const credible = ({ underChange, suspect: { scope } }: RankedSuspect): boolean =>
    !isDoubtful ||
    underChange ||
    Boolean(scope.state === "same" ? editedDefinition(change, scope) : scope.registeredAt);
  return { findings: rank(charges, regression, credible), whole: charges.whole, change };
}

/**
 * The folders of installed gems, which may lie inside the project, as `vendor/bundle` does. A `path:` gem counts as the
 * project's own code.
 */
export function foreignFolders(versions: Sides<Version>): string[] {
  return SIDES.flatMap((side) => {
    const { root, runtimes } = versions[side];
    const installed = runtimes
      .flatMap(({ dependencies }) => dependencies)
      .filter(({ isInstalled, dir }) => isInstalled && isWithin(root, dir));
    return [join(root, STATE), ...installed.map(({ dir }) => dir)];
  });
}
