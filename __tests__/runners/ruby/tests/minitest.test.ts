import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { renderText } from "../../../../src/report/terminal.ts";
import { accept } from "../../../../src/result/accept.ts";
import { duel, write } from "../../../support/projects.ts";
import { SHOP } from "../../../support/rails.js";
import { onNewestRuby } from "../../../support/tools.js";
import { configure } from "../../../support/versions.ts";
import { actionOf, changedShop, compareTests, regressionsOf } from "./shop.ts";

const tests = (name, body, kind = "ActionDispatch::IntegrationTest") =>
  `require "test_helper"\n\nclass ${name}Test < ${kind}\n${body}\nend\n`;

const ORDERS = `  setup { 2.times { Order.create!(customer: Customer.create!(name: "Ann"), sku: "A") } }

  50.times { |number| test("list #{number}") { get "/orders"; assert_response :ok } }

  test "place" do
    perform_enqueued_jobs { post "/orders", params: {sku: "B"} }
    assert_response :created
  end

  test "show" do
    get "/orders/#{Order.first.id}"
    assert_response :ok
  end`;

const pages = (actions) => `class PagesController < ApplicationController
${Object.entries(actions)
  .map(([name, body]) => `  def ${name}\n    ${body}\n    head :ok\n  end\n`)
  .join("")}end\n`;

/** Each action's code on the baseline and on the candidate, and how many orders its one customer has. */
const PAGES = {
  one_row: ["Customer.includes(:orders).each { it.orders.to_a }", "Customer.all.each { it.orders.to_a }", 1],
  joined: ["Order.eager_load(:customer).map(&:customer)", "Order.all.map(&:customer)", 1],
  one_parent: ["Order.all.map(&:sku)", "Order.all.map(&:customer)", 2],
  by_id: ["Order.ids", "Order.ids.each { Order.find(it) }", 3],
  later: ["CountJob.perform_later", "CountJob.perform_later", 2],
  wasteful: ["nil", "20_000.times { Object.new }", 0],
  twice: ["Product.count", "Product.count; Product.count\n    Product.count", 2],
  one_more: ["Order.all.to_a", "Order.all.to_a; Product.first", 2],
  memoized: ["Order.all.to_a", "Order.all.each { @sale ||= Product.count }", 2],
  old_loop: ["Order.all.each { Product.find_by(id: it.id) }", "Order.all.each { Product.find_by(price: it.id) }", 3],
  first_time: ["nil", "$table ||= Array.new(50_000) { Object.new }", 0],
};

const pagesOf = (side) => pages(Object.fromEntries(Object.entries(PAGES).map(([name, code]) => [name, code[side]])));
const countJob = (work) => `class CountJob < ApplicationJob\n  def perform = ${work}\nend\n`;

const BASELINE = {
  "config/routes.rb": SHOP["config/routes.rb"].replace(
    /^end/m,
    `  %w[${Object.keys(PAGES).join(" ")}].each { get it => "pages##{it}" }\nend`,
  ),
  "app/controllers/pages_controller.rb": pagesOf(0),
  "app/jobs/count_job.rb": countJob("Order.all.to_a"),
  "test/integration/orders_test.rb": tests("Orders", ORDERS),
  "test/integration/pages_test.rb": tests(
    "Pages",
    Object.entries(PAGES)
      .map(
        ([name, [, , orders]]) => `  test "${name}" do
    customer = Customer.create!
    ${orders}.times { customer.orders.create! }
    get "/${name}"
    perform_enqueued_jobs
    assert_response :ok
  end`,
      )
      .join("\n"),
  ),
  "test/controllers/customers_controller_test.rb": tests(
    "CustomersController",
    '  test("index") { Customer.create!(name: "Bo"); get :index; assert_response :ok }',
    "ActionController::TestCase",
  ),
  "test/integration/others_test.rb": tests(
    "Others",
    `  test("fails") { get "/products"; flunk "It is broken" }
  test("passes once") { get "/up"; assert_nil $ran; $ran = true }
  test("missing") { get "/products/0"; assert_response :not_found }
  test("goes") { get "/admin"; assert_response :forbidden }`,
  ),
};

const LAYOUT = "app/views/layouts/application.html.erb";

const CHANGE = {
  "app/controllers/orders_controller.rb": SHOP["app/controllers/orders_controller.rb"].replace(
    "includes(:customer)",
    "all",
  ),
  "app/controllers/pages_controller.rb": pagesOf(1),
  "app/jobs/count_job.rb": countJob("Order.all.each { Product.where(price: it.id).count }"),
  // A link in the layout, a new partial and a new column.
  [LAYOUT]: '<%= link_to "Orders", orders_path %>\n<%= yield %>\n',
  "app/views/customers/index.html.erb": `${SHOP["app/views/customers/index.html.erb"]}<%= render "banner" %>\n`,
  "app/views/customers/_banner.html.erb": "<p>Sale</p>\n",
  "db/schema.rb": SHOP["db/schema.rb"].replace("t.string :name;", "t.string :name; t.string :city;"),
  "app/models/product.rb": "class Product < ApplicationRecord\n  def cheap?\n    price < 5\n  end\nend\n",
  "test/integration/orders_test.rb": tests(
    "Orders",
    `  test("form") { get "/orders/new"; assert_response :ok }\n${ORDERS.replace("Order.first.id", "Order.last.id")}`,
  ),
  "test/integration/others_test.rb": BASELINE["test/integration/others_test.rb"].replace(/.*"goes".*\n/, ""),
};

const TESTS = ["test/{integration,controllers}/*_test.rb"];

