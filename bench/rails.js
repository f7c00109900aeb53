// Ten request benchmarks of a default `rails new` application: how often a harmless change passes, how long that takes
// beside booting the application, and what a round's two fresh databases cost.
// Arguments: the number of runs (10), then the databases (sqlite3 postgresql). With `regressions` among them, each
// also gets one run with an N+1 query, an extra partial, a job that does more work and a migration.
import { join } from "node:path";
import { HARMLESS, MORE_REQUESTS, must, REGRESSIONS, shopIn } from "../__tests__/support/rails.js";
import { freshRound, timingsOf } from "./shared/fresh-round.js";
import { noticedOf } from "./shared/outcomes.js";
import { commit, duel, execute, git, installed, median, onNewestRuby, scratch, table, write } from "./support.js";

/** These add tools that the application never loads. */
const SKIPPED = ["kamal", "thruster", "brakeman", "rubocop", "bundler-audit", "system-test"];
const BOOTS = 5;

/** The gems that .ci/Gemfile lacks are installed on first use. An empty entry stands for the Ruby's own. */
const env = { ...onNewestRuby(), GEM_HOME: join(installed, "rails"), GEM_PATH: `${join(installed, "rails")}:` };

/** As production boots it, without Duel, once Bootsnap's cache is warm. */
async function bootSeconds(dir) {
  const production = { ...env, RAILS_ENV: "production", SECRET_KEY_BASE_DUMMY: "1" };
  const seconds = [];
  for (let boot = 0; boot <= BOOTS; boot++) {
    seconds.push((await must(execute("ruby", ["config/environment.rb"], dir, production))).seconds);
  }
  return median(seconds.slice(1));
}

async function shopOn(database) {
  const dir = await shopIn(scratch(), [`--database=${database}`, ...SKIPPED.map((name) => `--skip-${name}`)], env);
  await must(duel(dir, ["init"], env));
  commit(dir, { "duel/more_duel.rb": MORE_REQUESTS });
  git(dir, "switch", "-c", "change");
  return write(dir, HARMLESS);
}

const compare = (dir) => duel(dir, ["--filter", "^(?!boot$)"], env);

async function measure(dir, runs) {
  const boot = await bootSeconds(dir);
  const ended = [];
  for (let run = 0; run < runs; run++) ended.push(await compare(dir));
  for (const { output } of ended.filter(({ status }) => status !== 0)) console.log(output);
  const seconds = ended.map((run) => run.seconds);
  const timings = ended.flatMap(timingsOf);
  return [
    `${ended.filter(({ result }) => result.status === "passed").length} of ${runs}`,
    noticedOf(ended),
    `${timings.filter(({ verdict }) => verdict === "unsettled").length} of ${timings.length}`,
    median(ended.map((run) => Math.max(...timingsOf(run).map(({ pairs }) => pairs)))),
    `${median(seconds).toFixed(1)} s`,
    `${boot.toFixed(2)} s`,
    `${(median(seconds) / boot).toFixed(1)} (at most ${(Math.max(...seconds) / boot).toFixed(1)})`,
    `${Math.round(await freshRound(dir, env))} ms`,
  ];
}

export default async function (runs = 10, ...words) {
  const named = words.filter((word) => word !== "regressions");
  const rows = [
    [
      "Database",
      "Passed",
      "Noticed",
      "Unsettled timings",
      "Rounds",
      "A run",
      "A boot",
      "Boots a run",
      "A round's databases",
    ],
  ];
  for (const database of named.length > 0 ? named : ["sqlite3", "postgresql"]) {
    const dir = await shopOn(database);
    rows.push([database, ...(await measure(dir, Number(runs)))]);
    if (words.includes("regressions")) console.log((await compare(write(dir, REGRESSIONS))).stdout);
  }
  table(rows);
}
