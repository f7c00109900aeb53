import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { duel, execute, project, repository, scratch } from "../../../support/projects.ts";
import { must, shopIn } from "../../../support/rails.js";
import { errorsOf, sample, sampling, shop } from "../../../support/rails-sample.ts";
import { onNewestRuby } from "../../../support/tools.js";

const env = onNewestRuby();

const ECHO = {
  "config/routes.rb": `Rails.application.routes.draw do
    resources :orders, :products, :customers
    match "echo/:word" => "echo#show", via: :all
    get "away" => redirect("/orders?page=2&token=k3J9xQ2mZ8vB1n")
  end`,
  "app/controllers/echo_controller.rb": `class EchoController < ApplicationController
    def show = raise([request.method, params[:word], params[:tags], request.headers["X-Token"], request.media_type].to_json)
  end`,
};

test("requests, and what they are measured by", async () => {
  const samples = await sample(
    await shop(ECHO),
    'c.use :activerecord, query_time: true, ignore: ->(query) { query[:name] == "Product Count" }\nc.use :rails, seeds: true',
    `duel_request "list", "/orders"
     duel_request "place", "POST /orders", json: {sku: "A1"}, status: 201, before_sample: -> { raise "kept" if Order.count != 10 }
     duel_request "refused", "POST /orders", json: {sku: "A1"}, status: 200
     duel_request "cached", "GET /products/1"
     duel_request "redirect", "GET /away"
     duel_request "allowed", "GET /away", status: 301
     duel_request "missing", "GET /orders/99"
     duel_request "expected", "GET /orders/99", status: [404, 410]
     duel_request "unexpected", "GET /orders", status: 201
     duel_request "query", "get /echo/café", params: {tags: [1, 2]}, headers: {"x-token": "t"}
     duel_request "form", "PATCH /echo/a", params: {tags: ["é"]}
     duel_request("block", "PUT /echo/a", json: {tags: [1]}, setup: -> { @token = "own" }) { |env| env["HTTP_X_TOKEN"] = @token }
     duel "cache" do
       untimed { Rails.cache.clear }
       2.times { Rails.cache.fetch(["rate", 7]) { 1 } }
       Rails.cache.read_multi("rate/7", "rate/8")
     end
     duel "twice" do
       untimed { ConfirmJob.perform_later(Order.first) }
       Product.count
       Product.cache { 2.times { Product.where("id IN (1, 2) AND name <> 'it''s'").load } }
     end
     duel_request "kept", "POST /orders", params: {sku: "B"}, rollback: false
     duel "reset" do
       once do
         raise "not kept" unless Order.where(sku: "B", confirmed: true).count == 5
         Duel::Rails.reset_data
         raise "not reset" unless Order.count == 10
       end
     end
     duel("measured reset") { Duel::Rails.reset_data }`,
  );
  expect(errorsOf(samples)).toEqual({
    missing: expect.stringMatching(
      /^GET \/orders\/99 answered 404, but the status: option expects 200..399.*Couldn't find Order/,
    ),
    redirect: expect.stringMatching(/^GET \/away redirects to \/orders\?page=2&token=… \(status 301\)/),
    refused: "POST /orders answered 201, but the status: option expects 200",
    unexpected: "GET /orders answered 200, but the status: option expects 201",
    query: expect.stringContaining('["GET","café",["1","2"],"t",null]'),
    form: expect.stringContaining('["PATCH","a",["é"],null,"application/x-www-form-urlencoded"]'),
    block: expect.stringContaining('["PUT","a",[1],"own","application/json"]'),
    "measured reset": expect.stringContaining("Duel::Rails.reset_data cannot be called while measuring"),
  });
  expect(samples.list.totals).toMatchObject({
    active_record_queries: 4,
    active_record_instantiations: 40,
    rails_views: 4,
  });
  expect(samples.list.totals.active_record_query_time).toBeGreaterThan(0);
  expect(samples.list.details.active_record_instantiations).toBe("10× Customer\n10× Order");
  expect(samples.place.totals).toMatchObject({ active_record_queries: 8, active_record_transactions: 4 });
  expect(samples.kept.totals).toMatchObject({ active_record_queries: 8, active_record_transactions: 4 });
  expect(samples.cached.totals).toMatchObject({ rails_cache_reads: 2, rails_cache_misses: 0, rails_cache_writes: 0 });
  expect(samples.cache.totals).toMatchObject({ rails_cache_reads: 8, rails_cache_misses: 4, rails_cache_writes: 2 });
  expect(samples.cache.details.rails_cache_reads).toBe("4× rate/?");
  expect(samples.twice.totals).toMatchObject({ active_record_queries: 2, active_record_cached_queries: 2 });
  expect(samples.twice.details.active_record_queries).toBe(
    '1× SELECT "products".* FROM "products" WHERE (id IN (…) AND name <> ?)',
  );
});

