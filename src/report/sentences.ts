import { measuresNeedingLines, measuresToAccept } from "../result/growth.ts";
import type { Across, BenchmarkResult, Cause, Result } from "../result/result.ts";
import { isLanguage, LANGUAGES } from "../settings/languages.ts";
import { amount, change, counting, fixed, listed, percent } from "../text/units.ts";
import { allOf, type Finding, type Findings, noticedAcross, type Outcome, slowerAcross } from "./findings.ts";
import { failureOf, type Group } from "./groups.ts";
import { driftedIn } from "./history.ts";
import { placeText } from "./links.ts";
import { nameList } from "./names.ts";
import { unreachedClause } from "./reach.ts";
import { intervalText, limitText, type Reading, valuesText } from "./readings.ts";

// Plain sentences that the terminal, the annotations and the Markdown reports share. Markdown escapes them with
// `prose`.

/** Explanations for the outcomes whose names are not enough. */
export const MEANINGS: Partial<Record<Outcome, string>> = {
  broken: "This raised on both sides, and did so before the change.",
  dropped: "This is not new, but could not run on both sides, so it was not compared.",
};

/** Says that the change edits Duel's settings, or is empty if it does not. @param show Escapes a file's name. */
export function settingsEdit({ edited_settings: files }: Result, show: (file: string) => string): string {
  return files.length > 0 ? `This change edits Duel's own settings, in ${nameList(files, show)}.` : "";
}

/** `14 benchmarks with one cause` */
export function groupTitle(group: Group): string {
  const shared = failureOf(group[0].benchmark) === null ? "one cause" : "the same message";
  return `${counting(group.length, "benchmark")} with ${shared}`;
}

export function unsettledAdvice(unsettled: Finding[]): string {
  // All requests to a server are the same already, so the advice would not help there.
  const noisy = unsettled.filter(({ benchmark }) => benchmark.kind !== "load");
  if (noisy.length === 0) return "An unsettled benchmark passes.";
  const ruby = noisy.some(({ benchmark }) => benchmark.kind === "ruby");
  const counts = ruby ? ", or judge it on counts with `only: :count`" : "";
  return `An unsettled benchmark passes. To settle it, run it on a machine that is less busy${ruby ? "," : " or"} make its iterations alike${counts}.`;
}

/** The verdict in a few words: `2 regressions and 1 error in 12 benchmarks`. */
export function verdictOf(result: Result, findings: Findings): string {
  if (result.status === "error") return "could not compare";
  if (result.status === "nothing_to_compare") {
    return result.unprepared ? "accepted without a baseline to compare with" : "nothing to compare";
  }
  const { regressed, error, accepted, noticed, broken, dropped, improved, unsettled, skipped } = findings;
  const across = slowerAcross(result).map(([, found]) => found.accepted);
  const failures = [
    regressed.length > 0 && counting(regressed.length, "regression"),
    across.includes(false) && "a slowdown across the board",
    error.length > 0 && counting(error.length, "error"),
    accepted.length > 0 && counting(accepted.length, "accepted regression"),
    across.length > 0 && !across.includes(false) && "an accepted slowdown across the board",
  ].filter((phrase) => phrase !== false);
  const total = counting(result.benchmarks.length, "benchmark");
  const [drifted, { removed }] = [driftedIn(result), result];
  const rest = Object.entries({ drifted, noticed, broken, dropped, improved, unsettled, skipped, removed });
  const aside = [
    ...(noticedAcross(result).length > 0 ? ["a slowdown noticed across the board"] : []),
    ...rest.flatMap(([outcome, { length }]) => (length > 0 ? `${amount(length)} ${outcome}` : [])),
  ].join(", ");
  const verdict = `${listed(failures) || "no regressions"} in ${total}${aside && ` (${aside})`}`;
  const unreached = unreachedClause(result);
  return unreached ? `${verdict}, but ${unreached}` : verdict;
}

/** `cpu: 9.10 → 9.83 µs, 1.080× or +8.0% (+6.0% to +10.0%), limit +2%` */
export function readingSentence(reading: Reading): string {
  const { measure, change, ratio, limit, state, timed } = reading;
  const interval = timed?.interval ? ` (${intervalText(timed)})` : "";
  const size = timed ? `${fixed(ratio, 3)}× or ${change}${interval}` : change;
  const against = limit && state !== "improved" ? `, limit ${limit}` : "";
  return `${measure}: ${valuesText(reading)}, ${size}${against}${state === "noticed" ? ", only noticed" : ""}`;
}

/** `lib/page.rb:12: allocates 3 more Strings` */
export function causeSentence(cause: Cause): string {
  return `${placeText(cause)}: ${cause.text}`;
}

export function acrossSentence(measure: string, across: Across): string {
  const interval = across.interval ? ` (${intervalText(across)})` : "";
  const typical = `the median change in \`${measure}\` is ${change(across.median)}${interval}`;
  return `Across ${counting(across.benchmarks, "benchmark")}, ${typical}, against a limit of ${limitText(across)}.`;
}

