import type { Count } from "../../../engine/measures.ts";
import { bothSides, bySide, type Side, type Sides } from "../../../sides.ts";
import { amount, counting } from "../../../text/units.ts";
import type { Comparison } from "../../comparison.ts";
import type { CommonTest } from "./matching.ts";
import type { TestRun } from "./protocol.ts";
import { needingLoops, needingWarmRun } from "./suspects.ts";
import type { Tally } from "./tally.ts";
import type { TestSuite } from "./test-suite.ts";
import type { Visit } from "./visit.ts";

/** A long run says how far it has got this often. */
const PROGRESS_MS = 15_000;

/** Runs the same tests on both sides, in the same order and with the same seeds, and adds what they do to a tally. */
export class Trial {
  constructor(
    private readonly comparison: Comparison,
    private readonly suites: Sides<TestSuite>,
    private readonly tally: Tally,
  ) {}

  /** Does both sides' work at once. With one job they take turns, for tests that share a port or an outside file. */
  async onBothSides<T>(work: (suite: TestSuite, side: Side) => Promise<T>): Promise<Sides<T>> {
    if (this.comparison.settings.jobs > 1) return bothSides((side) => work(this.suites[side], side));
    const candidate = await work(this.suites.candidate, "candidate");
    return { baseline: await work(this.suites.baseline, "baseline"), candidate };
  }

  /** @returns By index, how each side's tests went. */
  async run(tests: CommonTest[], loops = false): Promise<Sides<Map<number, TestRun>>> {
    const onFinished = this.counter(tests.length);
    const runs = await this.onBothSides((suite, side) =>
      suite.run(new Map(tests.map(({ index }) => [index[side], index.candidate])), { loops, onFinished }),
    );
    for (const test of tests) {
      const own = bySide((side) => runs[side].get(test.index[side]));
      this.tally.add(test, own, loops);
    }
    return runs;
  }

  /** Runs the suspects again until every action can be judged. Observing loops slows a process for good, so it is last. */
  async confirm(measures: Count[], isWanted: (action: string) => boolean): Promise<void> {
    await this.rerun((visits) => needingWarmRun(visits, measures), isWanted, false);
    await this.rerun(needingLoops, isWanted, true);
  }

  private async rerun(
    choose: (visits: Visit[]) => Visit[],
    isWanted: (action: string) => boolean,
    loops: boolean,
  ): Promise<void> {
    for (;;) {
      const visits = [...this.tally.byAction()].flatMap(([action, all]) => (isWanted(action) ? choose(all) : []));
      const tests = [...new Set(visits.map(({ test }) => test))].sort((a, b) => a.index.candidate - b.index.candidate);
      if (tests.length === 0) return;
      const why = loops ? "to see which statements repeat" : "warm";
      this.comparison.progress({ type: "step", text: `Running ${counting(tests.length, "test")} again, ${why}` });
      await this.run(tests, loops);
    }
  }

  private counter(tests: number): () => void {
    let finished = 0;
    let told = performance.now();
    return () => {
      finished += 1;
      if (performance.now() - told < PROGRESS_MS) return;
      told = performance.now();
      const text = `Ran ${amount(Math.floor(finished / 2))} of ${counting(tests, "test")}`;
      this.comparison.progress({ type: "step", text });
    };
  }
}
