// How often a verdict is right: on harmless changes, and on planted slowdowns of known size.
import { randomInt } from "node:crypto";
import { besideBusyProcesses, repeat } from "../shared/machine.js";
import { noticesAnything } from "../shared/outcomes.js";
import { calibrate, PLANTS, reached, unreached, unrelatedCode } from "../suites/changes.js";
import { kitWith, moreWork, NAMES, wrapped } from "../suites/kit.js";
import { median } from "../support.js";
import { secondsOf, UNTUNED } from "./times.js";

const failed = ({ status }) => status === 1;
const noticed = ({ status, result }) => status === 0 && noticesAnything(result);

/** A rate is met only "so far" until there are enough runs for it to be stated. */
export const metIn = (runs, enough, holds) => holds && (runs.length >= enough || "so far");

/** @param changes Runs take them in turn. @param enough The runs in which none may fail. */
export const harmlessRow = (changes, enough) => ({
  ...{ ways: ["command"], runs: 4, pooled: true },
  target: `No failure in ${enough}, half on a busy machine; 1 in 100 noticed`,
  async measure({ project, options, run }) {
    const play = (count) => repeat(count, (index) => run(changes[index % changes.length](project)));
    const busy = Number(options.busy ?? options.runs >> 1);
    const runs = [...(await play(options.runs - busy)), ...(await besideBusyProcesses(() => play(busy)))];
    for (const { output } of runs.filter((each) => failed(each) || noticed(each))) console.error(output);
    return runs;
  },
  judge(runs) {
    const [failures, notices] = [failed, noticed].map((holds) => runs.filter(holds).length);
    const benchmarks = runs.flatMap(({ result }) => result.benchmarks);
    const unsettled = benchmarks.filter(({ timed }) => timed.cpu?.verdict === "unsettled").length;
    const times = `${secondsOf(runs).toFixed(2)} s, at most ${Math.max(...runs.map((run) => run.seconds)).toFixed(1)}`;
    return {
      measured: `${failures} failed, ${notices} noticed; ${unsettled} of ${benchmarks.length} benchmarks unsettled; ${times}`,
      met: metIn(runs, enough, failures === 0 && notices <= runs.length / 100),
    };
  },
});

const only = (name) => ({ filter: `^${name}$` });

/** What became of the benchmark that holds the plant. Whatever was said of another one does not count. */
function outcomeOf({ target, benchmark, status }) {
  if (status === 1 && benchmark(target.name).regressed.length > 0) return "failed";
  return benchmark(target.name).noticed.some((measure) => measure !== "first_call") ? "noticed" : "missed";
}

/** Each run changes the next of a suite's benchmarks, from a random start. `changeOf` takes the project and its name. */
export const inEachBenchmark =
  (changeOf) =>
  ({ project, options, run }) => {
    const { names } = project.survey;
    const first = randomInt(names.length);
    return repeat(options.runs, (index) => {
      const change = changeOf(project, names[(first + index) % names.length]);
      return run(change, { inputs: options.alone ? only(change.target.name) : {} });
    });
  };

/** For a suite that can make any of its benchmarks `percent` slower. `wanted` are the outcomes that count. */
export const slowerRow = (changeOf, percent, wanted, [least, of]) => ({
  ...{ ways: ["command"], runs: 4, pooled: true },
  target: `${percent}% ${wanted.join(" or ")} ${least} times in ${of}`,
  measure: inEachBenchmark(changeOf),
  judge(runs) {
    const count = (...outcomes) => runs.filter((run) => outcomes.includes(outcomeOf(run))).length;
    const outcomes = ["failed", "noticed", "missed"].map((outcome) => `${count(outcome)} ${outcome}`);
    return {
      measured: `${outcomes.join(", ")}; ${secondsOf(runs).toFixed(2)} s`,
      met: metIn(runs, of, count(...wanted) * of >= least * runs.length),
    };
  },
});

