import type { Benchmark, Pair } from "../engine/runner.ts";
import type { Definition } from "./definition.ts";
import type { Solo, SuiteRunner } from "./runner.ts";

/** The runner's own way to run the candidate alone, or else the candidate's half of its pairs. */
export function soloOf(runner: SuiteRunner): Solo {
  if (runner.solo) return runner.solo();
  let started: Pair<Definition & Benchmark> | undefined;
  const pair = async (): Promise<Pair<Definition & Benchmark>> => {
    started ??= (await runner.start({ lane: null, peak: false, hurried: false })).pair;
    return started;
  };
  return {
    find: runner.find?.bind(runner),
    open: async (benchmark) => (await (await pair()).open(benchmark)).candidate,
    sample: async (benchmark, batch) =>
      (await (await pair()).sample(benchmark, { ...batch, turns: ["candidate"] })).candidate,
    close: async (benchmark) => (await (await pair()).close(benchmark)).candidate,
    async stop() {
      await started?.stop();
      started = undefined;
    },
  };
}
