import type { BuildServices } from "../build/context.ts";
import type { LanguageName } from "../settings/languages.ts";
import { commandRunner } from "./command/runner.ts";
import { type Comparison, filesOf } from "./comparison.ts";
import { GoLanguage } from "./go/language.ts";
import { GoRunner } from "./go/runner.ts";
import { httpRunner } from "./http/runner.ts";
import type { Language } from "./language.ts";
import type { NodeServices } from "./node/language.ts";
import { NodeLanguage } from "./node/language.ts";
import { NodeRunner } from "./node/runner.ts";
import { PythonLanguage } from "./python/language.ts";
import { PythonRunner } from "./python/runner.ts";
import { RubyLanguage } from "./ruby/language.ts";
import type { RubyServices } from "./ruby/provision/interpreter-finder.ts";
import { RubyRunner } from "./ruby/runner.ts";
import type { SuiteRunner } from "./runner.ts";

interface Registration {
  Language: new (project: string, services: BuildServices) => Language;
  Runner: new (comparison: Comparison) => SuiteRunner;
}

/** The languages besides Ruby, whose benchmarks are written for other tools and found by those tools' conventions. */
const OTHERS: Partial<Record<LanguageName, Registration>> = {
  node: { Language: NodeLanguage, Runner: NodeRunner },
  python: { Language: PythonLanguage, Runner: PythonRunner },
  go: { Language: GoLanguage, Runner: GoRunner },
};

/** By the kind of their benchmarks, in the order in which they run. */
export type SuiteRunners = Record<string, SuiteRunner>;

/** The runners that a comparison may need. Making one starts nothing. */
export function runnersFor(comparison: Comparison): SuiteRunners {
  const others = Object.entries(OTHERS).filter(([name]) => filesOf(comparison.suite, name).length > 0);
  return {
    ruby: new RubyRunner(comparison),
    ...Object.fromEntries(others.map(([name, { Runner }]) => [name, new Runner(comparison)])),
    process: commandRunner(comparison),
    load: httpRunner(comparison),
  };
}

/** What the command or the Action may offer to the languages, such as a way to install an interpreter. */
export type LanguageServices = RubyServices & NodeServices;

/** The languages, by name. Ruby's own type is known because it also reads `.duel.rb`. */
export type Languages = Record<string, Language> & { ruby: RubyLanguage };

/** The languages for one run. Making one starts nothing. */
export function languagesFor(project: string, services: BuildServices & LanguageServices): Languages {
  const others = Object.entries(OTHERS).map(([name, { Language }]) => [name, new Language(project, services)]);
  return { ruby: new RubyLanguage(project, services), ...Object.fromEntries(others) };
}
