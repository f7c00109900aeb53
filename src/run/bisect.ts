import { CannotCompare } from "../failure.ts";
import { grew } from "../report/findings.ts";
import { failureOf } from "../report/groups.ts";
import { growthsOf, independentRegressions } from "../result/growth.ts";
import type { Bisection, Commit, Step } from "../result/past.ts";
import type { BenchmarkResult, Result } from "../result/result.ts";
import type { Options } from "../settings/options.ts";
import { SETTINGS } from "../settings/table.ts";
import { matchingExactly } from "../text/pattern.ts";
import { firstParents, namedCommit } from "../trees/commits.ts";
import type { Git } from "../trees/git.ts";
import { shallowAdvice } from "../trees/history.ts";
import type { Front } from "./front.ts";
import { type ComparePast, openPast, repositoryWithHistory } from "./past.ts";
import { findSteps, type Gap, stepsFor } from "./step-search.ts";

type Target = NonNullable<Bisection["target"]>;

/** The least growth of a timing that a comparison confirms by default. */
const NOTICE = SETTINGS.notice.usual;

/** While the search follows a count, this limit clears timings in the fewest rounds. */
const ANY_TIME = 99.9;

/**
 * Finds the commits between `good` and `bad` that made a benchmark slower.
 * @param announce Told what each comparison is for, as it begins.
 * @throws CannotCompare if the two cannot be compared with each other.
 */
export async function bisect(
  ends: { good: string; bad: string },
  options: Options,
  front: Front,
  announce: (subject: string) => void,
): Promise<Bisection> {
  const repository = await repositoryWithHistory(options, front);
  const commits = await commitsBetween(ends, repository.git);
  return bisectAlong(commits, await openPast({ ...options, force: true }, front, repository), announce);
}

/** @param commits Oldest first, each the first parent of the next. The parent of the first is the good one. */
export async function bisectAlong(
  commits: Commit[],
  comparePast: ComparePast,
  announce: (subject: string) => void,
): Promise<Bisection> {
  const ids = [commits[0]?.parents[0] ?? "", ...commits.map(({ id }) => id)];
  const last = commits.length;
  const expected = stepsFor(last) + 2;
  let comparisons = 0;
  const compare = (from: number, to: number, more: Partial<Options>): Promise<Result> => {
    const [baseline = "", candidate = ""] = [ids[from], ids[to]];
    const count = ++comparisons > expected ? comparisons : `${comparisons} of about ${expected}`;
    announce(`${baseline.slice(0, 7)}..${candidate.slice(0, 7)}, comparison ${count}`);
    return comparePast(baseline, candidate, more);
  };

  const whole = await compare(0, last, { causes: 0 });
  if (whole.benchmarks.every((it) => failureOf(it) !== null)) {
    throw new CannotCompare(`The good and the bad commit cannot be compared. ${reasonIn(whole)}`);
  }
  const target = targetIn(whole);
  const found = { commits, whole, target, steps: [], stretches: [], explained: false, skipped: [] };
  if (!target) return { ...found, comparisons };

  const scale = scaleOf(target, whole);
  const slower = whole.benchmarks.filter(({ regressed, noticed }) => regressed.length + noticed.length > 0);
  const steps: Step[] = [];
  const skipped: Bisection["skipped"] = [];
  const { rest, explained } = await findSteps({
    last,
    total: scale.levelIn(whole) ?? 0,
    noise: scale.isCount ? 0 : Math.log(NOTICE),
    // The baseline is always the good commit, so it is built once, and errors do not add up from one step to the next.
    async levelAt(position, between) {
      // With the limit halfway, the engine measures just long enough to tell on which side the commit is.
      const limit = scale.isTiming ? Math.max(NOTICE, Math.exp(between)) : ANY_TIME;
      const filter = matchingExactly([target.benchmark]);
      const result = await compare(0, position, { filter, limit, notice: limit, causes: 0 });
      const [level, commit] = [scale.levelIn(result), commits[position - 1]];
      if (level === undefined && commit) skipped.push({ commit, reason: reasonIn(result) });
      return level;
    },
    async confirm({ from, to, growth }) {
      const result = await compare(from, to, {
        filter: matchingExactly(slower.map(({ name }) => name)),
        notice: NOTICE,
      });
      const [level = 0, benchmark] = [scale.levelIn(result), benchmarkIn(result, target)];
      // A count is exact. It need not be past its tolerance in a step that is only a part of the whole.
      if (!benchmark || !(grew(benchmark, target.measure) || (scale.isCount && level > growth / 2))) return undefined;
      const ratio = growthsOf(benchmark).get(target.measure)?.ratio ?? 1;
      steps.push({ commits: commits.slice(from, to), ratio, result });
      return level;
    },
  });
  const stretches = rest.map((gap) => ({ commits: commits.slice(gap.from, gap.to), ratio: scale.ratioOf(gap) }));
  steps.sort((one, other) => other.ratio - one.ratio || 0);
  return { ...found, steps, stretches, explained, skipped, comparisons };
}

