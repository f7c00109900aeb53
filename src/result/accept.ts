import { clip } from "../report/plain.ts";
import { amount, change } from "../report/units.ts";
import type { Acceptance, Cap } from "./acceptance.ts";
import { compileGlob } from "./glob.ts";
import { type Growth, growthsOf, independentRegressions, timingGrowth } from "./growth.ts";
import type { Across, BenchmarkResult, Result } from "./result.ts";
import { statusOf } from "./status.ts";

/** A line, as it applies to one run. */
interface Rule {
  line: string;
  names: RegExp;
  /** Whether its name is `*`, which is what it takes to accept a slowdown across the board. */
  everything: boolean;
  measure: RegExp | null;
  cap: Cap | null;
}

/** So that a growth of exactly the cap is not refused for the way that floating point rounds it. */
const EPSILON = 1e-9;

/**
 * Marks the regressions that are meant, and works out the status again. An error of the candidate's stays.
 * @param all The label: every regression, and a baseline that cannot be prepared.
 */
export function accept(result: Result, { all, lines }: { all: boolean; lines: Acceptance[] }): Result {
  if (all && result.status === "error" && result.unprepared === "baseline") {
    return { ...result, status: "nothing_to_compare" };
  }
  if (result.status !== "failed") return result;
  const { rules, warnings } = all ? { rules: [EVERYTHING], warnings: [] } : rulesOf(lines, result);
  const benchmarks = result.benchmarks.map((benchmark) => acceptBenchmark(benchmark, rules));
  const across = Object.fromEntries(
    Object.entries(result.across).map(([measure, found]) => [measure, acceptAcross(measure, found, rules)]),
  );
  const status = statusOf({ benchmarks, across });
  return { ...result, status, benchmarks, across, warnings: [...new Set([...result.warnings, ...warnings])] };
}

const EVERYTHING: Rule = { line: "", names: compileGlob("*"), everything: true, measure: null, cap: null };

function rulesOf(lines: Acceptance[], { benchmarks, shard }: Result): { rules: Rule[]; warnings: string[] } {
  const names = benchmarks.map(({ name }) => name);
  const measures = [...new Set(benchmarks.flatMap((benchmark) => [...growthsOf(benchmark).keys()]))];
  const applies = (rule: Rule): boolean =>
    measures.some((measure) => rule.measure?.test(measure) ?? true) && names.some((name) => rule.names.test(name));
  const rules: Rule[] = [];
  const warnings: string[] = [];
  for (const acceptance of lines) {
    const ignore = (reason: string): number => warnings.push(`${quote(acceptance.line)} accepts nothing: ${reason}.`);
    if ("mistake" in acceptance) {
      ignore(acceptance.mistake);
      continue;
    }
    const [rule, rival] = readingsOf(acceptance).filter(applies);
    if (rival && !acceptance.cap && !rival.names.source.includes("."))
      ignore("it can be read in two ways, so put the name in double quotes");
    else if (rule) rules.push(rule);
    // The benchmark may be another shard's.
    else if (!shard) ignore("no benchmark of this run has that name and measure");
  }
  return { rules, warnings };
}

function readingsOf({ line, readings, cap }: Exclude<Acceptance, { mistake: string }>): Rule[] {
  return readings.map(({ glob, measure }) => ({
    line,
    names: compileGlob(glob),
    everything: /^\*+$/.test(glob),
    measure: measure === null ? null : new RegExp(compileGlob(measure), "isu"),
    cap,
  }));
}

function acceptBenchmark(benchmark: BenchmarkResult, rules: Rule[]): BenchmarkResult {
  if (benchmark.passed || benchmark.error !== null || benchmark.regressed.length === 0) return benchmark;
  const named = rules.filter(({ names }) => names.test(benchmark.name));
  const [first] = named;
  if (!first) return benchmark;
  const growths = growthsOf(benchmark);
  const left = independentRegressions(benchmark).filter(
    (measure) => !named.some((rule) => covers(rule, measure, growths.get(measure))),
  );
  if (left.length === 0) return { ...benchmark, passed: true, accepted: true };
  const notes = left.map((measure) => {
    const { line } = named.find((rule) => rule.measure?.test(measure)) ?? first;
    return `${quote(line)} does not cover ${quote(measure)}${sizeOf(growths.get(measure))}.`;
  });
  return { ...benchmark, notes: [...new Set([...benchmark.notes, ...notes])] };
}

function acceptAcross(measure: string, across: Across, rules: Rule[]): Across {
  const covered = rules.some((rule) => rule.everything && covers(rule, measure, timingGrowth(across)));
  return across.verdict === "slower" && covered ? { ...across, accepted: true } : across;
}

function covers(rule: Rule, measure: string, growth: Growth | undefined): boolean {
  if (rule.measure && !rule.measure.test(measure)) return false;
  if (!rule.cap) return true;
  if (!growth) return false;
  if ("ratio" in rule.cap) return growth.ratio <= rule.cap.ratio + EPSILON;
  return growth.extra !== null && growth.extra <= rule.cap.extra + EPSILON;
}

function sizeOf(growth: Growth | undefined): string {
  if (growth?.extra != null) return ` at +${amount(growth.extra)}`;
  return growth && Number.isFinite(growth.ratio) ? ` at ${change(growth.ratio)}` : "";
}

function quote(text: string): string {
  return `\`${clip(text.replaceAll("`", ""), 200)}\``;
}