/** Each run plants `percent` in the next benchmark, from a random start. `wanted` are the outcomes that count. */
const planted = (percent, wanted, [least, of], defaults) => ({
  ...{ ways: ["command"], pooled: true, ...defaults },
  target: `${percent}% ${wanted.join(" or ")} ${least} times in ${of}`,
  async measure({ project, options, once, run }) {
    const { plants = PLANTS, targets = await once("targets", () => calibrate(project)) } = project.suite;
    if (targets.length === 0) throw new Error("No benchmark of this suite has a line of its own to plant in.");
    const kinds = options.plants ?? Object.keys(plants);
    const first = randomInt(targets.length);
    return repeat(options.runs, (index) => {
      const { name, place, steps } = targets[(first + index) % targets.length];
      // The kinds move on by one with each pass, so that every benchmark meets every kind.
      const kind = kinds[((index % targets.length) + Math.floor(index / targets.length)) % kinds.length];
      const change = { ...plants[kind](project, place, Math.round(steps * percent)), target: { name, kind } };
      return run(change, { inputs: options.alone ? only(name) : {} });
    });
  },
  judge(runs) {
    const right = (some) => some.filter((run) => wanted.includes(outcomeOf(run))).length;
    const count = (outcome) => `${runs.filter((run) => outcomeOf(run) === outcome).length} ${outcome}`;
    const kinds = [...new Set(runs.map(({ target }) => target.kind))].map((kind) => {
      const some = runs.filter(({ target }) => target.kind === kind);
      return `${kind} ${right(some)} of ${some.length}`;
    });
    const sizes = runs.map(({ target, benchmark }) => 100 * (benchmark(target.name).timed.cpu.median - 1));
    const [middle, low, high] = [median(sizes), Math.min(...sizes), Math.max(...sizes)].map((size) => size.toFixed(1));
    const outcomes = ["failed", "noticed", "missed"].map(count).join(", ");
    return {
      measured: `${outcomes} (${kinds.join(", ")}); read as ${middle}% (${low} to ${high}); ${secondsOf(runs).toFixed(2)} s`,
      met: metIn(runs, of, right(runs) * of >= least * runs.length),
    };
  },
});

const IN_GEMS = { suites: UNTUNED, runs: 4, headline: true };
const IN_RAILS = { suites: ["rails"], runs: 2 };

/** More work makes more objects too. Only timings may catch such a plant. */
const TIMING_ONLY = { ".duel.rb": 'Duel.configure { |c| c.measure("allocations", skip: true) }\n' };

/** Plants that only the kit can hold, because it can do exactly so much more of the same work. */
const inKit = (rubyOf, baseline, names = NAMES) => ({
  ...{ suites: ["kit"], ways: ["command"], runs: names.length },
  measure: ({ options, run }) =>
    repeat(options.runs, (index) => {
      const name = names[index % names.length];
      const change = { baseline, candidate: kitWith(unrelatedCode() + rubyOf(name)) };
      return run(change, { inputs: options.alone ? only(name) : {} });
    }),
  judge: (runs) => ({
    measured: `${runs.filter(failed).length} failed, ${runs.filter(noticed).length} noticed; ${secondsOf(runs).toFixed(2)} s`,
  }),
});

/** Each call of every benchmark does this many units of work in place of 200. */
const everywhere = (units) => ({
  ...inKit(() => NAMES.map((name) => moreWork(name, units - 100)).join("\n"), {
    ...TIMING_ONLY,
    "duel/a_duel.rb": 'require "kit"\nKit::TIMES.default = 200\n',
  }),
  runs: 3,
});

const ONE_CALL_IN_200 = "49.times { super } if (@calls = @calls.to_i + 1) % 200 == 0; super";

export const RATES = {
  harmless: { ...harmlessRow([reached, unreached], 500), suites: UNTUNED, headline: true },
  "planted-3": planted(3, ["noticed"], [9, 10], IN_GEMS),
  "planted-7": planted(7, ["failed"], [99, 100], IN_GEMS),
  // 5% is the limit itself, where failing is as right as noticing.
  "rails-5": planted(5, ["noticed", "failed"], [9, 10], IN_RAILS),
  "rails-10": planted(10, ["failed"], [19, 20], IN_RAILS),
  ...Object.fromEntries(
    [3, 5, 7, 10].map((size) => [`kit-${size}`, inKit((name) => moreWork(name, size), TIMING_ONLY)]),
  ),
  "kit-object": inKit((name) => wrapped(name, "Object.new; super")),
  // In the benchmarks whose calls take up to 100 µs.
  "kit-rare": inKit((name) => wrapped(name, ONE_CALL_IN_200), TIMING_ONLY, NAMES.slice(0, 7)),
  "kit-all-1.5": everywhere(203),
  "kit-all-4": everywhere(208),
};
