import type { Result } from "../result/result.ts";
import { clip, linesOf, oneLine } from "../text/plain.ts";
import { changedReadings, findingsOf, noticedAcross, type Outcome, slowerAcross } from "./findings.ts";
import { failureOf, type Group, groupsOf, namesOf } from "./groups.ts";
import { DRIFT_MEANING, driftedIn, driftLines } from "./history.ts";
import { repositoryPath } from "./links.ts";
import { nameList } from "./names.ts";
import { plainReachSentences, wasReached } from "./reach.ts";
import { acrossSentence, causeSentence, MEANINGS, readingSentence, settingsEdit } from "./sentences.ts";

export interface Annotation {
  level: "error" | "warning" | "notice";
  title: string;
  message: string;
  /** The path from the top of the repository. */
  file?: string;
  line?: number;
}

/** GitHub shows ten of each level for a step, and cuts a message at 4,096 characters. */
const MOST_PER_LEVEL = 10;
const LONGEST_MESSAGE = 4000;
const LONGEST_TITLE = 200;

const KINDS: [outcome: Outcome, level: Annotation["level"], title: string][] = [
  ["regressed", "error", "Regression"],
  ["error", "error", "Benchmark failed"],
  ["broken", "warning", "Broken benchmark"],
  ["accepted", "notice", "Accepted regression"],
  ["noticed", "notice", "Noticed"],
];

/**
 * Lists the annotations, most important first. Each is placed on the changed line that caused it, or else on its
 * benchmark.
 */
export function annotationsOf(result: Result): Annotation[] {
  const findings = findingsOf(result);
  const across = [...slowerAcross(result), ...noticedAcross(result)].map(([measure, found]): Annotation => {
    const slower = found.verdict === "slower";
    return {
      level: slower && !found.accepted ? "error" : "notice",
      title: `${slower ? "Slower" : "Noticed"} across the board`,
      message: oneLine(acrossSentence(measure, found)),
    };
  });
  const grouped = KINDS.flatMap(([outcome, level, title]) =>
    groupsOf(findings, outcome)
      .slice(0, MOST_PER_LEVEL)
      .map((group) => annotate(group, level, title, result)),
  );
  const seen = { error: 0, warning: 0, notice: 0 };
  return [...annotateSettings(result), ...across, ...annotateReach(result), ...grouped, ...annotateDrift(result)]
    .filter(({ level }) => seen[level]++ < MOST_PER_LEVEL)
    .map((it) => ({ ...it, title: clip(it.title, LONGEST_TITLE), message: clip(it.message, LONGEST_MESSAGE) }));
}

function annotateSettings(result: Result): Annotation[] {
  const message = settingsEdit(result, oneLine);
  const file = repositoryPath(result, result.edited_settings[0] ?? null);
  return message ? [{ level: "warning", title: "Duel's settings were edited", message, ...(file && { file }) }] : [];
}

/**
 * A pass starts no comment by default, so this is where a pull request shows that its change went unmeasured. A shard
 * leaves it to the merge, as another shard may have run the change.
 */
function annotateReach(result: Result): Annotation[] {
  if (result.shard || wasReached(result) !== false) return [];
  const [first] = result.reach?.missed ?? [];
  const file = repositoryPath(result, first?.file ?? null);
  const message = plainReachSentences(result).join(" ");
  return [
    { level: "notice", title: "No changed line was measured", message, ...(file && { file, line: first?.from }) },
  ];
}

function annotateDrift(result: Result): Annotation[] {
  return driftedIn(result).map(({ name, file, line, drift }) => {
    const path = repositoryPath(result, file);
    const message = [...driftLines(drift), DRIFT_MEANING].join("\n");
    return {
      level: "warning",
      title: `Drift: ${oneLine(name)}`,
      message,
      ...(path && { file: path, line: line ?? undefined }),
    };
  });
}

function annotate(group: Group, level: Annotation["level"], title: string, result: Result): Annotation {
  const [{ benchmark, outcome }] = group;
  const names = namesOf(group);
  const cause = benchmark.causes.find(({ changed }) => changed);
  const shown = cause ?? benchmark.causes[0];
  const { file, line } = cause ?? benchmark;
  const path = repositoryPath(result, file);
  const figures = group.flatMap((it) =>
    changedReadings(it).map((reading) => (names.length > 1 ? `${it.benchmark.name}: ` : "") + readingSentence(reading)),
  );
  const failure = failureOf(benchmark);
  const lines = [
    MEANINGS[outcome] ?? [],
    figures.map(oneLine),
    failure === null ? [] : linesOf(failure),
    [...new Set(group.flatMap((it) => it.benchmark.notes))].map(oneLine),
    shown ? oneLine(`Likely cause: ${causeSentence(shown)}`) : [],
  ].flat();
  return {
    level,
    title: `${title}: ${nameList(names, oneLine)}`,
    message: lines.join("\n"),
    ...(path && { file: path, line: line ?? undefined }),
  };
}
