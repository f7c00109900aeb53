import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { execute, write } from "../../../support/projects.ts";
import { must } from "../../../support/rails.js";
import { errorsOf, sample, shop } from "../../../support/rails-sample.ts";
import { onNewestRuby } from "../../../support/tools.js";

const manifest = JSON.stringify({ files: {}, assets: { "shop.css": "shop-stale.css" } });
const encrypting = `ActiveSupport::EncryptedFile.new(content_path: "config/credentials/test.yml.enc",
  key_path: "config/credentials/test.key", env_key: "NONE", raise_if_missing_key: true).write("shop: test")`;

test("an application ignores what is precompiled or dumped, finds the candidate's npm packages, and takes the credentials that it can read", async () => {
  const dir = await shop();
  const candidate = join(dir, "../candidate");
  write(candidate, { "node_modules/theme/theme.css": "p { color: red }" });
  write(dir, {
    Gemfile: `${readFileSync(join(dir, "Gemfile"), "utf8")}gem "sprockets-rails"\n`,
    "app/assets/config/manifest.js": "//= link shop.css\n",
    "app/assets/stylesheets/shop.css": "/*= require theme/theme */\n",
    "public/assets/.sprockets-manifest-0123456789abcdef0123456789abcdef.json": manifest,
    "config/manifest.json": manifest,
    "config/initializers/assets.rb": `Rails.application.configure do
      config.assets.compile = false
      config.assets.manifest = "config/manifest.json"
      config.assets.resolve_with = [:manifest]
      config.assets.paths << Rails.root.join("node_modules")
      config.after_initialize { RubyVM::YJIT.enable }
    end`,
    "config/application.rb": readFileSync(join(dir, "config/application.rb"), "utf8").replace(
      "config.load_defaults",
      'initializer("shop.early", before: :load_config_initializers) {}\n$&',
    ),
    "config/master.key": null,
    "config/credentials/test.key": "0".repeat(32),
    ".gitignore": "/db/schema.rb\n",
    "db/migrate/1_start.rb":
      "class Start < ActiveRecord::Migration[8.1]\n  def change = create_table(:migrated)\nend\n",
  });
  await must(execute("git", ["rm", "--cached", "db/schema.rb"], dir));
  await must(
    execute("ruby", ["-ractive_support/all", "-ractive_support/encrypted_file", "-e", encrypting], dir, onNewestRuby()),
  );
  const samples = await sample(
    dir,
    "c.use :rails",
    `duel("assets") { ApplicationController.helpers.asset_path("shop.css").then { raise _1 unless _1.match?(/shop-\\h{64}/) } }
     duel("credentials") { raise "unread" unless Rails.application.credentials.shop == "test" }
     duel("YJIT") { raise "on" if RubyVM::YJIT.enabled? }
     duel("schema") { ActiveRecord::Base.connection.tables.then { raise _1.inspect if _1.include?("orders") || !_1.include?("migrated") } }`,
    { DUEL_CANDIDATE_ROOT: candidate },
  );
  expect([Object.keys(samples).length, errorsOf(samples)]).toEqual([4, {}]);
});
