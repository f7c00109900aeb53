import type { BenchmarkResult, Counted, Timed } from "../result/result.ts";
import { bySide, SIDES } from "../sides.ts";
import type { Series } from "../stats/check.ts";
import { median, spreadOf } from "../stats/spread.ts";
import type { BenchmarkRun } from "./benchmark-run.ts";
import { dropRepeatedCounts } from "./empty-cache.ts";
import { worstStatement } from "./lost-index.ts";
import { type MeasureEvidence, seriesOf } from "./measure-evidence.ts";
import type { Count, Measure, Timing } from "./measures.ts";
import { type Observation, ratioToAllowed } from "./observation.ts";

const NEVER_MEASURED =
  "The time limit was reached before this was measured. Raise --time-limit, or split the run with --shard.";
const EXCUSED = "It makes more objects, but got faster with garbage collection included, so that does not fail it.";
const ONE_STATEMENT = "One statement does many times the work that it did, as when it has lost an index.";
const WANDERING = "Some timing was slower in every round, though not always the same one.";

/** What a run reports of one benchmark, as things stand. */
export function benchmarkResult(run: BenchmarkRun): BenchmarkResult {
  const { benchmark, evidence, remarks, ending } = run;
  const error = ending ? (ending.state === "error" ? ending.reason : null) : run.rounds === 0 ? NEVER_MEASURED : null;
  const result = { ...unmeasured(benchmark, error), seconds: run.seconds };
  if (ending?.state === "skipped") return { ...result, skipped: ending.reason };
  if (ending?.state === "broken") return { ...result, broken: ending.reason };
  if (error !== null) return result;

  for (const measured of evidence.byMeasure) addMeasure(result, measured, run);
  dropRepeatedCounts(result);
  result.first_call = evidence.firstCalls.noticed;
  if (result.first_call) result.noticed.push("first_call");
  result.notes.push(...remarks.sentences, ...(evidence.wandering.length > 0 ? [WANDERING] : []));
  return {
    ...result,
    notes: [...new Set(result.notes)],
    passed: result.regressed.length === 0,
    n: run.taker.sizing?.n ?? 1,
    calls: remarks.calls,
    response: run.taker.response,
    collector_held: run.taker.sizing?.collector === "held",
  };
}

/** Joins what a benchmark's rounds on a fresh heap showed to the rest of its result. */
export function withPeakMemory(main: BenchmarkResult, peak: BenchmarkResult): BenchmarkResult {
  const seconds = main.seconds + peak.seconds;
  const noting = (note: string): BenchmarkResult => ({ ...main, seconds, notes: [...main.notes, note] });
  if ((main.error ?? main.broken ?? main.skipped) !== null) return { ...main, seconds };
  if (peak.error === NEVER_MEASURED || (peak.error !== null && !main.passed)) {
    return noting(
      peak.error === NEVER_MEASURED
        ? "The time limit was reached before its peak memory was judged."
        : `Its peak memory was not judged: ${peak.error}`,
    );
  }
  if (peak.error !== null) return { ...peak, seconds };
  const failure = peak.broken ?? peak.skipped;
  if (peak.memory === null) return noting(`Its peak memory was not judged: ${failure ?? "that needs Linux's /proc."}`);
  return {
    ...main,
    seconds,
    passed: main.passed && peak.passed,
    regressed: [...main.regressed, ...peak.regressed],
    noticed: [...main.noticed, ...peak.noticed],
    memory: peak.memory,
    notes: [...new Set([...main.notes, ...peak.notes])],
    confirmations: [...main.confirmations, ...peak.confirmations],
  };
}

