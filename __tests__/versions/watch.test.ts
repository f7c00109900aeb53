import { join } from "node:path";
import { expect, test } from "vitest";
import { git, project, write } from "../support/projects.ts";
import { compareIn, counting, gemspec, shop } from "../support/versions.ts";

/** Those of `files` whose change alone is compared. A filter that matches nothing ends each run once it has decided. */
async function watchedAmong(dir, files, flags = {}, folder = "") {
  const watched = [];
  for (const file of files) {
    write(dir, { [file]: file.endsWith(".gemspec") ? gemspec("shop", "# changed") : "# changed\n" });
    const { status } = await compareIn(join(dir, folder), { filter: "none", ...flags });
    if (status !== "nothing_to_compare") watched.push(file);
    git(dir, "checkout", ".");
    git(dir, "clean", "-f", file);
  }
  return watched;
}

test("what a build reads is watched if there is a build", async () => {
  const read = ["Cargo.lock", "src/engine.c", "Rakefile", "script/build.sh"];
  const files = [...read, "README.md", "script/release.sh"];
  const dir = project({ ...shop(), "script/build.sh": "true" });
  expect(await watchedAmong(dir, files, { build: "sh script/build.sh" })).toEqual(read);
  expect(await watchedAmong(dir, files)).toEqual([]);

  const byDefault = project({ ...shop(), "ext/engine/extconf.rb": "", Rakefile: "task :compile" });
  expect(await watchedAmong(byDefault, ["Cargo.lock", "Rakefile", "README.md"])).toEqual(["Cargo.lock", "Rakefile"]);
});

test("so is the code of a gem above the project", async () => {
  const dir = project({
    ...shop(),
    "site/Gemfile": 'gem "shop", path: ".."',
    "site/lib/site.rb": "",
    "site/duel/site_duel.rb": counting("nil"),
  });
  const code = ["lib/shop.rb", "ext/a/a.c", "app/cart.rb", "shop.gemspec"];
  expect(await watchedAmong(dir, [...code, "README.md", "site/README.md"], {}, "site")).toEqual(code);
});

test("so is what a benchmark loads with require_relative, and what that loads", async () => {
  const dir = project({
    ...shop(),
    "duel/shop_duel.rb": `require_relative "../app"\n${counting()}`,
    "app.rb": 'require_relative "models/cart"',
    "models/cart.rb": 'require_relative "../app"',
  });
  expect(await watchedAmong(dir, ["app.rb", "models/cart.rb", "other.rb"])).toEqual(["app.rb", "models/cart.rb"]);
});
