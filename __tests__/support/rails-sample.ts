// Sampling a Rails application in one worker, which is far quicker than a comparison.
import { randomUUID } from "node:crypto";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { commit, execute, repository, scratch, write } from "./projects.ts";
import { FEW_GEMS, must, shopIn } from "./rails.js";
import { onNewestRuby } from "./tools.js";

// `rails new` is slow, so it runs once for each set of flags, and tests get copies.
const originals = new Map();
const home = join(tmpdir(), `duel-test-${randomUUID()}`);
afterAll(() => rmSync(home, { recursive: true, force: true }));

/** The shop's repository, with `files` committed. */
export async function shop(files = {}, flags = ["--database=sqlite3"]) {
  const key = flags.join();
  if (!originals.has(key))
    originals.set(key, shopIn(write(join(home, key), {}), [...FEW_GEMS, ...flags], onNewestRuby()));
  const dir = join(scratch(), "shop");
  cpSync(await originals.get(key), dir, { recursive: true });
  commit(dir, files);
  return dir;
}

/** The shop with more lines in its Gemfile. */
export async function shopWith(gems, files) {
  const dir = await shop(files);
  write(dir, { Gemfile: `${readFileSync(join(dir, "Gemfile"), "utf8")}${gems}\n` });
  await must(execute("bundle", ["lock", "--local"], dir, onNewestRuby()));
  return dir;
}

export const sampling = (dir, config, benchmarks, variables = {}) =>
  execute(
    "ruby",
    [`-I${join(repository, "src/runners/ruby/worker")}`, join(repository, "__tests__/support/rails-sample.rb")],
    write(dir, { ".duel.rb": `Duel.configure do |c|\n${config}\nend\n`, "duel/shop_duel.rb": benchmarks }),
    { ...onNewestRuby(), ...variables },
  );

/** What two iterations of each benchmark measure in one worker. A benchmark that finds something amiss raises. */
export async function sample(dir, ...rest) {
  await must(sampling(dir, ...rest));
  return JSON.parse(readFileSync(join(dir, "tmp/samples.json"), "utf8"));
}

export const errorsOf = (samples) =>
  Object.fromEntries(Object.entries(samples).flatMap(([name, { error }]) => (error ? [[name, error]] : [])));
