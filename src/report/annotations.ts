import type { Result } from "../result/result.ts";
import { clip, linesOf, oneLine } from "../text/plain.ts";
import { decisive, type Finding, findingsOf, type Outcome, slowerAcross } from "./findings.ts";
import { repositoryPath } from "./links.ts";
import { acrossSentence, causeSentence, readingSentence } from "./sentences.ts";

export interface Annotation {
  level: "error" | "notice";
  title: string;
  message: string;
  /** From the top of the repository. */
  file?: string;
  line?: number;
}

/** GitHub shows ten of each level for a step, and cuts a message at 4,096 characters. */
const MOST_PER_LEVEL = 10;
const LONGEST_MESSAGE = 4000;
const LONGEST_TITLE = 200;

const TITLES: Partial<Record<Outcome, string>> = {
  regressed: "Regression",
  error: "Benchmark failed",
  accepted: "Accepted regression",
};

/** The most important first. A regression is put on the changed line that caused it, else on its benchmark. */
export function annotationsOf(result: Result): Annotation[] {
  const { regressed, error, accepted } = findingsOf(result);
  const across = slowerAcross(result).map(([measure, found]): Annotation => {
    const message = oneLine(acrossSentence(measure, found));
    return { level: found.accepted ? "notice" : "error", title: "Slower across the board", message };
  });
  const all = [...across, ...[...regressed, ...error, ...accepted].map((finding) => annotate(finding, result))];
  return ["error", "notice"]
    .flatMap((wanted) => all.filter(({ level }) => level === wanted).slice(0, MOST_PER_LEVEL))
    .map((it) => ({ ...it, title: clip(it.title, LONGEST_TITLE), message: clip(it.message, LONGEST_MESSAGE) }));
}

function annotate(finding: Finding, result: Result): Annotation {
  const { benchmark, outcome } = finding;
  const cause = benchmark.causes.find(({ changed }) => changed);
  const shown = cause ?? benchmark.causes[0];
  const { file, line } = cause ?? benchmark;
  const path = repositoryPath(result, file);
  const lines = [
    ...decisive(finding).map(readingSentence),
    ...(shown ? [`Likely cause: ${causeSentence(shown)}`] : []),
  ];
  return {
    level: outcome === "accepted" ? "notice" : "error",
    title: `${TITLES[outcome]}: ${oneLine(benchmark.name)}`,
    message: (benchmark.error === null ? lines.map(oneLine) : linesOf(benchmark.error)).join("\n"),
    ...(path && { file: path, line: line ?? undefined }),
  };
}