/** The remarks on a benchmark that go with its figures. */
export function remarksOn({ benchmark, readings, notes }: Finding): string[] {
  return [...readings.flatMap((reading) => [...rareRemark(reading), ...doubtAbout(reading, benchmark)]), ...notes];
}

function rareRemark({ measure, state, timed }: Reading): string[] {
  if (!timed?.rare || (state !== "regressed" && state !== "noticed")) return [];
  return [
    `A few calls are far slower than the rest, so \`${measure}\` is the average of many calls, slow ones included.`,
  ];
}

/** Why a timing that may be above its limit did not fail. */
function doubtAbout({ measure, state, timed }: Reading, benchmark: BenchmarkResult): string[] {
  const [failed] = benchmark.regressed;
  if (failed && state !== "regressed" && measuresToAccept(benchmark).includes(measure)) {
    // A timing that only follows `cpu` has not passed, and what is said of `cpu` holds for it too.
    if (!measuresNeedingLines(benchmark).includes(measure)) return [];
    const reason = `the benchmark had already failed on \`${failed}\``;
    return [`\`${measure}\` looks to be above its limit too. That was not confirmed, because ${reason}.`];
  }
  if (state === "noticed" && timed?.interval && timed.interval[1] > timed.limit) {
    return [`\`${measure}\` passes, as it could not be confirmed to be above its limit.`];
  }
  if (!timed || state !== "unsettled") return [];
  const rounds = counting(timed.pairs, "round");
  if (!timed.interval) return [`\`${measure}\` had ${rounds}, too few to rule out a slowdown of any size.`];
  // In this case it was not noise that left the benchmark unsettled, and its notes give the reason.
  if (timed.interval[1] < timed.limit) return [];
  const size = change(timed.interval[1]);
  return [`In ${rounds}, a change in \`${measure}\` beyond ${size} would have been seen; a smaller one may be there.`];
}

/** How the two sides differ, other than in their code. */
export function differencesOf({ baseline, candidate, dependencies }: Result): string[] {
  const libraries = dependencies.map(({ name, baseline, candidate }) => {
    if (baseline === null) return `\`${name}\` ${candidate} added`;
    return candidate === null ? `\`${name}\` ${baseline} removed` : `\`${name}\` ${baseline} → ${candidate}`;
  });
  const toolchains = LANGUAGES.flatMap((language) => {
    const [before, after] = [baseline[language], candidate[language]];
    const subject = language === "ruby" ? "Rubies" : "toolchains";
    return before && after && before !== after ? `The ${subject} differ: \`${before}\` → \`${after}\`.` : [];
  });
  const perLine = 12;
  return [
    ...toolchains,
    ...Array.from({ length: Math.ceil(libraries.length / perLine) }, (_, line) => {
      const some = libraries.slice(line * perLine, (line + 1) * perLine).join(", ");
      return `${line === 0 ? "Dependencies differ" : "And"}: ${some}.`;
    }),
  ];
}

const MEASURED: Outcome[] = ["regressed", "accepted", "noticed", "improved", "unsettled", "same"];

/** The caveats that a reader needs to make sense of this run's figures. A run without figures has none. */
export function caveatsOf({ settings }: Result, findings: Findings): string[] {
  const benchmarks = allOf(findings, MEASURED).map(({ benchmark }) => benchmark);
  if (benchmarks.length === 0) return [];
  const timed = benchmarks.filter((benchmark) => benchmark.timed.cpu);
  const held = timed.filter(({ kind, collector_held }) => isLanguage(kind) && collector_held).length;
  const main = benchmarks.flatMap(({ timed }) => timed.cpu ?? timed.request_time ?? []);
  const limits = main.map(({ limit }) => limit);
  const notices = main.map(({ notice, limit }) => Math.min(notice ?? limit, limit));
  const [limit, notice] = [limits, notices].map(
    ([first, ...rest]) => first && rest.every((it) => it === first) && limitText({ limit: first }),
  );
  const interval = settings.confidence ? `${percent(settings.confidence)} confidence interval` : "interval";
  const collector = held === timed.length ? "" : ` in ${amount(held)} of ${counting(timed.length, "benchmark")}`;
  return [
    "Both versions took turns on one shared host: trust the changes more than the absolute figures.",
    timed.length > 0 &&
      `Times are CPU time per iteration unless named otherwise${held > 0 ? `, with the garbage collector held${collector}` : ""}.`,
    limits.length > 0 &&
      `A timing fails when its whole ${interval} is above ${limit ? `the limit (${limit})` : "its limit"} and fresh rounds confirm it.`,
    notices.some((it, index) => it !== limits[index]) &&
      `A smaller slowdown${notice ? `, from ${notice},` : ""} is noticed, and passes.`,
  ].filter((sentence) => sentence !== false);
}
