import { unmeasured } from "../../../engine/benchmark-result.ts";
import { ALL_TESTS } from "../../../result/actions.ts";
import type { BenchmarkResult } from "../../../result/result.ts";
import { bySide, type Sides } from "../../../sides.ts";
import { clip, linesOf } from "../../../text/plain.ts";
import { amount, counting } from "../../../text/units.ts";
import { type CommonTest, namedTest } from "./matching.ts";
import type { LoadedTests, TestRun } from "./protocol.ts";
import type { LeftOut, Tally } from "./tally.ts";

// Accounts for the tests and the actions that were not compared.

const LONGEST_REASON = 500;

/** All that happened in the first run of every test. */
export interface Survey {
  loaded: Sides<LoadedTests>;
  runs: Sides<Map<number, TestRun>>;
  common: CommonTest[];
  tally: Tally;
  /** The candidate's folder. */
  root: string;
}

/** For each action that a side's tests visit, the indices of those tests. */
export function visitorsOf(runs: Map<number, TestRun>): Map<string, number[]> {
  const visitors = new Map<string, number[]>();
  for (const [index, { requests }] of runs) {
    for (const { action } of requests) if (!visitors.get(action)?.push(index)) visitors.set(action, [index]);
  }
  return visitors;
}

/** The actions that some test visits, but that have no figures. One that lost all its tests is `removed`. */
export function uncomparedActions(survey: Survey): { skipped: BenchmarkResult[]; removed: string[] } {
  const { loaded, runs, tally, root } = survey;
  const visitors = bySide((side) => visitorsOf(runs[side]));
  const compared = tally.byAction();
  const found: ReturnType<typeof uncomparedActions> = { skipped: [], removed: [] };
  for (const name of new Set([...visitors.candidate.keys(), ...visitors.baseline.keys()])) {
    if (compared.has(name)) continue;
    const [before, now] = [visitors.baseline.get(name), visitors.candidate.get(name)];
    const leftOut = tally.leftOut.find(
      ({ test: { index } }) => before?.includes(index.baseline) || now?.includes(index.candidate),
    );
    const own = loaded.candidate.tests[now?.[0] ?? -1];
    const test = leftOut?.test ?? (own && namedTest(own, root));
    if (!test) found.removed.push(name);
    else {
      const other = before ? "Each test that visits it was changed, or got another status." : "No test visits it.";
      const skipped = leftOut ? failureOf(leftOut) : other;
      const dropped = Boolean(before ?? leftOut);
      found.skipped.push({ ...unmeasured({ ...test, name, kind: "test" }, null), skipped, dropped });
    }
  }
  return found;
}

/** Stands for the tests when none of them gave an action to report, so that the run does not pass quietly. */
export function nothingMeasured({ loaded, tally }: Survey): BenchmarkResult {
  const [unloaded] = [...loaded.candidate.failures, ...loaded.baseline.failures];
  const [leftOut] = tally.leftOut;
  const reasons = [
    leftOut && failureOf(leftOut),
    unloaded && `${unloaded.file} did not load. ${unloaded.error}`,
    "No test made a request to a controller. Name request specs, integration tests or controller tests.",
  ];
  const result = unmeasured({ name: ALL_TESTS, file: null, line: null, kind: "test" }, null);
  return { ...result, skipped: reasons.find(Boolean) ?? null, dropped: true };
}

/** Counts the candidate's tests that were left out, and the files that did not load. */
export function leftOutWarnings({ loaded, common, tally }: Survey): string[] {
  const { tests, failures } = loaded.candidate;
  const of = (kind: LeftOut["why"]): number => tally.leftOut.filter(({ why }) => why === kind).length;
  const counts = {
    "new or changed": tests.length - common.length,
    "failing or skipped": of("failing"),
    flaky: of("flaky"),
  };
  const parts = Object.entries(counts).flatMap(([words, count]) => (count > 0 ? `${amount(count)} ${words}` : []));
  const [first] = tally.leftOut;
  const compared = `Compared ${amount(tally.compared)} of ${counting(tests.length, "test")}`;
  const [unloaded] = failures;
  return [
    parts.length > 0 && `${compared}, and left out ${parts.join(", ")}.${first ? ` ${gistOf(failureOf(first))}` : ""}`,
    unloaded &&
      `${counting(failures.length, "test file")} did not load, such as ${unloaded.file}: ${gistOf(unloaded.error)}`,
  ].filter((warning) => typeof warning === "string");
}

function failureOf({ test, why, reason }: LeftOut): string {
  return `${test.name} ${why === "flaky" ? "did not pass again" : "did not pass"}. ${reason}`;
}

function gistOf(text: string): string {
  return clip(linesOf(text)[0] ?? "", LONGEST_REASON);
}
