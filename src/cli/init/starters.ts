import { basename } from "node:path";
import { allFiles, findBenchmarkFiles } from "../../run/benchmark-files.ts";
import { languagesOf } from "../../run/no-benchmarks.ts";
import { programsOnPath } from "../../system/programs.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";
import { railsApplication } from "./rails.ts";
import { enrolScripts } from "./scripts.ts";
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

export async function chooseStart(survey: Survey, starters = STARTERS): Promise<Start> {
  for (const starter of starters) {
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

async function existingScripts(survey: Survey): Promise<Start | undefined> {
  const { config } = survey.settings;
  const library = libraryOf(survey);
  const enrolment = await enrolScripts(survey, library.settings.length > 0 ? (library.name ?? null) : undefined);
  if (!enrolment) return undefined;
  const { use, advice, obstacle } = enrolment;
  if (obstacle) return { files: {}, advice, obstacle };
  if (use.length > 0 && !config) return { files: { ".duel.rb": configuration([...library.settings, ...use]) }, advice };
  const start = await chooseStart(survey, STARTERS.slice(STARTERS.indexOf(existingScripts) + 1));
  const adding = use.length > 0 ? ["To run them, add to .duel.rb:", ...use.map((line) => `  ${line}`)] : [];
  return { ...start, advice: [...advice, ...adding, ...start.advice] };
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
  const { benchmarks } = survey.settings;
  const { name, settings } = libraryOf(survey);
  const path = exampleOf(benchmarks[0] ?? "", "first");
  const files = { [path]: firstBenchmarks(name), ...(settings.length > 0 && { ".duel.rb": configuration(settings) }) };
  return { files, advice: [`Replace the example in ${path} with calls to your own code.`] };
}

/** The name to `require` a gem by, and the setting that gives it if it differs from the gem's name. */
function libraryOf({ settings: { project, library, config } }: Survey): { name?: string; settings: string[] } {
  if (config) return { settings: [] };
  if (library !== undefined) return { name: library ?? undefined, settings: [] };
  const gems = matchFiles(project, ["*.gemspec"]).map((gemspec) => basename(gemspec, ".gemspec"));
  if (gems.length === 0) return { settings: [] };
  const features = matchFiles(project, ["lib/**/*.rb"]).map((file) => file.slice("lib/".length, -".rb".length));
  // Of several gems, such as shop and shop-rails, the one with the shortest name is taken to be the main one.
  const names = gems.sort((one, other) => one.length - other.length).flatMap((gem) => [gem, gem.replaceAll("-", "/")]);
  const usual = names.find((name) => features.includes(name));
  if (usual) return { name: usual, settings: gems.length > 1 ? [`c.library = ${rubyString(usual)}`] : [] };
  const [name, ...others] = features.filter((feature) => !feature.includes("/"));
  if (name && others.length === 0) return { name, settings: [`c.library = ${rubyString(name)}`] };
  return { settings: ["c.library = nil # What to require before the benchmarks, if anything."] };
}
