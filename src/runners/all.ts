import type { BuildServices } from "../build/context.ts";
import { commandRunner } from "./command/runner.ts";
import type { Comparison } from "./comparison.ts";
import type { Definition } from "./definition.ts";
import { httpRunner } from "./http/runner.ts";
import type { Language } from "./language.ts";
import { RubyLanguage } from "./ruby/language.ts";
import type { RubyServices } from "./ruby/provision/interpreter-finder.ts";
import { RubyRunner } from "./ruby/runner.ts";
import type { SuiteRunner } from "./runner.ts";

/** A runner for each kind of benchmark, in the order in which they run. Making one starts nothing. */
export function runnersFor(comparison: Comparison): Record<Definition["kind"], SuiteRunner> {
  return { ruby: new RubyRunner(comparison), process: commandRunner(comparison), load: httpRunner(comparison) };
}

/** What the command or the Action may offer to the languages, such as a way to install an interpreter. */
export type LanguageServices = RubyServices;

/** The languages, by name. Ruby's own type is known because it also reads `.duel.rb`. */
export type Languages = Record<string, Language> & { ruby: RubyLanguage };

/** The languages for one run. Making one starts nothing. */
export function languagesFor(project: string, services: BuildServices & LanguageServices): Languages {
  return { ruby: new RubyLanguage(project, services) };
}