test("Minitest's tests are judged by action, with no benchmark file and no .duel.rb", async () => {
  const dir = await changedShop({ ...BASELINE, [LAYOUT]: "<%= yield %>\n" }, CHANGE);
  write(dir, { "storage/test.sqlite3": "the user's own" });
  const result = await compareTests(dir, { tests: TESTS }, { DATABASE_URL: "sqlite3:storage/named.sqlite3" });
  expect(result.message).toBeNull();
  expect(regressionsOf(result)).toEqual({
    "OrdersController#index": ["repeated_queries"],
    "PagesController#by_id": ["repeated_queries"],
    "PagesController#joined": ["repeated_queries"],
    "PagesController#later": ["repeated_queries"],
    "PagesController#one_parent": ["repeated_queries"],
    "PagesController#one_row": ["repeated_queries"],
    "PagesController#wasteful": ["allocations"],
  });
  expect(readFileSync(join(dir, "storage/test.sqlite3"), "utf8")).toBe("the user's own");
  expect(existsSync(join(dir, "storage/named.sqlite3"))).toBe(false);

  expect(actionOf(result, "OrdersController#index")).toMatchObject({
    kind: "test",
    file: "test/integration/orders_test.rb",
    reached: true,
    counted: { repeated_queries: { baseline: 0, candidate: 2 }, active_record_queries: { baseline: 2, candidate: 3 } },
    causes: [{ file: "app/views/orders/index.html.erb", line: 2 }],
  });
  const report = renderText(result, { color: false });
  expect(report).toContain('0 → 2× SELECT "customers".* FROM "customers" WHERE "customers"."id" = ? LIMIT ?');
  expect(report).toContain("Seen in `OrdersTest#test_list_0` (this action has 50 tests).");
  // Only the suspects ran again.
  expect(Math.max(...result.steps.match(/\d+(?= tests? again)/g).map(Number))).toBeLessThan(25);

  expect(actionOf(result, "PagesController#one_more").noticed).toContain("active_record_queries");
  expect(actionOf(result, "PagesController#twice").noticed).toContain("active_record_cached_queries");
  expect(actionOf(result, "CustomersController#index")).toMatchObject({ passed: true, noticed: ["allocations"] });
  expect(actionOf(result, "PagesController#first_time").noticed).toEqual([]);
  expect(actionOf(result, "OrdersController#create")).toMatchObject({ passed: true, reached: false });
  // Rails' page about the exception makes many times this number.
  expect(actionOf(result, "ProductsController#show").counted.allocations.candidate).toBeLessThan(5000);
  expect(result.reach.missed).toEqual([{ file: "app/models/product.rb", from: 3, to: 3 }]);

  expect(actionOf(result, "OrdersController#new")).toMatchObject({ skipped: "No test visits it.", dropped: false });
  expect(actionOf(result, "OrdersController#show")).toMatchObject({
    skipped: expect.stringContaining("was changed"),
    dropped: true,
  });
  expect(actionOf(result, "ProductsController#index").skipped).toContain("On both sides: It is broken");
  expect(actionOf(result, "Rails::HealthController#show").skipped).toContain("did not pass again");
  expect(result.removed).toEqual(["CustomersController#admin"]);
  expect(result.warnings.join()).toContain(
    "of 68 tests, and left out 2 new or changed, 1 failing or skipped, 1 flaky.",
  );
  expect(accept(result, { all: true, lines: [] }).status).toBe("passed");
});

test("tests that cannot be compared do not pass quietly, and one that crashes is left out", async () => {
  const files = {
    ".duel.toml": 'tests = ["test/integration/*_test.rb"]\n',
    "test/integration/orders_test.rb": tests(
      "Orders",
      '  test("a crash") { exit!(3) }\n  test("list") { get "/orders"; flunk "No Redis" }',
    ),
  };
  const result = await compareTests(await changedShop(files, { "test/test_helper.rb": HELPER }));
  expect(result).toMatchObject({ status: "error", message: expect.stringMatching(/^Nothing could be.*No Redis/s) });
  expect(result.warnings.join()).toContain("Compared 0 of 2 tests, and left out 2 failing");
});

const HELPER = 'require_relative "../config/environment"\nrequire "rails/test_help"\n';

test("duel list names the actions, and a failed boot or a wrong glob is an error", async () => {
  // The plugin's seeds are for benchmarks, and must not be among the tests' rows.
  const unseeded = ORDERS.replace("setup {", "setup { assert_equal 0, Order.count;");
  const files = {
    ".duel.rb": configure("c.use :rails, seeds: true"),
    "test/integration/orders_test.rb": tests("Orders", unseeded),
  };
  const dir = await changedShop(files, { "app/models/unused.rb": "class Unused; end\n" });
  const run = (...args) => duel(dir, args, { ...onNewestRuby(), DUEL_TESTS: "test/integration/*_test.rb" });
  expect((await run("list", "--filter", "create|show")).stdout).toBe(
    "OrdersController#create  test/integration/orders_test.rb:8\nOrdersController#show    test/integration/orders_test.rb:13\n",
  );
  write(dir, { ".duel.rb": "" });
  expect((await compareTests(dir, { tests: ["spec/**/*_spec.rb"] })).message).toMatch(/^No tests found/);
  write(dir, { "config/initializers/key.rb": 'raise "No key"' });
  expect(await compareTests(dir, { tests: TESTS, jobs: "1" })).toMatchObject({
    unprepared: "candidate",
    message: expect.stringMatching(/^The candidate's tests did not load. No key.*config\/initializers\/key.rb:1/s),
  });
});
