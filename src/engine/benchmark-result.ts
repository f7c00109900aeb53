import type { BenchmarkResult, Counted, Timed } from "../result/result.ts";
import { bySide, SIDES } from "../sides.ts";
import type { Check, Evidence } from "../stats/check.ts";
import { median, spreadOf } from "../stats/spread.ts";
import type { Contest } from "./contest.ts";
import type { Definition } from "./definition.ts";
import type { Ledger, Line } from "./ledger.ts";
import type { Count, Timing } from "./measures.ts";
import type { Observation } from "./observation.ts";

const NEVER_MEASURED =
  "The time limit was reached before this was measured. Raise --time-limit, or split the run with --shard.";

/** What a run reports of one benchmark, as things stand. */
export function benchmarkResult(contest: Contest): BenchmarkResult {
  const { benchmark, ledger, sizing } = contest;
  const ending = contest.ending ?? (contest.rounds === 0 ? { state: "error", reason: NEVER_MEASURED } : undefined);
  const result = {
    ...unmeasured(benchmark, ending?.state === "error" ? ending.reason : null),
    seconds: contest.seconds,
  };
  if (ending || !sizing) return ending?.state === "skipped" ? { ...result, skipped: ending.reason } : result;

  const wandering = wanderingTimings(ledger);
  for (const line of [...ledger.lines.values(), ...(contest.peakLedger?.lines.values() ?? [])]) {
    const { measure } = line;
    const check = telling(line, ledger);
    const slower = check.regressed || wandering.includes(measure.name);
    if (measure.name === "cpu_with_gc" && !check.aboveLimit) continue;
    if (slower) result.regressed.push(measure.name);
    if (measure.name === "peak_memory") result.memory = middle(check.evidence)?.values ?? null;
    else if (measure.kind === "counted") result.counted[measure.name] = counted(measure, check.evidence);
    else {
      const verdict = slower ? "slower" : contest.doubt ? "unsettled" : check.evidence.verdict;
      result.timed[measure.name] = { ...timed(measure, check.evidence), verdict, rare: check === line.rare };
    }
    const details = (measure.kind === "counted" ? middle(check.evidence) : check.evidence.observations.at(-1))?.details;
    if (details && SIDES.some((side) => details[side] !== null)) result.details[measure.name] = details;
    result.confirmations.push(...confirmations(line));
  }
  result.notes.push(...contest.notes);
  if (contest.coldRounds > contest.rounds / 2) result.notes.push("The JIT had not compiled it yet. Raise --warm.");
  if (contest.doubt) result.notes.push(contest.doubt);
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

/** Totals speak for a measure where they show, or still suggest, a cost that the usual rounds do not. */
function telling({ usual, rare }: Line, ledger: Ledger): Check<Observation> {
  if (!rare || usual.regressed) return usual;
  return rare.regressed || (rare.aboveLimit && ledger.active.includes(rare)) ? rare : usual;
}

/** The timings that took turns at being slower, where that is all that can be said against a benchmark. */
function wanderingTimings({ anyTiming, confirming = [] }: Ledger): string[] {
  const { observations } = anyTiming.evidence;
  const alone = confirming.every((check) => check.regressed === (check === anyTiming));
  const everyRound = anyTiming.regressed && alone && observations.every(({ ratio }) => ratio > 1);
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
    notice: null,
    across: measure.across,
    across_limit: null,
    ...bySide((side) => statistics[side].median),
    unit: measure.unit,
    statistics,
  };
}

function counted({ tolerance, allowance, limit, unit, plural }: Count, evidence: Evidence<Observation>): Counted {
  const { values = { baseline: 0, candidate: 0 }, n = 1 } = middle(evidence) ?? {};
  return { ...values, n, tolerance, allowance, limit, notice: null, fails: true, unit, plural };
}

/** The round whose excess is the median one, so that counts and their details are those of one real round. */
function middle({ observations }: Evidence<Observation>): Observation | undefined {
  const ratio = median(observations.map((observation) => observation.ratio));
  const atMedian = observations.filter((observation) => observation.ratio >= ratio);
  return atMedian.sort((a, b) => a.ratio - b.ratio)[0];
}

function confirmations({ measure, usual, rare }: Line): BenchmarkResult["confirmations"] {
  return [usual.confirmation, rare?.confirmation].flatMap((evidence) => {
    if (!evidence) return [];
    const { verdict, median, interval, observations } = evidence;
    return { measure: measure.name, verdict, median, interval, pairs: observations.length };
  });
}