test("PostgreSQL counts a request's only query, though a rollback follows it", async () => {
  const samples = await sample(
    await shop({}, ["--database=postgresql"]),
    "c.use :rails, database: :postgresql, seeds: true",
    'duel_request "one", "GET /orders/1"\nduel_request "none", "GET /up"',
  );
  expect([samples.one.totals.postgres_queries, samples.none.totals.postgres_queries]).toEqual([2, 0]);
});

test("the recipe in the docs runs", async () => {
  const page = readFileSync(join(repository, "docs/rails.md"), "utf8");
  const [, config] = page.match(/^ {2}(c\.use :rails.*)$/m);
  const [, benchmarks] = page.match(/^# duel\/rails_duel\.rb\n(.*?)^```/ms);
  const samples = await sample(await shop({}, ["--database=postgresql"]), config, benchmarks);
  expect(errorsOf(samples)).toEqual({});
  expect(Object.keys(samples)).toEqual(["orders: list", "orders: place", "admin", "confirm an order"]);
});

const FIXTURES = {
  "test/fixtures/customers.yml": "ann:\n  name: Ann\n",
  "test/fixtures/products.yml": "pen:\n  price: <%= rand(1_000_000) %>\n",
};

test.each([
  ["sqlite3", ":sqlite"],
  ["postgresql", ":postgresql, settings: {work_mem: '8MB'}"],
  ["trilogy", ":trilogy"],
])("%s: fixtures, the seed, reset, pending migrations and no jobs", async (adapter, database) => {
  const migration = "class AddNotes < ActiveRecord::Migration[8.1]\n  def change = create_table(:notes)\nend\n";
  const samples = await sample(
    await shop({ ...FIXTURES, "db/migrate/2_add_notes.rb": migration }, [`--database=${adapter}`]),
    `c.use :rails, fixtures: :all, seed: 7, reset: true, jobs: false, database: ${database}`,
    `duel_request "place", "POST /orders", json: {}, rollback: false, before_sample: -> { raise "not reset" if Order.any? }
     duel "data" do
       raise "not seeded" unless Product.sole.price == Random.new(7).rand(1_000_000)
       Product.connection.select_all("SELECT * FROM notes")
     end`,
  );
  expect(errorsOf(samples)).toEqual({});
  expect(samples.place.totals.active_record_queries).toBe(4);
});

test.each([
  ["sqlite3", ":sqlite", "", "RANDOM()"],
  ["postgresql", ":postgresql", ", id: :uuid", "RANDOM()"],
  ["trilogy", ":trilogy", "", "RAND()"],
])("%s: seeds that draw on chance give the same data each time", async (adapter, database, key, random) => {
  const dir = await shop(
    {
      "db/schema.rb": `ActiveRecord::Schema[8.1].define(version: 1) { create_table(:products${key}) { |t| t.string :name } }`,
      "db/seeds.rb": `20.times { Product.create!(name: SecureRandom.hex) }
        File.write("tmp/drawn", "#{Product.order(Arel.sql("${random}")).pluck(:id, :name)}\\n", mode: "a")
        abort "drawn"`,
    },
    [`--database=${adapter}`],
  );
  for (const _ of [1, 2]) await sampling(dir, `c.use :rails, seeds: true, database: ${database}`, "");
  const [first, second] = readFileSync(join(dir, "tmp/drawn"), "utf8").split("\n");
  expect(new Set(first.match(/\b[\da-f]{32}\b/g)).size).toBe(20);
  expect(second).toBe(first);
});

test("an environment borrowed from production reaches none of production's services", async () => {
  const outside = scratch();
  const dir = await shopIn(
    scratch(),
    [
      "--skip-bundle",
      "--skip-asset-pipeline",
      "--skip-bootsnap",
      "--skip-javascript",
      "--skip-jbuilder",
      "--skip-solid",
    ],
    env,
    {
      Gemfile: 'source Gem.sources.first.uri.to_s\ngem "rails"\ngem "sqlite3"\ngem "redis", group: :production\n',
      "config/database.yml": `production:
      primary: {adapter: sqlite3, url: "sqlite3:${outside}/real.sqlite3", timeout: 1234}
      copy: {adapter: sqlite3, database: "${outside}/real.sqlite3", replica: true}
      logs: {adapter: postgresql, host: "${outside}", migrations_paths: db/logs_migrate}`,
      "db/logs_schema.rb": "ActiveRecord::Schema[8.1].define(version: 1) { create_table(:lines) }",
      "app/models/line.rb": "class Line < ActiveRecord::Base\n  establish_connection :logs\nend\n",
      "config/shop.yml": "production:\n  currency: EUR\n",
      "config/cable.yml": "production:\n  adapter: missing\n",
      "config/storage.yml": `cloud:\n  service: Disk\n  root: ${outside}\n`,
      "config/environments/production.rb": `Rails.application.configure do
      config.eager_load = config.force_ssl = config.require_master_key = true
      config.hosts << "shop.example"
      config.cache_store = :file_store, "${outside}"
      config.active_storage.service = :cloud
      config.action_mailer.delivery_method = :file
      config.action_mailer.file_settings = {location: "${outside}"}
      config.active_job.queue_adapter = :async
      config.x.client = Redis
    end`,
    },
  );
  const samples = await sample(
    dir,
    "c.use :rails, seeds: true",
    `duel_request "list", "GET /orders", status: 200
     duel "services", around_iteration: Duel::Rails::ROLLBACK do
       raise "not undone" unless Line.create! && Line.count == 1
       raise "no section" unless Rails.application.config_for(:shop).currency == "EUR"
       raise "setting lost" unless Order.connection_db_config.configuration_hash[:timeout] == 1234
       Rails.cache.write("key", 1)
       ActionCable.server.broadcast("news", {})
       ActiveStorage::Blob.service.upload("abcdef", StringIO.new("text"))
       ActionMailer::Base.new.mail(to: "a@example.invalid", from: "b@example.invalid", subject: "s", body: "text").deliver
     end`,
    { DATABASE_URL: `sqlite3:${outside}/real.sqlite3`, LOGS_DATABASE_URL: `sqlite3:${outside}/logs.sqlite3` },
  );
  expect(errorsOf(samples)).toEqual({});
  expect((await execute("ls", ["-A"], outside)).output).toBe("");
});

test("an environment of the application's own is used as it is", async () => {
  const dir = await shop({
    ...FIXTURES,
    "config/environments/staging.rb": `Rails.application.configure do
      config.eager_load = config.force_ssl = config.x.staged = true
      config.hosts << ".shop.example"
    end`,
  });
  const samples = await sample(
    dir,
    "c.use :rails, environment: :staging, fixtures: %w[customers], active_record: false",
    `duel_request "list", "GET /customers", status: 200
     duel("own") { raise "amiss" unless Rails.configuration.x.staged == true && Customer.one? && Product.none? }`,
  );
  expect(errorsOf(samples)).toEqual({});
  expect(samples.list.totals).toMatchObject({ rails_views: 6 });
  expect(samples.list.totals).not.toHaveProperty("active_record_queries");
  expect((await sampling(dir, "c.use :rails, fixtures: :custmers", "")).output).toContain("there is no custmers.yml");
});

test("init passes over data that does not load, and needs no database", async () => {
  const dir = await shop({ ...FIXTURES, "db/seeds.rb": 'raise "for development only"' });
  expect((await must(duel(dir, ["init"], env))).output).toContain("for development only");
  expect(readFileSync(join(dir, ".duel.rb"), "utf8")).toContain("database: :sqlite, fixtures: :all\n");

  const models = ["customer", "order", "product"].map((name) => [`app/models/${name}.rb`, null]);
  const bare = await shop(Object.fromEntries(models), ["--skip-active-record"]);
  await must(duel(bare, ["init"], env));
  expect(readFileSync(join(bare, ".duel.rb"), "utf8")).toContain("database: nil\n");
  expect(readFileSync(join(bare, "duel/rails_duel.rb"), "utf8")).toMatch(/201\nduel_request "GET \/up", "GET \/up"\n$/);
});

test("init does not leave an application whose adapter it lacks on its own database", async () => {
  const dir = project({
    "config/application.rb": "",
    "config/environment.rb": "",
    "config/database.yml": "production:\n  adapter: sqlserver\n",
  });
  await duel(dir, ["init"], env);
  expect(readFileSync(join(dir, ".duel.rb"), "utf8")).toContain("database: :sqlite\n");
});

test.each([
  ["c.use :rails, database: :oracle", "", "database: of c.use :rails must be one of :sqlite, :postgresql"],
  ["c.use :rails, fixture: :all", "", "c.use :rails has no option fixture:"],
  ["c.use :rails, database: :postgresql, fixture: :all", "", "the plugin :postgresql has no option fixture:"],
  ["c.use :rails, database: nil, seeds: true", "", "seeds: of c.use :rails needs a database"],
  ["c.use :rails, database: nil", 'duel_sign_in "/login"', "shop_duel.rb:1: duel_sign_in needs either the path"],
  ["c.use :rails, database: nil", 'duel_request "a", "/", as: :ann', "the name of a duel_sign_in above it"],
  ["c.use :activerecord, ignore: /x/", "", "ignore: of c.use :activerecord must be a lambda"],
  ["c.use :rails, database: nil", 'duel_request "GET /"', "shop_duel.rb:1: duel_request needs a name, and then"],
  ["c.use :rails, database: nil", 'duel_request "a", "/", params: {}, json: {}', "params: or json:, and not both"],
  ["c.use :rails, database: nil", 'duel_request "a", "/", status: "ok"', "status: of duel_request must be"],
  [
    "c.use :rails, database: nil",
    'duel_request "a", "/", body: ""',
    "duel_request has no option body:. It takes params:",
  ],
])("%s %s is refused", async (config, benchmarks, message) => {
  const dir = project({
    ".duel.rb": `Duel.configure { |c| ${config} }`,
    "duel/shop_duel.rb": benchmarks,
    "config/environment.rb": "",
  });
  expect(await duel(dir, ["list"], env)).toMatchObject({ status: 2, output: expect.stringContaining(message) });
});
