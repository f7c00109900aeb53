import type { BenchmarkResult, Counted, Timed } from "../result/result.ts";
import { bySide, SIDES } from "../sides.ts";
import type { Evidence } from "../stats/check.ts";
import { median, spreadOf } from "../stats/spread.ts";
import { counting } from "../text/units.ts";
import type { Contest } from "./contest.ts";
import type { Definition } from "./definition.ts";
import type { Ledger } from "./ledger.ts";
import type { Checks, Line } from "./line.ts";
import { FEWEST_LONG_CALLS } from "./long-round.ts";
import type { Count, Timing } from "./measures.ts";
import type { Observation } from "./observation.ts";

const NEVER_MEASURED =
  "The time limit was reached before this was measured. Raise --time-limit, or split the run with --shard.";

const EXCUSED = "It makes more objects, but got faster with garbage collection included, so that does not fail it.";

/** What a run reports of one benchmark, as things stand. */
export function benchmarkResult(contest: Contest): BenchmarkResult {
  const { benchmark, ledger, sizing } = contest;
  const ending = contest.ending ?? (contest.rounds === 0 ? { state: "error", reason: NEVER_MEASURED } : undefined);
  const result = {
    ...unmeasured(benchmark, ending?.state === "error" ? ending.reason : null),
    seconds: contest.seconds,
  };
  if (ending?.state === "skipped") return { ...result, skipped: ending.reason };
  if (ending?.state === "broken") return { ...result, broken: ending.reason };
  if (ending || !sizing) return result;

  const wandering = wanderingTimings(ledger);
  for (const line of [...ledger.lines.values(), ...(contest.peakLedger?.lines.values() ?? [])]) {
    const { measure } = line;
    const view = telling(line);
    const evidence = evidenceOf(view);
    const slower = ledger.fails(line) || wandering.includes(measure.name);
    if (measure.name === "cpu_with_gc" && !view.limit.aboveLimit) continue;
    if (slower) result.regressed.push(measure.name);
    else if (line.exceeded ?? line.noticed) result.noticed.push(measure.name);
    if (ledger.excuses(line)) result.notes.push(EXCUSED);
    if (measure.name === "peak_memory") result.memory = middle(evidence)?.values ?? null;
    else if (measure.kind === "counted") result.counted[measure.name] = counted(measure, evidence);
    else {
      const verdict = slower ? "slower" : contest.doubt ? "unsettled" : evidence.verdict;
      result.timed[measure.name] = { ...timed(measure, evidence), verdict, rare: view === line.rare };
    }
    const details = (measure.kind === "counted" ? middle(evidence) : evidence.observations.at(-1))?.details;
    if (details && SIDES.some((side) => details[side] !== null)) result.details[measure.name] = details;
    result.confirmations.push(...confirmations(line));
  }
  result.first_call = contest.firstCalls.noticed;
  if (result.first_call) result.noticed.push("first_call");
  result.notes.push(...contest.notes, ...caveatsOf(contest));
  if (wandering.length > 0) result.notes.push("Some timing was slower in every round, though not always the same one.");
  return {
    ...result,
    passed: result.regressed.length === 0,
    n: sizing.n,
    calls: contest.calls,
    collector_held: sizing.collector === "held",
    causes: contest.causes,
  };
}

function caveatsOf({ benchmark, coldRounds, rounds, doubt, calls }: Contest): string[] {
  const few = `Its calls are long, so only ${counting(calls, "consecutive call")} could be covered. A rarer cost would not be seen.`;
  return [
    coldRounds > rounds / 2 ? "The JIT had not compiled it yet. Raise --warm." : [],
    benchmark.kind === "ruby" && calls < FEWEST_LONG_CALLS ? few : [],
    doubt ?? [],
  ].flat();
}

/** A result with no numbers in it. */
export function unmeasured(
  { name, file, line, kind }: Pick<Definition, "name" | "file" | "line" | "kind">,
  error: string | null,
): BenchmarkResult {
  return {
    ...{ name, file, line, kind, passed: error === null, regressed: [], accepted: false, n: 0, seconds: 0, calls: 0 },
    ...{ collector_held: false, timed: {}, counted: {}, memory: null, details: {}, causes: [], confirmations: [] },
    ...{ noticed: [], first_call: null, notes: [], skipped: null, dropped: false, broken: null, error },
  };
}

/** The totals of long rounds are shown where they show, or still suggest, a cost that the usual rounds do not. */
function telling(line: Line): Checks {
  const { usual, rare, exceeded, noticed, views } = line;
  const suggestive =
    rare && views.includes(rare) && rare.limit.aboveLimit && !line.resting.includes(rare.limit) ? rare : undefined;
  return exceeded ?? suggestive ?? noticed ?? usual;
}

/** Both checks see the same rounds, and the one for `notice` may have gone on for longer. */
function evidenceOf({ limit, notice }: Checks): Evidence<Observation> {
  const isLonger = notice?.regressed && limit.evidence.verdict === "same" && notice.length > limit.length;
  return isLonger ? { ...notice.evidence, verdict: "same" } : limit.evidence;
}

/** The timings that took turns at being slower, where that is all that can be said against a benchmark. */
function wanderingTimings({ anyTiming, regressed }: Ledger): string[] {
  const { observations } = anyTiming.evidence;
  const everyRound = anyTiming.regressed && !regressed && observations.every(({ ratio }) => ratio > 1);
  return everyRound ? [...new Set(observations.map(({ name }) => name))] : [];
}

function timed(measure: Timing, evidence: Evidence<Observation>): Omit<Timed, "verdict" | "rare"> {
  const { observations, interval } = evidence;
  const statistics = bySide((side) =>
    spreadOf(observations.map(({ values, n }) => (values[side] * measure.scale) / n)),
  );
  return {
    median: evidence.median,
    interval,
    pairs: observations.length,
    limit: measure.limit,
    notice: measure.notice,
    across: measure.across,
    across_limit: measure.acrossLimit,
    ...bySide((side) => statistics[side].median),
    unit: measure.unit,
    statistics,
  };
}

function counted(measure: Count, evidence: Evidence<Observation>): Counted {
  const { tolerance, allowance, limit, notice, fails, unit, plural } = measure;
  const { values = { baseline: 0, candidate: 0 }, n = 1 } = middle(evidence) ?? {};
  return { ...values, n, tolerance, allowance, limit, notice, fails, unit, plural };
}

/** The round whose excess is the median one, so that counts and their details are those of one real round. */
function middle({ observations }: Evidence<Observation>): Observation | undefined {
  const ratio = median(observations.map((observation) => observation.ratio));
  const atMedian = observations.filter((observation) => observation.ratio >= ratio);
  return atMedian.sort((a, b) => a.ratio - b.ratio)[0];
}

function confirmations({ measure, all }: Line): BenchmarkResult["confirmations"] {
  return all.flatMap(({ limit: { confirmation: evidence } }) => {
    if (!evidence) return [];
    const { verdict, median, interval, observations } = evidence;
    return { measure: measure.name, verdict, median, interval, pairs: observations.length };
  });
}