/** A result with no numbers in it. */
export function unmeasured(
  { name, file, line, kind }: Pick<BenchmarkResult, "name" | "file" | "line" | "kind">,
  error: string | null,
): BenchmarkResult {
  return {
    ...{ name, file, line, kind, passed: error === null, regressed: [], accepted: false, n: 0, seconds: 0, calls: 0 },
    ...{ collector_held: false, timed: {}, counted: {}, memory: null, details: {}, causes: [], confirmations: [] },
    ...{ noticed: [], first_call: null, notes: [], skipped: null, dropped: false, broken: null, error },
    ...{ reached: null, response: null },
  };
}

function addMeasure(result: BenchmarkResult, measured: MeasureEvidence, { evidence, remarks }: BenchmarkRun): void {
  const { measure, shown } = measured;
  // Samples with the collector running are too rough to be worth a row unless they found something.
  if (measure.source === "collected" && !shown.limit.aboveLimit) return;
  const series = seriesOf(shown);
  const slower = evidence.fails(measured) || evidence.wandering.includes(measure.name);
  if (slower) result.regressed.push(measure.name);
  else if (measured.exceeded ?? measured.noticed) result.noticed.push(measure.name);
  if (evidence.excuses(measured)) result.notes.push(EXCUSED);
  if (slower && failsForOneStatement(measured)) result.notes.push(ONE_STATEMENT);

  const rounds = slower || result.noticed.includes(measure.name) ? ratiosOf(measure, series) : {};
  if (measure.kind === "ratio") {
    const verdict = slower ? "slower" : remarks.doubt ? "unsettled" : series.verdict;
    result.timed[measure.name] = { ...timed(measure, series), verdict, rare: measured.showsRareCost, ...rounds };
  } else if (measure.memory) result.memory = middle(series)?.values ?? null;
  else result.counted[measure.name] = { ...counted(measure, series), ...rounds };
  const details = (measure.kind === "counted" ? middle(series) : series.observations.at(-1))?.details;
  if (details && SIDES.some((side) => details[side] !== null)) result.details[measure.name] = details;
  result.confirmations.push(...confirmations(measured));
}

/** A count's observations hold its ratio to what is allowed. If the baseline counted nothing, it has no other. */
function ratiosOf({ kind }: Measure, { observations }: Series<Observation>): Pick<Timed, "ratios"> {
  const ratios = observations.map(({ ratio, values }) =>
    kind === "ratio" ? ratio : values.candidate / values.baseline,
  );
  return ratios.every(Number.isFinite) ? { ratios } : {};
}

function failsForOneStatement({ measure, shown }: MeasureEvidence): boolean {
  const round = middle(seriesOf(shown));
  if (measure.kind !== "counted" || !round) return false;
  return worstStatement(measure, round) > 1 && ratioToAllowed(measure, measure.limit, round) <= 1;
}

function timed(measure: Timing, series: Series<Observation>): Omit<Timed, "verdict" | "rare"> {
  const { observations, interval } = series;
  const statistics = bySide((side) =>
    spreadOf(observations.map(({ values, n }) => (values[side] * measure.scale) / n)),
  );
  return {
    median: series.median,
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

function counted(measure: Count, series: Series<Observation>): Counted {
  const { tolerance, allowance, limit, notice, fails, unit, plural } = measure;
  const { values = { baseline: 0, candidate: 0 }, n = 1 } = middle(series) ?? {};
  return { ...values, n, tolerance, allowance, limit, notice, fails, unit, plural };
}

/** The round whose excess is the median one, so that counts and their details are those of one real round. */
function middle({ observations }: Series<Observation>): Observation | undefined {
  const ratio = median(observations.map((observation) => observation.ratio));
  const atMedian = observations.filter((observation) => observation.ratio >= ratio);
  return atMedian.sort((a, b) => a.ratio - b.ratio)[0];
}

function confirmations({ measure, all }: MeasureEvidence): BenchmarkResult["confirmations"] {
  return all.flatMap(({ limit: { confirmation } }) => {
    if (!confirmation) return [];
    const { verdict, median, interval, observations } = confirmation;
    return { measure: measure.name, verdict, median, interval, pairs: observations.length };
  });
}
