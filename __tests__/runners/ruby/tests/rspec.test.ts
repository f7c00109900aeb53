import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SHOP } from "../../../support/rails.js";
import { configure } from "../../../support/versions.ts";
import { actionOf, changedShop, compareTests, regressionsOf } from "./shop.ts";

const spec = (body) => `require "rails_helper"\n\nRSpec.describe "The shop", type: :request do\n${body}\nend\n`;

const orders = (more = "") =>
  spec(`  before(:context) { @customer = Customer.create!(name: "Ann") }
  after(:context) { @customer.destroy }
${more}
  context "with orders" do
    let!(:orders) { Array.new(2) { @customer.orders.create!(sku: "A") } }

    it "lists them" do
      get "/orders"
      expect(response.body).to include("Ann")
    end

    it("is pending") { skip }
  end`);

const customers = (count) =>
  spec(`  before { ${count}.times { Customer.create!(name: "Bo") } }

  it { get "/customers"; expect(response).to be_ok }`);

const BASELINE = {
  ".duel.rb": configure('c.tests = "spec/requests/*_spec.rb"', 'c.measure "allocations", limit: 1.5'),
  "duel/sort_duel.rb": 'duel("sort", only: :count) { [2, 1].sort }\n',
  ".rspec": "--require spec_helper\n--format json --out report.json\n",
  "spec/spec_helper.rb":
    "RSpec.configure { |c| c.order = :random; c.fail_fast = true; c.before(:suite) { $suite = 1 } }\n",
  "spec/rails_helper.rb": `require_relative "../config/environment"
require "rspec/rails"
ActiveRecord::Migration.maintain_test_schema!
RSpec.configure do |c|
  c.use_transactional_fixtures = true
  c.before { raise "No suite hook" unless $suite }
end\n`,
  "spec/requests/orders_spec.rb": orders(),
  "spec/requests/customers_spec.rb": customers(1),
  // This page has had its N+1 all along.
  "app/views/customers/_customer.html.erb": "<p><%= customer.orders.count %></p>\n",
};

test("RSpec's request specs run on a PostgreSQL server of their own, beside other benchmarks", async () => {
  const change = {
    "app/controllers/orders_controller.rb": SHOP["app/controllers/orders_controller.rb"].replace(
      "includes(:customer)",
      "all",
    ),
    "spec/requests/orders_spec.rb": orders('  it("is new") { get "/orders/new" }'),
    "spec/requests/customers_spec.rb": customers(30),
  };
  const dir = await changedShop(BASELINE, change, { gems: 'gem "rspec-rails"', flags: ["--database=postgresql"] });
  const result = await compareTests(dir);
  expect(result.message).toBeNull();
  expect(regressionsOf(result)).toEqual({ "OrdersController#index": ["repeated_queries"] });
  expect(actionOf(result, "OrdersController#index")).toMatchObject({
    file: "spec/requests/orders_spec.rb",
    line: 10,
    counted: { allocations: { limit: 1.5 } },
    notes: expect.arrayContaining(["Seen in `The shop with orders lists them` (this action has 1 test)."]),
    causes: [{ file: "app/views/orders/index.html.erb", line: 2, text: expect.stringContaining('FROM "customers"') }],
  });
  // More rows in a test's setup are not the application's doing.
  expect(actionOf(result, "CustomersController#index")).toMatchObject({
    noticed: ["active_record_queries", "allocations"],
    notes: expect.arrayContaining([expect.stringContaining("also edits this test's setup")]),
  });
  expect(actionOf(result, "sort")).toMatchObject({ kind: "ruby", passed: true });
  expect(result.warnings).toEqual([
    expect.stringMatching(/^Compared 2 of 4 tests.*1 new or changed, 1 failing or skipped/),
  ]);
  expect(existsSync(join(dir, "report.json"))).toBe(false);
});
