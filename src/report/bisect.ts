import { FOLLOW_CPU } from "../result/growth.ts";
import type { Bisection, Commit, Step, Stretch } from "../result/past.ts";
import type { Result } from "../result/result.ts";
import { clip, oneLine } from "../text/plain.ts";
import { change, counting, duration } from "../text/units.ts";
import { allOf, changedReadings, findingsOf } from "./findings.ts";
import { failureOf, firstLineOf } from "./groups.ts";
import { shortCommit } from "./links.ts";
import { nameList } from "./names.ts";
import type { Paint } from "./paint.ts";
import { readingsOf } from "./readings.ts";
import { commitText } from "./replay.ts";
import { causeSentence, differencesOf, readingSentence, remarksOn } from "./sentences.ts";
import { indented } from "./terminal.ts";

type Target = NonNullable<Bisection["target"]>;

const MOST_COMMITS = 10;
const LONGEST_REASON = 200;

/** What `duel bisect` prints. The answer comes last, where it stays on the screen. */
export function renderBisection(found: Bisection, seconds: number, paint: Paint): string {
  const { commits, whole, target, steps, stretches, comparisons } = found;
  const span = `${rangeOf(commits)} (${counting(commits.length, "commit")})`;
  const effort = `${counting(comparisons, "comparison")}, ${duration(seconds * 1e9)}`;
  const blocks = target
    ? [
        [
          `Over ${span}, ${paint("bold", oneLine(target.benchmark))} got slower:`,
          ...indented(figuresOf(whole, target)),
        ],
        skippedLines(found),
        ...steps.toReversed().map((step) => stepLines(step, target, paint)),
        stretches.length > 0
          ? ["Growth that no one commit was shown to cause:", ...indented(stretches.map(stretchLine))]
          : [],
        othersOf(found, target),
        [`${conclusionOf(found, paint)} (${effort})`],
      ]
    : [untried(whole), gains(found), [`No benchmark is confirmed to be slower over ${span}. (${effort})`]];
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}

function conclusionOf({ steps, explained }: Bisection, paint: Paint): string {
  const [first, second] = steps;
  if (!first)
    return `${paint("yellow", "No one commit was confirmed.")} The cost came in small steps, or is lost in noise.`;
  const rest = explained ? "" : " That is only a part of the cost. The rest came in smaller steps.";
  if (!second) return `${paint("red", "Found:")} ${titleOf(first)}${rest && `.${rest}`}`;
  const sizes = steps.map(({ commits, ratio }) => `${rangeOf(commits)}${sizeOf(ratio)}`);
  return `${paint("red", "Found:")} the cost came in ${steps.length} steps, ${nameList(sizes, String)}.${rest}`;
}

function titleOf({ commits }: Step): string {
  const [only, another] = commits;
  return only && !another ? commitText(only) : `one of the ${commits.length} commits in ${rangeOf(commits)}`;
}

function stepLines(step: Step, target: Target, paint: Paint): string[] {
  const { commits, result } = step;
  const own = result.benchmarks.filter(({ name }) => name === target.benchmark);
  const causes = own[0]?.causes ?? [];
  const also = slowerIn(result).filter((name) => name !== target.benchmark);
  const [first, second] = commits;
  const [parent, merged] = (!second && first?.parents.map((id) => shortCommit(id))) || [];
  const against = second ? "which cannot be measured apart" : "against its parent";
  return [
    `${paint("bold", titleOf(step))}, ${against}:`,
    ...indented([
      ...(second ? some(commits.map(commitText)) : []),
      ...figuresOf(result, target),
      ...allOf(findingsOf({ benchmarks: own }))
        .flatMap(remarksOn)
        .map(oneLine),
      ...causes.map((cause) => `likely cause: ${oneLine(causeSentence(cause))}`),
      ...differencesOf(result).map(oneLine),
      ...(also.length > 0 ? [`It also slowed ${nameList(also, quoted)}.`] : []),
      ...(merged ? [`It is a merge. To search its branch, use --good ${parent} --bad ${merged}.`] : []),
    ]),
  ];
}

/** The measure that was followed, and then any others that grew. */
function figuresOf({ benchmarks }: Result, target: Target): string[] {
  const readings = benchmarks.filter(({ name }) => name === target.benchmark).flatMap(readingsOf);
  const main = readings.filter(({ measure }) => measure === target.measure);
  const isRepeated = (measure: string): boolean =>
    measure === target.measure || (target.measure === "cpu" && FOLLOW_CPU.includes(measure));
  const others = readings.filter(
    (it) => !isRepeated(it.measure) && (it.state === "regressed" || it.state === "noticed"),
  );
  return [...main, ...others].map(readingSentence).map(oneLine);
}

function stretchLine({ commits, ratio }: Stretch): string {
  return `${rangeOf(commits)}${sizeOf(ratio)} over ${counting(commits.length, "commit")}`;
}

function skippedLines({ skipped }: Bisection): string[] {
  const lines = skipped.map(
    ({ commit, reason }) => `${shortCommit(commit.id)}: ${clip(firstLineOf(reason), LONGEST_REASON)}`,
  );
  const heading = `Stepped over ${counting(skipped.length, "commit")} that could not be measured:`;
  return skipped.length > 0 ? [heading, ...indented(some(lines))] : [];
}

/** Names the benchmarks that are slower for a reason that the search did not find. */
function othersOf({ whole, steps }: Bisection, target: Target): string[] {
  const known = new Set([target.benchmark, ...steps.flatMap(({ result }) => slowerIn(result))]);
  const others = slowerIn(whole).filter((name) => !known.has(name));
  const advice = `Also slower, and not searched for: ${nameList(others, quoted)}. Choose one with --filter.`;
  return [...untried(whole), ...(others.length > 0 ? [advice] : [])];
}

/** The search needs the two ends to differ, so a larger gain between them hides a slowdown. */
function gains({ commits, whole }: Bisection): string[] {
  const lines = findingsOf(whole).improved.map((finding) => {
    const changes = changedReadings(finding).map((it) => `${it.measure} ${it.change}`);
    return oneLine(`${quoted(finding.benchmark.name)}: ${changes.join(", ")}`);
  });
  if (lines.length === 0 || commits.length < 2) return [];
  return [
    "Better at the bad commit than at the good one:",
    ...indented(some(lines)),
    `A gain can hide a slowdown. Name a later --good or an earlier --bad, or run: duel replay ${rangeOf(commits)}`,
  ];
}

function untried({ benchmarks }: Result): string[] {
  const names = benchmarks.flatMap((it) => (failureOf(it) === null ? [] : it.name));
  return names.length > 0 ? [`Left out for not running at both ends: ${nameList(names, quoted)}.`] : [];
}

function slowerIn({ benchmarks }: Result): string[] {
  return benchmarks.flatMap(({ name, regressed, noticed }) => (regressed.length + noticed.length > 0 ? name : []));
}

/** As git writes it. @param commits Oldest first. */
function rangeOf(commits: Commit[]): string {
  const last = shortCommit(commits.at(-1)?.id ?? "");
  return commits.length > 1 ? `${shortCommit(commits[0]?.parents[0] ?? "")}..${last}` : last;
}

/** A count that grew from zero has no ratio. */
function sizeOf(ratio: number): string {
  return Number.isFinite(ratio) ? ` ${change(ratio)}` : "";
}

function some(lines: string[]): string[] {
  const left = lines.length - MOST_COMMITS;
  return left > 1 ? [...lines.slice(0, MOST_COMMITS), `and ${left} more`] : lines;
}

function quoted(name: string): string {
  return `"${oneLine(name)}"`;
}
