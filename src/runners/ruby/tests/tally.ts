import { entry } from "../../../causes/account.ts";
import type { ChangedCode } from "../../../reach/changed-code.ts";
import { bySide, SIDES, type Side, type Sides } from "../../../sides.ts";
import { clip } from "../../../text/plain.ts";
import type { CommonTest } from "./matching.ts";
import type { Request, TestRun } from "./protocol.ts";
import { newRepeats } from "./repeats.ts";
import type { Visit } from "./visit.ts";

/** A failed assertion may quote a whole page. */
const LONGEST_FAILURE = 2000;

const NOT_RUN: TestRun = { failure: "It did not run.", requests: [], ran: [] };

export interface LeftOut {
  test: CommonTest;
  /** A flaky test passed at first, and then failed or made other requests. */
  why: "failing" | "flaky";
  /** A sentence about what happened. */
  reason: string;
}

/** What the runs of the common tests have shown so far. */
export class Tally {
  readonly leftOut: LeftOut[] = [];
  /** The tests that have passed every time, each with its visits by the keys of `keyed`. */
  private readonly passing = new Map<CommonTest, Map<string, Visit>>();

  constructor(private readonly code?: ChangedCode) {}

  get compared(): number {
    return this.passing.size;
  }

  byAction(): Map<string, Visit[]> {
    const actions = new Map<string, Visit[]>();
    for (const visits of this.passing.values()) {
      for (const visit of visits.values()) entry(actions, visit.action, () => []).push(visit);
    }
    return actions;
  }

  /** @param loops Whether loops were observed, which makes a run's allocations useless. */
  add(test: CommonTest, given: Sides<TestRun | undefined>, loops = false): void {
    const runs = bySide((side) => given[side] ?? NOT_RUN);
    const known = this.passing.get(test);
    const failed = SIDES.filter((side) => runs[side].failure !== null);
    const paired = pairedRequests(runs);
    if (failed.length > 0 || [...(known?.keys() ?? [])].some((key) => !paired.has(key))) {
      this.passing.delete(test);
      this.leftOut.push({ test, why: known ? "flaky" : "failing", reason: reasonOf(runs, failed) });
      return;
    }
    const visits = entry(this.passing, test, () => new Map());
    for (const [key, requests] of paired) {
      const visit = visits.get(key);
      if (!known) visits.set(key, { action: requests.candidate.action, test, runs: [requests] });
      else if (visit && loops) visit.repeats = newRepeats(requests, test.hasSameSetup ? undefined : this.isChanged);
      else visit?.runs.push(requests);
    }
  }

  /** Forgets a test's warm runs, so that it is judged on the next ones. */
  reopen(test: CommonTest): void {
    for (const visit of this.passing.get(test)?.values() ?? []) visit.runs.splice(1);
  }

  private readonly isChanged = (file: string, line: number): boolean =>
    this.code?.files.some((source) => source.file === file && source.lines.includes(line)) ?? false;
}

function pairedRequests(runs: Sides<TestRun>): Map<string, Sides<Request>> {
  const earlier = keyed(runs.baseline.requests);
  const pairs = new Map<string, Sides<Request>>();
  for (const [key, candidate] of keyed(runs.candidate.requests)) {
    const baseline = earlier.get(key);
    if (baseline) pairs.set(key, { baseline, candidate });
  }
  return pairs;
}

/** A request is known by its action, its status, and how many such came before it in the test. */
function keyed(requests: Request[]): Map<string, Request> {
  const counts = new Map<string, number>();
  return new Map(
    requests.map((request) => {
      const key = `${request.action} ${request.status}`;
      counts.set(key, (counts.get(key) ?? 0) + 1);
      return [`${key} ${counts.get(key)}`, request];
    }),
  );
}

function reasonOf(runs: Sides<TestRun>, failed: Side[]): string {
  const side = failed.at(-1);
  if (!side) return "It made other requests when it ran again.";
  return `On ${failed.length > 1 ? "both sides" : `the ${side}`}: ${clip(runs[side].failure?.trim() ?? "", LONGEST_FAILURE)}`;
}
