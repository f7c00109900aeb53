import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COUNTS_ONLY, commit, duel, git, write } from "../support/projects.ts";
import { MORE_REQUESTS, must, REGRESSIONS, SHOP } from "../support/rails.js";
import { shop } from "../support/rails-sample.ts";
import { onNewestRuby } from "../support/tools.js";

const env = { ...onNewestRuby(), ...COUNTS_ONLY };
const read = (dir, file) => readFileSync(join(dir, file), "utf8");

const pricing = (version, objects) => ({
  [`vendor/pricing-${version}/pricing.gemspec`]: `Gem::Specification.new("pricing", "${version}") { |s| s.summary = "s"; s.authors = ["a"] }`,
  [`vendor/pricing-${version}/lib/pricing.rb`]: `module Pricing\n  def self.quote = Array.new(${objects}) { Object.new }\nend\n`,
});

const MORE = `${MORE_REQUESTS}duel("quote") { Pricing.quote }\n`;

/** The shop after `duel init`, with a branch that has every regression and a newer gem. */
async function regressedShop(database) {
  const dir = await shop({ ...pricing(1, 48), ...pricing(2, 50) }, [`--database=${database}`]);
  const gemfile = read(dir, "Gemfile");
  const using = (version) => ({ Gemfile: `${gemfile}gem "pricing", path: "vendor/pricing-${version}"\n` });
  await must(duel(dir, ["init"], env));
  commit(dir, { ...using(1), "duel/more_duel.rb": MORE });
  git(dir, "switch", "-c", "change");
  commit(dir, { ...REGRESSIONS, ...using(2) });
  return dir;
}

function countsOf({ counted }, measure) {
  const { baseline, candidate, n } = counted[measure];
  return [baseline / n, candidate / n];
}

function expectRegressions({ benchmark, result, output }) {
  const counts = (name, measure) => countsOf(benchmark(name), measure);
  const failed = result.benchmarks.filter(({ passed }) => !passed).map(({ name }) => name);
  expect(failed.sort(), output).toEqual(["GET /orders", "place"]);

  expect(benchmark("GET /orders").regressed).toEqual(expect.arrayContaining(["active_record_queries", "allocations"]));
  expect(counts("GET /orders", "active_record_queries")).toEqual([2, 11]);
  expect(benchmark("GET /orders").details.active_record_queries.candidate).toMatch(
    /^10× SELECT "customers".\* FROM "customers" WHERE "customers"."id" = /,
  );
  expect(output).toMatch(/0 → 10× SELECT "customers".* = \? LIMIT \?\n +from app\/views\/orders\/index.html.erb:2\n/);
  expect(output).not.toContain('FROM "orders"');
  expect(benchmark("GET /customers").noticed).toContain("rails_views");
  expect(counts("GET /customers", "rails_views")).toEqual([12, 13]);
  expect(benchmark("GET /customers").details.rails_views.candidate).toContain(
    "1× app/views/customers/_banner.html.erb",
  );
  expect(benchmark("place").regressed).toContain("active_record_queries");
  expect(benchmark("place").details.active_record_queries.candidate).toContain('1× SELECT SUM("products"."price")');
  expect(benchmark("place").causes[0]).toMatchObject({ file: "app/jobs/confirm_job.rb", line: 4, changed: true });
  expect(benchmark("GET /products").noticed).toContain("allocations");
  expect(counts("quote", "allocations").map(Math.round)).toEqual([49, 51]);
}

test("on SQLite, each cost fails or is noticed, and is named, with each side's own schema and bundle", async () => {
  const dir = await regressedShop("sqlite3");
  expect(read(dir, ".duel.rb")).toContain("c.use :rails, database: :sqlite, seeds: true\n");
  expect([...read(dir, "duel/rails_duel.rb").matchAll(/^duel_\w+ "(.*?)"/gm)].map(([, name]) => name)).toEqual([
    ...["boot", "GET /orders", "GET /orders/new", "GET /customers", "GET /products", "GET /up"],
    ...["GET /orders/:id", "GET /customers/:id"],
  ]);
  const admin = "app/controllers/customers_controller.rb";
  commit(dir, { [admin]: SHOP[admin].replace(":ok", ":no_content") });

  const ran = await duel(dir, ["--causes", "20", "--filter", "^(?!boot|product)"], env);
  expectRegressions(ran);
  expect(ran.benchmark("admin").skipped).toMatch(/status 200.*status 204/);
  expect(git(dir, "status", "--porcelain")).toBe("");
  expect(git(dir, "status", "--porcelain", "--ignored", "db", "log", "storage")).toBe("");
});

test("on PostgreSQL too, where the server counts the same", async () => {
  const dir = await regressedShop("postgresql");
  expect(read(dir, ".duel.rb")).toContain("database: :postgresql");
  // Confirming a failure would boot Rails thirty times more, so every measure is given room.
  const room = `%w[allocations active_record_queries postgres_queries postgres_blocks].each { c.measure _1, tolerance: 1e6 }
    c.measure "postgres_time", limit: 100, notice: 100`;
  write(dir, { ".duel.rb": `${read(dir, ".duel.rb")}Duel.configure { |c| ${room} }` });
  const ran = await must(duel(dir, ["--causes", "0", "--filter", "^GET /(orders|products)$|place"], env));
  for (const measure of ["active_record_queries", "postgres_queries"]) {
    expect(countsOf(ran.benchmark("GET /orders"), measure)).toEqual([2, 11]);
    const [before, after] = countsOf(ran.benchmark("place"), measure);
    expect(after - before).toBe(1);
  }
  // Only the candidate's schema has the new column.
  const [before, after] = countsOf(ran.benchmark("GET /products"), "allocations");
  expect(after).toBeGreaterThan(before + 10);
});

test("bundle: false gives both sides the candidate's gems, both have its built assets, and a process boots as a worker does", async () => {
  const dir = await regressedShop("sqlite3");
  const check =
    'require "./config/environment"; exit(Pricing.quote.size == 50 && Order.count == 10 && Rails.env.benchmark? && File.exist?("app/assets/builds/shop.css"))';
  write(dir, {
    ".duel.rb": "Duel.configure { |c| c.use :rails, bundle: false, seeds: true }",
    "app/assets/builds/.gitignore": "*",
    "app/assets/builds/shop.css": "",
    "duel/check_duel.rb": `duel_process "check", code: %(${check}), runs: 1`,
  });
  const { benchmark, result } = await must(duel(dir, ["--filter", "check"], env));
  expect(benchmark("check")).toMatchObject({ passed: true, skipped: null });
  expect(result.dependencies).toEqual([]);
});
