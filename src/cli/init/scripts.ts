import { escapePath } from "tinyglobby";
import { messageOf } from "../../failure.ts";
import { nameList } from "../../report/names.ts";
import { redact } from "../../report/redact.ts";
import { type ScriptTrial, tryScripts } from "../../run/script-trials.ts";
import { findOneShotScripts, findScripts, installsGems } from "../../runners/ruby/scripts.ts";
import { linesOf, oneLine } from "../../text/plain.ts";
import { counting } from "../../text/units.ts";
import { withFront } from "../session.ts";
import { complainOf } from "../streams.ts";
import type { Survey } from "./survey.ts";
import { rubyString } from "./templates.ts";

const ONE_SHOT = "Duel does not run Benchmark.bm or bmbm. Put one iteration of each report in a duel block.";

/** What to do with the scripts that a project already has. */
export interface Enrolment {
  /** The lines of `.duel.rb` that name the scripts that work. There are none if none does. */
  use: string[];
  advice: string[];
  obstacle?: string;
}

/**
 * Tries the project's scripts, and leaves out those that fail or do harm.
 * @param library What to require first, where `init` is about to write that into `.duel.rb`.
 */
export async function enrolScripts(survey: Survey, library?: string | null): Promise<Enrolment | undefined> {
  const { options, top } = survey;
  const found = findScripts(options.project);
  const oneShot = findOneShotScripts(options.project);
  const unfit = oneShot.length > 0 ? [`Left out ${nameList(oneShot, oneLine)}: ${ONE_SHOT}`] : [];
  if (found.length === 0) return unfit.length > 0 ? { use: [], advice: unfit } : undefined;
  const installing = found.filter((script) => installsGems(options.project, script));
  const others = found.filter((script) => !installing.includes(script));
  let trials: ScriptTrial[];
  try {
    const given = { ...options, ...(library !== undefined && { library }) };
    trials = redact(await withFront((front) => tryScripts(others, top, given, front), complainOf), process.env);
  } catch (error) {
    const obstacle = `The project's scripts could not be tried.\n${redact(messageOf(error), process.env)}`;
    return { use: [], advice: [], obstacle };
  }
  const sound = trials.filter((trial) => !faultOf(trial));
  const count = sound.flatMap(({ benchmarks }) => benchmarks).filter(({ error }) => error === null).length;
  const advice = [
    ...unfit,
    ...installing.map((script) => `Left out ${oneLine(script)}: it installs gems of its own, with bundler/inline.`),
    ...trials.flatMap((trial) => (faultOf(trial) ? `Left out ${oneLine(trial.script)}: ${faultOf(trial)}` : [])),
    ...sound.flatMap(remarksOn),
    ...(count > 0
      ? [`Found ${counting(count, "benchmark")} in ${counting(sound.length, "script")}, to run unchanged.`]
      : []),
  ];
  const names = sound.map(({ script }) => `  ${rubyString(escapePath(script))}`);
  const lines = ["c.use :benchmark, scripts: [", ...names.join(",\n").split("\n"), "]"];
  return { use: sound.length > 0 ? lines : [], advice };
}

function faultOf({ benchmarks, overwritten }: ScriptTrial): string | undefined {
  if (overwritten.length > 0) return `it changes ${nameList(overwritten, oneLine)}.`;
  if (benchmarks.some(({ error }) => error === null)) return undefined;
  return benchmarks[0]?.error ? headline(benchmarks[0].error) : "it defines no benchmark.";
}

function remarksOn({ script, benchmarks, left }: ScriptTrial): string[] {
  const broken = benchmarks.filter(({ error }) => error !== null);
  return [
    ...broken.map(({ name, error }) => `${oneLine(name)} will be reported as broken: ${headline(error ?? "")}`),
    ...(left.length > 0 ? [`${oneLine(script)} writes ${nameList(left, oneLine)}, which git should ignore.`] : []),
  ];
}

/** An error without its backtrace, whose lines are indented. */
function headline(error: string): string {
  return oneLine(
    linesOf(error)
      .filter((line) => /^\S/.test(line))
      .slice(0, 2)
      .join(" "),
  );
}
