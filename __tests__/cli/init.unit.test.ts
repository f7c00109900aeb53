import { expect, test } from "vitest";
import { databaseOf } from "../../src/cli/init/database.ts";
import { adviceOn, railsBenchmarks } from "../../src/cli/init/pages.ts";
import { scratch, write } from "../support/projects.ts";

const YML = "config/database.yml";
const lock = (...gems) => ({ "Gemfile.lock": `GEM\n  specs:\n${gems.map((gem) => `    ${gem} (1.0)\n`).join("")}` });

test.each([
  [
    "the primary's, and not the cache's",
    "postgresql",
    {
      [YML]: `default: &default\n  adapter: postgresql\n  pool: <%= ENV.fetch("THREADS") { 5 } %>
production:\n  primary:\n    <<: *default\n  cache:\n    adapter: sqlite3\n`,
      ...lock("pg", "sqlite3"),
    },
  ],
  [
    "production's, whatever comes after it",
    "sqlite",
    { [YML]: "production:\n  adapter: sqlite3\nlegacy:\n  adapter: mysql2\n", ...lock("mysql2", "sqlite3") },
  ],
  [
    "the server's gem where production has only a URL",
    "postgresql",
    {
      [YML]: 'development:\n  adapter: sqlite3\nproduction:\n  url: <%= ENV["DATABASE_URL"] %>\n',
      Gemfile: 'gem "pg"\ngem "sqlite3"\n',
    },
  ],
  ["an example's", "trilogy", { [`${YML}.example`]: "production:\n  url: trilogy://db/shop\n" }],
  ["one that the bundle has", "postgresql", { [`${YML}.example`]: "production:\n  adapter: mysql2\n", ...lock("pg") }],
  ["SQLite for an unknown adapter", "sqlite", { [YML]: "production:\n  adapter: sqlserver\n" }],
  ["none", undefined, { Gemfile: 'gem "rails"\n' }],
])("the database is %s", (_, database, files) => {
  expect(databaseOf(write(scratch(), files))).toBe(database);
});

test("only the busiest pages are measured, and locked ones wait below a sign-in with the form's fields", () => {
  const found = {
    pages: Array.from({ length: 12 }, (_, queries) => ({ path: `/${queries}`, queries })),
    locked: ["/my/page"],
    routes: { "/9": "/:id", "/10": "/:slug", "/11": "/:slug" },
    ...{ signIn: null, likelySignIn: "User.first", door: "/login", fields: ["username", "password"], hasUsers: false },
  };
  const text = railsBenchmarks(found);
  expect(text.match(/^duel_request .*/gm)).toHaveLength(10);
  expect(text).toContain('"GET /:id", "GET /9"\nduel_request "GET /10", "GET /10"\n');
  expect(text).toContain('# duel_request "GET /1", "GET /1"\n');
  expect(text).toMatch(
    /# duel_sign_in "\/login", username: "FILL IN", password: "FILL IN"\n.*\nduel_request .*\n# duel_request "GET \/my\/page"/s,
  );
  expect(adviceOn(found, "a.rb", true).join("\n")).toMatch(/1 more needs a sign-in at \/login: \/my\/page\n.*no users/);
});
