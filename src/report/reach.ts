import { methodsAt } from "../result/reach.ts";
import type { BenchmarkResult, Reach, Result } from "../result/result.ts";
import { LANGUAGES } from "../settings/languages.ts";
import { oneLine } from "../text/plain.ts";
import { amount, counting, listed } from "../text/units.ts";
import { anythingGrew } from "./findings.ts";
import { failureOf } from "./groups.ts";
import { type FileLocation, placeText } from "./links.ts";

// What a report says about how much of the change the benchmarks ran.

/** The most ranges, files or benchmarks that one sentence names. */
export const MOST_NAMED = 5;

/** Escapes a name for where it is shown. With a place, it may also link the name to it. */
export type Show = (name: string, place?: FileLocation) => string;

type Range = Reach["missed"][number];

/** What keeps a result's `reach` from being the whole truth. */
interface Unknowns {
  /** Changed files whose lines cannot be followed. */
  files: string[];
  /** Benchmarks that were measured, and may have run lines unseen. */
  benchmarks: BenchmarkResult[];
}

/** Undefined if the result has nothing to say of reach: it measured nothing, or is from a Duel that did not trace. */
function unknownsOf({ status, benchmarks, reach, changed_files }: Result): Unknowns | undefined {
  const measured = benchmarks.filter((benchmark) => failureOf(benchmark) === null);
  if (status === "error" || measured.length === 0 || (changed_files === undefined && !reach)) return undefined;
  const isAllRun = reach?.missed.length === 0 && measured.some(({ reached }) => reached);
  return {
    files: (changed_files ?? []).flatMap(({ file, traced }) => (traced ? [] : file)),
    benchmarks: isAllRun ? [] : measured.filter(({ reached }) => reached === null),
  };
}

/** The benchmarks that ran a changed line but have no figures, such as a new or a broken one. Their lines are counted. */
function uncomparedIn({ benchmarks }: Result): string[] {
  return [...new Set(benchmarks.flatMap((it) => (failureOf(it) !== null && it.reached ? it.name : [])))];
}

/** Whether a compared benchmark ran a changed line. Null if that cannot be known, or the change has no line to run. */
export function wasReached(result: Result): boolean | null {
  const unknowns = unknownsOf(result);
  if (!unknowns || !result.reach?.changed) return null;
  if (result.benchmarks.some((it) => failureOf(it) === null && it.reached)) return true;
  return unknowns.files.length + unknowns.benchmarks.length > 0 ? null : false;
}

/**
 * What the verdict's line adds if no changed line was measured, such as `they ran no changed line`. A failure gets
 * nothing, because there it would suggest that the change is not to blame.
 */
export function unreachedClause(result: Result): string | undefined {
  if (result.status === "failed" || wasReached(result) !== false) return undefined;
  const subject = result.reach?.ran ? "those compared" : result.benchmarks.length > 1 ? "they" : "it";
  return `${subject} ran no changed line`;
}

/**
 * `The benchmarks ran 9 of 14 changed lines.`, then what they did not run, then what cannot be known.
 * @param showBenchmark Shows a benchmark's name, if `show` would not set it apart from the sentence.
 */
export function reachSentences(result: Result, show: Show, showBenchmark: Show = show): string[] {
  const unknowns = unknownsOf(result);
  if (!unknowns) return [];
  return [...knownSentences(result, unknowns, show, showBenchmark), ...unknownSentences(unknowns, show, showBenchmark)];
}

/** The sentences as plain text. Benchmarks' names are quoted, because they are often ordinary words. */
export function plainReachSentences(result: Result): string[] {
  return reachSentences(result, oneLine, (name) => `"${oneLine(name)}"`);
}

const FROM_A_DISTANCE =
  "The change acts from a distance, as a constant, a data file or a dependency does: no compared benchmark ran a changed line.";

