import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../failure.ts";
import { redact } from "../../report/redact.ts";
import { list } from "../../run/compare.ts";
import { entryAt, textOf } from "../../system/files.ts";
import { temporaryFolder } from "../../system/processes.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";
import { withFront } from "../session.ts";
import { complainOf } from "../streams.ts";
import { databaseOf } from "./database.ts";
import { adviceOn, DATA_EXAMPLE, DATA_FILE, railsBenchmarks, type Visited, visited } from "./pages.ts";
import type { Start, Survey } from "./survey.ts";
import { configuration, exampleOf, rubyString } from "./templates.ts";

const CODE = /^[ \t]*[^#\s]/m;

const WITHOUT_DATABASE = "c.use :rails, database: nil";

/** Rails generates integration tests into test/controllers. */
const TESTS = [
  "spec/requests/**/*_spec.rb",
  "spec/controllers/**/*_spec.rb",
  "test/integration/**/*_test.rb",
  "test/controllers/**/*_test.rb",
];

/** Visiting a few hundred pages, each for the first time, may take this many seconds. */
const VISITING_SECONDS = 300;

/** A line of `.duel.rb`, and what the application did under it. */
type Trial = { use: string; found: Visited; failure?: undefined } | { use: string; found?: undefined; failure: string };

/** Boots the application, to learn which of its data loads and which of its pages answer. */
export async function railsApplication(survey: Survey): Promise<Start | undefined> {
  const { project, config, benchmarks } = survey.settings;
  if (!["application", "environment"].every((name) => entryAt(join(project, `config/${name}.rb`)))) return undefined;
  const isConfigured = config !== undefined && /^[^#\n]*\buse[ (]*:rails\b/m.test(textOf(config) ?? "");
  const trials = await tryInTurn(survey, isConfigured ? ["c.use :rails"] : usesFor(project));
  const { use, found, failure } = trials.at(-1) as Trial;
  const tests = testsSetting(survey);
  const offer = tests ? ["", "# Uncomment this to also judge the requests that your tests make.", `# ${tests}`] : [];
  const files: Start["files"] = config ? {} : { ".duel.rb": configuration([use, ...offer]) };
  const adding = config && !isConfigured ? [`Add to .duel.rb: ${use}`] : [];
  // Without a benchmark file, the next `init` comes here again.
  if (!found) return { files, advice: adding, obstacle: `The application did not start.\n${failure}` };
  const path = exampleOf(benchmarks[0] ?? "", "rails");
  const hasDatabase = use !== WITHOUT_DATABASE;
  const advice = [
    ...trials.flatMap(({ use, failure }) => (failure ? `Did not choose \`${use}\`, which failed:\n${failure}\n` : [])),
    ...adding,
    ...adviceOn(found, path, hasDatabase),
    ...(tests ? [`Your tests can be benchmarks too. In .duel.rb, ${config ? "add" : "uncomment"}: ${tests}`] : []),
  ];
  return {
    files: { ...files, [path]: railsBenchmarks(found), ...(hasDatabase && { [DATA_FILE]: DATA_EXAMPLE }) },
    advice,
  };
}

function testsSetting({ settings: { project, tests } }: Survey): string | undefined {
  const globs = tests.length > 0 ? [] : TESTS.filter((glob) => matchFiles(project, [glob]).length > 0);
  return globs.length > 0 ? `c.tests = [${globs.map(rubyString).join(", ")}]` : undefined;
}

/** The ways to load data, from the most data to none. A page with nothing to list would hide an N+1 query. */
function usesFor(project: string): string[] {
  const database = databaseOf(project);
  if (!database) return [WITHOUT_DATABASE];
  const hasFixtures = matchFiles(project, ["{test,spec}/fixtures/**/*.yml", "!*/fixtures/files/**"]).length > 0;
  const fixtures = hasFixtures ? [", fixtures: :all"] : [];
  const seeds = CODE.test(textOf(join(project, "db/seeds.rb")) ?? "") ? [", seeds: true"] : [];
  const choices = new Set([[...fixtures, ...seeds].join(""), ...fixtures, ...seeds, ""]);
  return [...choices].map((data) => `c.use :rails, database: :${database}${data}`);
}

async function tryInTurn(survey: Survey, [use, ...others]: string[]): Promise<Trial[]> {
  if (use === undefined) return [];
  try {
    return [{ use, found: await visit(survey, use) }];
  } catch (error) {
    const later = await tryInTurn(survey, others);
    // If less data does not help, the data was not at fault.
    const last = later.at(-1);
    if (last?.failure) return [{ ...last, use }];
    return [{ use, failure: redact(messageOf(error), process.env) }, ...later];
  }
}

/** Has a worker visit the pages as it lists the benchmarks of a configuration made for that. */
async function visit({ settings }: Survey, use: string): Promise<Visited> {
  const { project, config, toml, ruby, gemfile, build, timeout } = settings;
  const folder = temporaryFolder();
  const [probe, answer] = [join(folder, ".duel.rb"), join(folder, "visited.json")];
  const lines = [
    'c.prepare(:version) { {"DUEL_RAILS_TRACELESS" => "1"} }',
    ...(config ? [`load ${rubyString(config)}`] : []),
    use,
    `c.benchmarks_from("config/environment.rb") { |_, dsl| Duel::Rails::Survey.write(${rubyString(answer)}); dsl.duel("survey") {} }`,
  ];
  writeFileSync(probe, configuration(lines));
  const options = {
    project,
    config: probe,
    toml,
    commands: [],
    tests: [],
    timeout: Math.max(timeout, VISITING_SECONDS),
    ...(ruby && { ruby }),
    ...(gemfile && { gemfile }),
    ...(build && { build }),
  };
  await withFront((front) => list(options, front), complainOf);
  return visited.parse(JSON.parse(readFileSync(answer, "utf8")));
}
