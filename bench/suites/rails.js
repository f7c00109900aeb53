// Eight requests of a default `rails new` application.
import { existsSync, renameSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { REGRESSIONS, SHOP, shopIn } from "../../__tests__/support/rails.js";
import { repeat } from "../shared/machine.js";
import { commit, execute, git, installed, median, must, onNewestRuby, scratch, write } from "../support.js";
import { edited } from "./changes.js";

/** These add tools that the application never loads. */
const SKIPPED = ["kamal", "thruster", "brakeman", "rubocop", "bundler-audit", "system-test"];

/** The gems that .ci/Gemfile lacks are installed on first use. An empty entry stands for the Ruby's own. */
const env = { GEM_HOME: join(installed, "rails"), GEM_PATH: `${join(installed, "rails")}:` };

/** Each request's action, and its arguments to `duel_request`. */
const REQUESTS = {
  "orders#index": '"GET /orders"',
  "orders#show": '"GET /orders/1"',
  "orders#new": '"GET /orders/new"',
  "orders#create": '"POST /orders", json: {sku: "A1"}, status: 201',
  "customers#index": '"GET /customers"',
  "customers#show": '"GET /customers/1"',
  "products#index": '"GET /products"',
  "products#show": '"GET /products/1"',
};

/** Gives each one-line method a body, so that a statement can be added to it. */
const withBodies = (text) => text.replace(/^ {2}def (\w+) = (.*)$/gm, "  def $1\n    $2\n  end");

const FILES = Object.fromEntries(Object.entries(SHOP).map(([path, text]) => [path, withBodies(text)]));

const controllerOf = (action) => `app/controllers/${action.split("#")[0]}_controller.rb`;

const placeOf = (action) =>
  `${controllerOf(action)}:${FILES[controllerOf(action)].split("\n").indexOf(`  def ${action.split("#")[1]}`) + 2}`;

export const N_PLUS_ONE = { [controllerOf("orders")]: withBodies(REGRESSIONS[controllerOf("orders")]) };

/** After each request, this works on for the percentage of its CPU time that the request left in `EXTRA`. */
const STRETCH = `EXTRA = [0]
module Stretch
  def call(env)
    began = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID, :nanosecond)
    response = super
    finish = began + (Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID, :nanosecond) - began) * (100 + EXTRA[0]) / 100
    nil while Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID, :nanosecond) < finish
    EXTRA[0] = 0
    response
  end
end
Rails.application.class.prepend(Stretch)
`;

/**
 * A request's time depends on how warm its worker is, so a fixed amount of work would be no fixed share of it. The share
 * is of the application's time only. It reads a little lower in the benchmark, which also makes the request's input.
 */
const PLANTING = {
  // The other request also runs a job, outside the application's call.
  targets: Object.keys(REQUESTS)
    .filter((name) => REQUESTS[name].includes("GET"))
    .map((name) => ({ name, place: placeOf(name), steps: 1 })),
  plants: {
    line: (project, place, percent) => ({
      baseline: edited(project, {}, STRETCH),
      candidate: edited(project, { [place]: `EXTRA[0] = ${percent}` }, STRETCH),
    }),
  },
};

export const railsSuite = (database) => ({
  ...PLANTING,
  env,
  entry: "app/models/product.rb",
  create: () => create(database),
  survey: () => ({
    unused: [placeOf("customers#admin")],
    benchmarks: Object.keys(REQUESTS).map((name) => ({ name, nanoseconds: 1e6, places: { [placeOf(name)]: 1 } })),
  }),
});

async function create(database) {
  const dir = join(scratch(), "shop");
  git(installed, "clone", await generated(database), dir);
  git(dir, "remote", "remove", "origin");
  const requests = Object.entries(REQUESTS).map(([name, rest]) => `duel_request "${name}", ${rest}\n`);
  commit(dir, {
    ...FILES,
    ".duel.rb": `Duel.configure { |c| c.use :rails, database: :${database.replace("3", "")}, seeds: true }\n`,
    "duel/shop_duel.rb": requests.join(""),
  });
  return dir;
}

/** What `rails new` made, which is kept for later runs. */
async function generated(database) {
  const dir = join(installed, "applications", database);
  if (!existsSync(dir)) {
    const flags = [`--database=${database}`, ...SKIPPED.map((name) => `--skip-${name}`)];
    const made = await shopIn(write(`${dir}-${process.pid}`, {}), flags, { ...onNewestRuby(), ...env });
    renameSync(made, dir);
    rmdirSync(`${dir}-${process.pid}`);
  }
  return dir;
}

/** The seconds of a boot as in production, without Duel, once Bootsnap's cache is warm. */
export async function bootSeconds(dir) {
  const production = { ...onNewestRuby(), ...env, RAILS_ENV: "production", SECRET_KEY_BASE_DUMMY: "1" };
  const boots = await repeat(4, () => must(execute("ruby", ["config/environment.rb"], dir, production)));
  return median(boots.slice(1).map(({ seconds }) => seconds));
}
