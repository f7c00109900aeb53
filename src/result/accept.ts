import { clip } from "../text/plain.ts";
import { amount, change } from "../text/units.ts";
import type { Acceptance, Cap, Subject } from "./acceptance.ts";
import { compileGlob, globFor } from "./glob.ts";
import { type Growth, growthsOf, independentRegressions, measuresToAccept, timingGrowth } from "./growth.ts";
import type { Across, BenchmarkResult, Result } from "./result.ts";
import { statusOf } from "./status.ts";

/** A `Duel-Accept` line, matched against the benchmarks of one run. */
interface Rule extends Subject {
  line: string;
  names: RegExp;
  cap: Cap | null;
}

const EVERYTHING = ruleOf("", { glob: "*", measure: null }, null);

/** A little slack, so that a growth of exactly the cap is not refused because of floating-point rounding. */
const EPSILON = 1e-9;

/**
 * Marks the regressions that are intended, and works out the status again. The candidate's errors cannot be accepted.
 * @param all Whether the label was given. It accepts every regression, and a baseline that cannot be prepared.
 */
export function accept(result: Result, { all, lines }: { all: boolean; lines: Acceptance[] }): Result {
  const { rules, mistakes, unmatched } = rulesOf(all ? [] : lines, result);
  if (all) rules.push(EVERYTHING);
  const benchmarks = result.benchmarks.map((benchmark) => acceptBenchmark(benchmark, rules));
  const across = Object.fromEntries(
    Object.entries(result.across).map(([measure, found]) => [measure, acceptAcross(measure, found, rules)]),
  );
  const judged = result.status === "failed" || (all && result.status === "error" && result.unprepared === "baseline");
  const status = judged ? statusOf({ benchmarks, across }) : result.status;
  // A line that matches nothing may be meant for another job or shard, so it is named only where it might have helped.
  const warnings = [...result.warnings, ...mistakes, ...(status === "failed" && !result.shard ? unmatched : [])];
  return { ...result, status, benchmarks, across, warnings: [...new Set(warnings)] };
}

function rulesOf(
  lines: Acceptance[],
  { benchmarks }: Result,
): { rules: Rule[]; mistakes: string[]; unmatched: string[] } {
  const names = benchmarks.map(({ name }) => name);
  const measures = [...new Set(benchmarks.flatMap((benchmark) => [...growthsOf(benchmark).keys()]))];
  const applies = (rule: Rule): boolean =>
    measures.some((measure) => concerns(rule, measure)) && names.some((name) => rule.names.test(name));
  const found: ReturnType<typeof rulesOf> = { rules: [], mistakes: [], unmatched: [] };
  for (const acceptance of lines) {
    const ignored = (reason: string): string => `${quote(acceptance.line)} accepts nothing: ${reason}.`;
    if ("mistake" in acceptance) {
      found.mistakes.push(ignored(acceptance.mistake));
      continue;
    }
    const { line, readings, cap } = acceptance;
    const [rule, rival] = readings.map((subject) => ruleOf(line, subject, cap)).filter(applies);
    if (!rule) found.unmatched.push(ignored("no benchmark of this run has that name and measure"));
    else if (rival && !cap && names.includes(rival.glob)) {
      found.mistakes.push(ignored("it can be read in two ways, so put the name in double quotes"));
    } else found.rules.push(rule);
  }
  return found;
}

function ruleOf(line: string, subject: Subject, cap: Cap | null): Rule {
  return { ...subject, line, names: compileGlob(subject.glob), cap };
}

function concerns(rule: Rule, measure: string): boolean {
  return rule.measure === null || rule.measure.toLowerCase() === globFor(measure).toLowerCase();
}

function acceptBenchmark(benchmark: BenchmarkResult, rules: Rule[]): BenchmarkResult {
  if (benchmark.passed || benchmark.error !== null || benchmark.regressed.length === 0) return benchmark;
  const named = rules.filter(({ names }) => names.test(benchmark.name));
  const [first] = named;
  if (!first) return benchmark;
  const growths = growthsOf(benchmark);
  const isCovered = (measure: string): boolean => named.some((rule) => covers(rule, measure, growths.get(measure)));
  // A line for `cpu` covers the timings that follow it, also on a run in which `cpu` itself is only noticed.
  const regressed = [...measuresToAccept(benchmark), ...benchmark.noticed.filter(isCovered)];
  const left = independentRegressions({ ...benchmark, regressed }).filter((measure) => !isCovered(measure));
  if (left.length === 0) return { ...benchmark, passed: true, accepted: true };
  const notes = left.map((measure) => {
    const { line } = named.find((rule) => concerns(rule, measure)) ?? first;
    return `${quote(line)} does not cover ${quote(measure)}${sizeOf(growths.get(measure))}.`;
  });
  return { ...benchmark, notes: [...new Set([...benchmark.notes, ...notes])] };
}

function acceptAcross(measure: string, across: Across, rules: Rule[]): Across {
  const covered = rules.some((rule) => rule.glob === "*" && covers(rule, measure, timingGrowth(across)));
  return across.verdict === "slower" && covered ? { ...across, accepted: true } : across;
}

function covers(rule: Rule, measure: string, growth: Growth | undefined): boolean {
  if (!concerns(rule, measure)) return false;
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
