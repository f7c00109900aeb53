import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../failure.ts";
import { list } from "../../run/compare.ts";
import { entryAt, textOf } from "../../system/files.ts";
import { temporaryFolder } from "../../system/processes.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";
import { withFront } from "../session.ts";
import { complainOf } from "../streams.ts";
import type { Start, Survey } from "./survey.ts";
import { configuration, exampleOf, railsBenchmarks, rubyString } from "./templates.ts";

/** The `database:` of the plugin, by the name of an adapter or its gem. */
const DATABASES = { postgresql: /^(pg|postg)/, trilogy: /^trilogy/, mysql2: /^mysql/, sqlite: /^sqlite/ };

const ADAPTER = /^[ \t]*(?:adapter|url):[ \t]*["']?(\w+)/gm;
const GEM = /^[ \t]*gem[ \t(]*["'](pg|trilogy|mysql2|sqlite3)["']/gm;
const CODE = /^[ \t]*[^#\s]/m;

/** A line of `.duel.rb`, and what the application did under it. */
interface Trial {
  use: string;
  paths: string[];
  failure?: string;
}

/** Boots the application, to learn which of its data loads and which of its pages answer. */
export async function railsApplication(survey: Survey): Promise<Start | undefined> {
  const { project, config, benchmarks } = survey.settings;
  if (!["application", "environment"].every((name) => entryAt(join(project, `config/${name}.rb`)))) return undefined;
  const isConfigured = config !== undefined && /^[^#\n]*\buse[ (]*:rails\b/m.test(textOf(config) ?? "");
  const trials = await tryInTurn(survey, isConfigured ? ["c.use :rails"] : usesFor(project));
  const { use, paths } = trials.at(-1) as Trial;
  const path = exampleOf(benchmarks[0] ?? "", "rails");
  const advice = [
    ...trials.flatMap(({ use, failure }) => (failure ? `With \`${use}\`: ${failure}`.split("\n") : [])),
    ...(config && !isConfigured ? [`Add to .duel.rb: ${use}`] : []),
    `Add the requests that need parameters, a session or another method to ${path}.`,
  ];
  return { files: { ...(!config && { ".duel.rb": configuration([use]) }), [path]: railsBenchmarks(paths) }, advice };
}

/** The ways to load data, from the most data to none. A page with nothing to list would hide an N+1 query. */
function usesFor(project: string): string[] {
  // An unknown adapter must not become nil, because DATABASE_URL would then lead to the user's own data.
  const database = databaseOf(project) ?? (matchFiles(project, ["config/database.*"]).length > 0 && "sqlite");
  if (!database) return ["c.use :rails, database: nil"];
  const fixtures = matchFiles(project, ["{test,spec}/fixtures/*.yml"]).length > 0 ? [", fixtures: :all"] : [];
  const seeds = CODE.test(textOf(join(project, "db/seeds.rb")) ?? "") ? [", seeds: true"] : [];
  const choices = new Set([[...fixtures, ...seeds].join(""), ...seeds, ...fixtures, ""]);
  return [...choices].map((data) => `c.use :rails, database: :${database}${data}`);
}

/** Finds the database adapter. The production section of database.yml usually comes last. */
function databaseOf(project: string): string | undefined {
  const namesIn = (file: string, pattern: RegExp): string[] =>
    [...(textOf(join(project, file)) ?? "").matchAll(pattern)].map(([, name = ""]) => name);
  return [...namesIn("Gemfile", GEM), ...namesIn("config/database.yml", ADAPTER)]
    .flatMap((name) => Object.entries(DATABASES).flatMap(([database, names]) => (names.test(name) ? database : [])))
    .at(-1);
}

async function tryInTurn(survey: Survey, [use, ...others]: string[]): Promise<Trial[]> {
  if (use === undefined) return [];
  try {
    return [{ use, paths: await answeringPaths(survey, use) }];
  } catch (error) {
    const later = await tryInTurn(survey, others);
    // If less data does not help, the data was not at fault.
    const last = later.at(-1);
    if (last?.failure) return [{ ...last, use }];
    return [{ use, paths: [], failure: messageOf(error) }, ...later];
  }
}

/** Lists the benchmarks of a configuration that makes one of each such page. */
async function answeringPaths(
  { settings: { project, config, toml, ruby, gemfile, build } }: Survey,
  use: string,
): Promise<string[]> {
  const probe = join(temporaryFolder(), ".duel.rb");
  const lines = [
    ...(config ? [`load ${rubyString(config)}`] : []),
    use,
    'c.benchmarks_from("config/environment.rb") { |_, dsl| Duel::Rails::Routes.answering.each { |path| dsl.duel(path) {} } }',
  ];
  writeFileSync(probe, configuration(lines));
  const options = {
    project,
    config: probe,
    toml,
    commands: [],
    ...(ruby && { ruby }),
    ...(gemfile && { gemfile }),
    ...(build && { build }),
  };
  return (await withFront((front) => list(options, front), complainOf)).map(({ name }) => name);
}