function knownSentences(result: Result, { files, benchmarks }: Unknowns, show: Show, showBenchmark: Show): string[] {
  const { reach, shard } = result;
  if (!reach) return [];
  const isExact = benchmarks.length === 0;
  if (reach.changed === 0) {
    if (!isExact) return [];
    if (files.length === 0 && anythingGrew(result)) return [FROM_A_DISTANCE];
    const uncounted = "Comments, dependencies, constants and other code that runs only while loading do not count.";
    return ["The change has no line for a benchmark to run.", uncounted];
  }
  const subject = shard ? "This shard's benchmarks" : "The benchmarks";
  const lines = `${counting(reach.changed, "changed line")}${files.length > 0 ? " that Duel can trace" : ""}`;
  const count = `${subject} ${isExact ? "ran" : "were seen to run"} ${amount(reach.ran)} of ${lines}.`;
  const uncompared = someOf(uncomparedIn(result), showBenchmark);
  const were = uncompared.length > 1 ? "were" : "was";
  return [
    wasReached(result) === false && anythingGrew(result) && FROM_A_DISTANCE,
    count,
    uncompared.length > 0 && `That includes the lines run by ${listed(uncompared)}, which ${were} not compared.`,
    reach.missed.length > 0 && `${isExact ? "Not run" : "Not seen to run"}: ${longestOf(reach, result, show)}.`,
  ].filter((sentence) => sentence !== false);
}

/** The longest missed ranges, in their order. */
function longestOf(reach: Reach, result: Result, show: Show): string {
  const longest = new Set(
    reach.missed.toSorted((one, other) => other.to - other.from - (one.to - one.from)).slice(0, MOST_NAMED),
  );
  const named = rangeTexts(
    result,
    reach.missed.filter((range) => longest.has(range)),
    show,
  );
  const left = reach.missed.length - named.length;
  return listed(left > 0 ? [...named, counting(left, "more place")] : named);
}

function unknownSentences({ files, benchmarks }: Unknowns, show: Show, showBenchmark: Show): string[] {
  const ofKind = (wanted: BenchmarkResult["kind"]): string[] =>
    benchmarks.flatMap(({ kind, name }) => (kind === wanted ? name : []));
  const runners = [
    ...(ofKind("process").length > 0 ? ["a command"] : []),
    ...(ofKind("load").length > 0 ? ["a server"] : []),
    // A file that cannot be traced leaves in doubt every benchmark that ran no other change, so those go unnamed.
    ...(files.length > 0 ? [] : someOf([...new Set(LANGUAGES.flatMap(ofKind))], showBenchmark)),
  ];
  const places = someOf(files, (file) => show(file, { file, line: null }));
  const clauses = [
    ...(places.length > 0 ? [`ran in ${listed(places)}`] : []),
    ...(runners.length > 0 ? [`were run by ${listed(runners)}`] : []),
  ];
  return clauses.length > 0 ? [`Duel cannot tell which changed lines ${clauses.join(", or which ")}.`] : [];
}

function someOf(names: string[], show: (name: string) => string): string[] {
  const left = names.length - MOST_NAMED;
  return [...names.slice(0, MOST_NAMED).map((name) => show(name)), ...(left > 0 ? [`${amount(left)} more`] : [])];
}

/** `lib/shop.rb:31-35 (Shop#refund)`. A range gets a method's name only if it lies within that method. */
export function rangeTexts({ changed_files }: Result, ranges: Range[], show: Show): string[] {
  const holders = new Map(
    (changed_files ?? []).map(({ file, missed, methods }) => {
      const lines = missed.toSorted((one, other) => one - other);
      return [file, new Map(methodsAt(lines, methods).map((method, index) => [lines[index], method]))];
    }),
  );
  return ranges.map(({ file, from, to }) => {
    const place = { file, line: from, lastLine: to };
    const method = holders.get(file)?.get(from);
    return show(placeText(place), place) + (method && to <= method.to ? ` (${show(method.name)})` : "");
  });
}
