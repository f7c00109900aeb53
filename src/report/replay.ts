import { wouldFailAt } from "../result/other-limits.ts";
import type { Commit, Replayed } from "../result/past.ts";
import type { Result } from "../result/result.ts";
import { clip, oneLine } from "../text/plain.ts";
import { amount, change, counting, duration, listed, percent } from "../text/units.ts";
import { allOf, changedReadings, findingsOf, noticedAcross, slowerAcross } from "./findings.ts";
import { firstLineOf, gistOf, groupBy } from "./groups.ts";
import { placeText, shortCommit } from "./links.ts";
import type { Colour, Paint } from "./paint.ts";
import { wasReached } from "./reach.ts";
import { limitText } from "./readings.ts";

const SUBJECT_WIDTH = 44;
const LONGEST_DETAIL = 200;
const OTHER_LIMITS = [1.02, 1.03, 1.05, 1.1, 1.2, 1.5];
const FILES_NAMED = 3;

const COLOURS = { failed: "red", noticed: "cyan", passed: "green", skipped: "dim", error: "yellow" } satisfies Record<
  string,
  Colour
>;

type Outcome = keyof typeof COLOURS;

/** `a6aa43c Optimize XPath step` */
export function commitText({ id, subject }: Commit): string {
  return `${shortCommit(id)} ${oneLine(subject)}`;
}

/** One commit's line: its outcome, its subject and the main reason. */
export function replayLine({ commit, result }: Replayed, paint: Paint): string {
  const outcome = outcomeOf(result);
  const letters = [...oneLine(commit.subject)];
  const shown = letters.length > SUBJECT_WIDTH ? [...letters.slice(0, SUBJECT_WIDTH - 1), "…"] : letters;
  const subject = shown.join("").padEnd(SUBJECT_WIDTH);
  const detail = clip(oneLine(detailOf(result)), LONGEST_DETAIL);
  return [shortCommit(commit.id), paint(COLOURS[outcome], outcome.padEnd(7)), subject, detail].join("  ").trimEnd();
}

/** What follows the lines. */
export function replaySummary(results: Result[], seconds: number, paint: Paint): string {
  const count = (outcome: Outcome): number => results.filter((result) => outcomeOf(result) === outcome).length;
  const others = [
    [count("noticed"), "passed with a notice"],
    [count("passed"), "passed"],
    [count("skipped"), "had nothing to compare"],
    [count("error"), "could not be compared"],
  ] as const;
  const rest = listed(others.flatMap(([some, words]) => (some > 0 ? `${amount(some)} ${words}` : [])));
  const failed = `${amount(count("failed"))} of ${counting(results.length, "commit")} would have failed.`;
  const compared = results.filter(({ status }) => status === "passed" || status === "failed");
  return [
    `${paint("bold", failed)}${rest && ` ${rest}.`}`,
    ...otherLimits(compared),
    ...reachOver(compared),
    `The replay took ${duration(seconds * 1e9)}.`,
  ].join("\n");
}

function outcomeOf(result: Result): Outcome {
  if (result.status === "nothing_to_compare") return "skipped";
  const isNoticed = noticedAcross(result).length > 0 || result.benchmarks.some(({ noticed }) => noticed.length > 0);
  return result.status === "passed" && isNoticed ? "noticed" : result.status;
}

function detailOf(result: Result): string {
  if (result.status === "error") return firstLineOf(result.message ?? "");
  if (result.status === "nothing_to_compare") return "nothing to compare";
  const findings = findingsOf(result);
  const isFailed = result.status === "failed";
  const [first, ...more] = allOf(findings, isFailed ? ["regressed", "error"] : ["noticed"]);
  if (first) {
    const { name, causes } = first.benchmark;
    const [reading] = changedReadings(first);
    const what =
      first.outcome === "error" || !reading ? gistOf(first.benchmark) : `${reading.measure} ${reading.change}`;
    const cause = causes[0] ? ` at ${placeText(causes[0])}` : "";
    return `${name}: ${what}${cause}${more.length > 0 ? `, and ${amount(more.length)} more` : ""}`;
  }
  const [across] = isFailed ? slowerAcross(result) : noticedAcross(result);
  if (across) return `across the board: ${across[0]} ${change(across[1].median)}`;
  const { improved, unsettled } = findings;
  const asides = Object.entries({
    improved,
    unsettled,
    "could not run": allOf(findings, ["broken", "dropped", "skipped"]),
  });
  return [
    ...(result.reach?.changed
      ? [`ran ${amount(result.reach.ran)} of ${counting(result.reach.changed, "changed line")}`]
      : []),
    ...asides.flatMap(([words, { length }]) => (length > 0 ? `${amount(length)} ${words}` : [])),
  ].join(", ");
}

function otherLimits(compared: Result[]): string[] {
  const timings = compared.flatMap(({ benchmarks }) => benchmarks.flatMap(({ timed }) => Object.values(timed)));
  const used = compared[0]?.settings.limit;
  if (timings.length === 0 || used === undefined) return [];
  // A slowdown that is too small to be noticed is not measured well enough to say more.
  const least = timings.reduce((lowest, { notice }) => Math.min(lowest, notice ?? used), used);
  const counts = OTHER_LIMITS.filter((limit) => limit >= least && limit !== used).map(
    (limit) => `${amount(compared.filter((result) => wouldFailAt(limit, result)).length)} at ${limitText({ limit })}`,
  );
  if (counts.length === 0) return [];
  return [`The limit was ${limitText({ limit: used })}. Estimated failures at other limits: ${counts.join(", ")}.`];
}

function reachOver(compared: Result[]): string[] {
  const total = (key: "ran" | "changed"): number => compared.reduce((sum, { reach }) => sum + (reach?.[key] ?? 0), 0);
  if (total("changed") === 0) return [];
  const share = percent(Math.round((100 * total("ran")) / total("changed")) / 100);
  const unreached = compared.filter((result) => wasReached(result) === false).length;
  const files = groupBy(
    compared.flatMap(({ changed_files }) => changed_files ?? []),
    ({ file }) => file,
  )
    .map((each) => ({ file: each[0].file, lines: each.reduce((sum, { missed }) => sum + missed.length, 0) }))
    .filter(({ lines }) => lines > 0)
    .sort((one, other) => other.lines - one.lines)
    .slice(0, FILES_NAMED)
    .map(({ file, lines }) => `${oneLine(file)} (${amount(lines)})`);
  const none = unreached > 0 ? ` In ${counting(unreached, "commit")} they ran none.` : "";
  return [
    `The benchmarks ran ${amount(total("ran"))} of ${counting(total("changed"), "changed line")} (${share}).${none}`,
    ...(files.length > 0 ? [`They missed the most lines in ${listed(files)}.`] : []),
  ];
}