/** A good commit on a side branch is replaced by the newest commit of the bad one's own line that it descends from. */
async function commitsBetween(ends: { good: string; bad: string }, git: Git): Promise<Commit[]> {
  const [good, bad] = [await namedCommit(git, ends.good, "--good"), await namedCommit(git, ends.bad, "--bad")];
  const commits = (await firstParents(git, `${good}..${bad}`)).reverse();
  if (commits[0]?.parents.length) return commits;
  const reason =
    commits.length > 0 ? "have no commit in common" : "have no commits between them. --good must be the older";
  throw new CannotCompare(`${ends.good} and ${ends.bad} ${reason}.${await shallowAdvice(git)}`);
}

/** The worst finding. A regression comes before what was only noticed, and then a timing before a count. */
function targetIn({ benchmarks }: Result): Target | null {
  const findings = benchmarks.flatMap((it) =>
    [...independentRegressions(it), ...it.noticed].map((measure) => ({
      target: { benchmark: it.name, measure },
      rank: (it.regressed.includes(measure) ? 2 : 0) + (it.timed[measure] ? 1 : 0),
      ratio: growthsOf(it).get(measure)?.ratio ?? 1,
    })),
  );
  return findings.sort((one, other) => other.rank - one.rank || other.ratio - one.ratio || 0)[0]?.target ?? null;
}

/** A scale on which growth adds up. For a count it is the difference, and otherwise the logarithm of the ratio. */
function scaleOf(
  target: Target,
  whole: Result,
): { isTiming: boolean; isCount: boolean; levelIn(result: Result): number | undefined; ratioOf(gap: Gap): number } {
  const { timed, counted } = benchmarkIn(whole, target) ?? {};
  const count = counted?.[target.measure];
  return {
    isTiming: timed?.[target.measure] !== undefined,
    isCount: count !== undefined,
    levelIn(result) {
      const benchmark = benchmarkIn(result, target);
      // Some measures, such as `cpu_with_gc`, are reported only if they grew.
      const { ratio = 1, extra = null } = (benchmark && growthsOf(benchmark).get(target.measure)) ?? {};
      return benchmark && (extra ?? Math.log(ratio));
    },
    ratioOf: ({ growth, level }) => (count ? 1 + growth / (count.baseline / count.n + level) : Math.exp(growth)),
  };
}

/** Undefined unless it has figures. */
function benchmarkIn({ benchmarks }: Result, target: Target): BenchmarkResult | undefined {
  return benchmarks.find((it) => it.name === target.benchmark && failureOf(it) === null);
}

function reasonIn({ message, benchmarks }: Result): string {
  return message ?? benchmarks.map(failureOf).find(Boolean) ?? "No benchmark ran on both sides.";
}
