import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { duel, git, write } from "../support/projects.ts";
import { must, SHOP } from "../support/rails.js";
import { shop } from "../support/rails-sample.ts";
import { onNewestRuby } from "../support/tools.js";

const env = onNewestRuby();
const read = (dir, file) => readFileSync(join(dir, file), "utf8");
const changes = (dir) => git(dir, "status", "--porcelain", "--ignored", ":!config").split("\n").sort();

/** Pages behind a sign-in, of which one writes files in the ways that applications do. */
const MEMBERS = {
  "config/routes.rb": `Rails.application.routes.draw do
    get "login" => "pages#login"
    get "home" => "pages#home"
    resources :orders, only: :show
  end`,
  "db/schema.rb": SHOP["db/schema.rb"].replace(/^end/m, "  create_table(:users)\nend"),
  "app/models/user.rb": "class User < ApplicationRecord; end",
  "test/fixtures/users.yml": "one:\n  id: 1\n",
  "test/integration/home_test.rb": "",
  "public/sitemap.txt": "kept",
  "app/controllers/pages_controller.rb": `class PagesController < ApplicationController
    def login = render(html: '<form action="/login"><input type="password" name="password"></form>'.html_safe)

    def home
      return redirect_to("/login") unless session[:user_id]

      FileUtils.mkdir_p("public/cache/pages")
      File.atomic_write("public/cache/pages/home.html") { |file| file << "cached" }
      File.write("public/stamp.txt", "")
      %w[public/sitemap.txt mine.txt].each { |path| File.delete(path) && File.write(path, "kept") }
      Rails.cache.fetch("orders") { Order.count }
      # This stands for a file that the user saves during the run.
      system("touch", "meanwhile.txt")
      render html: '<a href="/orders/2">2</a> <a href="/orders/3">3</a>'.html_safe
    end
  end`,
};

test("init signs in and follows links, what it writes runs, and neither it nor check leaves litter", async () => {
  const dir = write(await shop(MEMBERS), { "mine.txt": "kept" });
  const { stdout } = await must(duel(dir, ["init"], env));
  expect(stdout).toContain("Changed meanwhile.txt");
  expect(stdout).toMatch(/c.tests = \["test\/integration\/\*\*\/\*_test.rb"\]\n.*duel check\n.*duel --force\n$/);
  expect(read(dir, ".duel.rb")).toContain("database: :sqlite, fixtures: :all, seeds: true\n");
  expect(read(dir, "duel/rails_duel.rb").match(/^duel_(sign_in.*|request "[^"]*")/gm)).toEqual([
    "duel_sign_in { session[:user_id] = User.first.id }",
    ...["/home", "/orders/:id"].map((path) => `duel_request "GET ${path}"`),
  ]);
  expect(stdout).toContain("Created duel/rails_data.rb");
  const left = ["!! tmp/duel/", "?? .duel.rb", "?? .github/", "?? duel/", "?? meanwhile.txt", "?? mine.txt"];
  expect(changes(dir)).toEqual(left);

  write(dir, { "duel/own_duel.rb": 'duel("report") { File.write("duel/report.txt", "") }' });
  const checked = await must(duel(dir, ["check", "--filter", "GET|report"], env));
  expect(checked.stdout).toMatch(/^GET \/orders\/:id .*\n {2}status 200, \d+ B\n.*\n.*active_record_queries 1\b/m);
  expect(checked.stdout).toContain("active_record_queries_empty_cache 1");
  expect(changes(dir)).toEqual(left);
  expect(["public/cache", "duel/report.txt"].map((path) => existsSync(join(dir, path)))).toEqual([false, true]);
});

test("a failed boot shows the exception and the application's frames, and init ends with what to mend", async () => {
  const dir = await shop({ "db/seeds.rb": "", "config/initializers/pay.rb": 'ENV.fetch("PAY_ACCOUNT")' });
  const failed = await duel(dir, ["init"], env);
  expect(failed.status).toBe(2);
  expect(failed.stdout).toMatch(
    /did not boot: key not found: "PAY_ACCOUNT" \(KeyError\)\n( {2}config\/\S+ .*\n)+\nMend that.*run: duel init\n$/,
  );
  expect(existsSync(join(dir, "duel"))).toBe(false);

  write(dir, {
    "config/initializers/pay.rb": null,
    "duel/a_duel.rb": 'duel("a") {}',
    "db/migrate/2_add_bad.rb":
      "class AddBad < ActiveRecord::Migration[8.1]\n  def change = add_column(:nothing, :x, :string)\nend",
  });
  const { status, stderr } = await duel(dir, ["check"], env);
  expect(status).toBe(2);
  expect(stderr).toMatch(/schema or data did not load: .*no such table: nothing.*\n {2}db\/migrate\/2_add_bad.rb:2:/s);
  expect(stderr).not.toContain("populate.rb");
});
