import { basename } from "node:path";
import { escapePath } from "tinyglobby";
import { allFiles, findBenchmarkFiles } from "../../run/benchmark-files.ts";
import { languagesOf } from "../../run/no-benchmarks.ts";
import { findScripts } from "../../runners/ruby/scripts.ts";
import { programsOnPath } from "../../system/programs.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";
import { railsApplication } from "./rails.ts";
import type { Start, Survey } from "./survey.ts";
import { configuration, EXAMPLE_COMMAND, exampleOf, firstBenchmarks, rubyString } from "./templates.ts";

/** Undefined if the project is not of this starter's kind. */
type Starter = (survey: Survey) => Start | undefined | Promise<Start | undefined>;

/** The starters are tried in this order, and the first that recognizes the project is used. */
const STARTERS: Starter[] = [
  givenCommands,
  existingBenchmarks,
  railsApplication,
  existingScripts,
  conventionalBenchmarks,
  anotherLanguage,
];

export async function chooseStart(survey: Survey): Promise<Start> {
  for (const starter of STARTERS) {
    const start = await starter(survey);
    if (start) return start;
  }
  return plainRuby(survey);
}

const HAS_BENCHMARKS: Start = { files: {}, advice: ["The project already has benchmarks."] };

function givenCommands({ settings: { commands } }: Survey): Start | undefined {
  return commands.length > 0 ? { files: {}, commands, advice: [] } : undefined;
}

function existingBenchmarks({ settings: { project, benchmarks, scripts } }: Survey): Start | undefined {
  const found = matchFiles(project, [...benchmarks, ...scripts]);
  return found.length > 0 ? HAS_BENCHMARKS : undefined;
}

function conventionalBenchmarks({ settings, languages }: Survey): Start | undefined {
  return allFiles(findBenchmarkFiles(languages, settings)).length > 0 ? HAS_BENCHMARKS : undefined;
}

function existingScripts(survey: Survey): Start | undefined {
  const scripts = findScripts(survey.settings.project);
  if (scripts.length === 0) return undefined;
  const use = `c.use :benchmark, scripts: [${scripts.map((script) => rubyString(escapePath(script))).join(", ")}]`;
  if (survey.settings.config) {
    const start = plainRuby(survey);
    return { ...start, advice: [...start.advice, `To run your benchmark-ips scripts too, add to .duel.rb: ${use}`] };
  }
  const files = { ".duel.rb": configuration([...libraryOf(survey).settings, use]) };
  return { files, advice: ["Your benchmark-ips scripts will run as they are, each report as one benchmark."] };
}

const RUBY_FILES = [".duel.rb", ".ruby-version", "Gemfile", "gems.rb", "*.gemspec", "{,lib/**/,app/**/}*.rb"];
const MANIFESTS = "{Cargo.toml,go.mod,package.json,pyproject.toml,CMakeLists.txt,Makefile,pom.xml,mix.exs,build.*}";

function anotherLanguage({ settings: { project }, env, languages }: Survey): Start | undefined {
  if (matchFiles(project, RUBY_FILES).length > 0) return undefined;
  for (const language of languagesOf(project, languages)) {
    const start = language.firstBenchmarks?.(project);
    if (start) return start;
  }
  if (programsOnPath("ruby", env).length > 0 && matchFiles(project, [MANIFESTS]).length === 0) return undefined;
  const advice = [
    "The workflow's command is only an example. Put your own in its place, and add a build if it needs one.",
  ];
  return { files: {}, commands: [EXAMPLE_COMMAND], advice };
}

function plainRuby(survey: Survey): Start {
  const { benchmarks, config } = survey.settings;
  const { name, settings } = config ? { name: undefined, settings: [] } : libraryOf(survey);
  const path = exampleOf(benchmarks[0] ?? "", "first");
  const files = { [path]: firstBenchmarks(name), ...(settings.length > 0 && { ".duel.rb": configuration(settings) }) };
  return { files, advice: [`Replace the example in ${path} with calls to your own code.`] };
}

/** The name to `require` a gem by, and the setting that gives it if it differs from the gem's name. */
function libraryOf({ settings: { project, library } }: Survey): { name?: string; settings: string[] } {
  if (library !== undefined) return { name: library ?? undefined, settings: [] };
  const [gemspec, another] = matchFiles(project, ["*.gemspec"]);
  if (!gemspec || another) return { settings: [] };
  const gem = basename(gemspec, ".gemspec");
  const features = matchFiles(project, ["lib/**/*.rb"]).map((file) => file.slice("lib/".length, -".rb".length));
  const usual = [gem, gem.replaceAll("-", "/")].find((name) => features.includes(name));
  if (usual) return { name: usual, settings: [] };
  const [name, ...others] = features.filter((feature) => !feature.includes("/"));
  if (name && others.length === 0) return { name, settings: [`c.library = ${rubyString(name)}`] };
  return { settings: ["c.library = nil # What to require before the benchmarks, if anything."] };
}
