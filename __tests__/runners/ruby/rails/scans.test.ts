import { expect, test } from "vitest";
import { errorsOf, sample, shop } from "../../../support/rails-sample.ts";

const DATABASES = `production:
  primary: {adapter: sqlite3, database: storage/shop.sqlite3}
  log: {adapter: sqlite3, database: storage/log.sqlite3, migrations_paths: db/log_migrate}
`;

test("SQLite's work is counted for each statement, in every database, and counting allocates nothing", async () => {
  const dir = await shop({
    "config/database.yml": DATABASES,
    "db/log_schema.rb": "ActiveRecord::Schema[8.1].define(version: 1) { create_table(:visits) { |t| t.string :path } }",
    "app/models/visit.rb": `class Visit < ActiveRecord::Base
      def self.open = establish_connection(:log)
    end`,
  });
  const samples = await sample(
    dir,
    "c.use :rails, seeds: true",
    `orders = -> { Order.insert_all([{customer_id: 1, sku: "a"}] * (1001 - Order.count)) if Order.count < 1001 }
     duel("indexed", setup: orders) { Order.where(customer_id: 2).load }
     duel("prepared") { Order.where(sku: "none").load }
     duel("unprepared") { Order.where("sku = 'none'").load }
     duel("update") { Order.where(sku: "none").update_all(confirmed: true) }
     duel("poor index") { Order.where(customer_id: 1, sku: "none").load }
     duel("untimed") { untimed { Order.where(sku: "none").load } }
     duel("other", setup: -> { Visit.open; Visit.insert_all([{path: "/"}] * 51) }) { Visit.where(path: "none").load }
     query = -> { Order.where(sku: "none").load }
     duel("counted", &query)
     duel("uncounted", setup: -> { Duel::Rails::Scans.current = nil }, &query)`,
  );
  expect(errorsOf(samples)).toEqual({});
  const each = (name, measure = "sqlite_rows_scanned") => samples[name].totals[measure] / 2;
  // SQLite counts the steps from one row to the next.
  const scanned = {
    indexed: 0,
    prepared: 1000,
    unprepared: 1000,
    update: 1000,
    "poor index": 0,
    untimed: 0,
    other: 50,
  };
  expect(Object.fromEntries(Object.keys(scanned).map((name) => [name, each(name)]))).toEqual(scanned);
  expect(samples.prepared.details.sqlite_rows_scanned).toBe(
    '1000 rows: SELECT "orders".* FROM "orders" WHERE "orders"."sku" = ?',
  );
  expect(each("indexed", "sqlite_steps")).toBeLessThan(100);
  expect(each("poor index", "sqlite_steps")).toBeGreaterThan(2000);
  expect(each("counted", "allocations")).toBe(each("uncounted", "allocations"));
});
