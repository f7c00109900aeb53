import { commandRunner } from "./command/runner.ts";
import type { Comparison } from "./comparison.ts";
import type { Definition } from "./definition.ts";
import { httpRunner } from "./http/runner.ts";
import { RubyRunner } from "./ruby/runner.ts";
import type { SuiteRunner } from "./runner.ts";

/** A runner for each kind of benchmark, in the order in which they run. Making one starts nothing. */
export function runnersFor(comparison: Comparison): Record<Definition["kind"], SuiteRunner> {
  return { ruby: new RubyRunner(comparison), process: commandRunner(comparison), load: httpRunner(comparison) };
}
