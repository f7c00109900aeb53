import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { parseOptions } from "../../src/settings/options.ts";
import { resolveSettings } from "../../src/settings/resolve.ts";
import { scratch, write } from "../support/projects.ts";

const parse = (raw, env = {}) => parseOptions({ candidate: scratch(), ...raw }, (name) => `--${name}`, env);

describe("parseOptions", () => {
  test("gives each option its type", () => {
    const numbers = { limit: "1.05", confidence: ".95", timeout: "1e2", "time-limit": " 30\r\n", warm: "0", jobs: "2" };
    const others = { base: "v1", force: "TRUE", filter: "^a|b", shard: "2/4", ruby: "3.4", "fail-on": "Pull_Requests" };
    expect(parse({ ...numbers, ...others, command: ["a b = X=1 make", "c=d"] })).toEqual({
      project: expect.any(String),
      ...{ limit: 1.05, confidence: 0.95, timeout: 100, timeLimit: 30, warm: 0, jobs: 2 },
      ...{
        base: "v1",
        force: true,
        filter: /^a|b/,
        shard: { index: 2, count: 4 },
        ruby: "3.4",
        failOn: "pull-requests",
      },
      commands: [
        { name: "a b", command: "X=1 make" },
        { name: "c", command: "d" },
      ],
    });
  });

  test("leaves out what is absent or empty", () => {
    expect(Object.keys(parse({ limit: "", watch: " \n", command: [] }, { DUEL_BASE: "" }))).toEqual(["project"]);
  });

  test("reads a list from lines, however they end", () => {
    expect(parse({ watch: "\ufeffapp\r\n\r\n  my config\rdb\n" }).watch).toEqual(["app", "my config", "db"]);
  });

  test("takes a flag before a variable", () => {
    const env = { DUEL_LIMIT: "nonsense", DUEL_TIME_LIMIT: "5", DUEL_FORCE: "0" };
    expect(parse({ limit: "1.5" }, env)).toMatchObject({ limit: 1.5, timeLimit: 5, force: false });
  });

  test("understands Ruby's anchors in a filter", () => {
    expect(parse({ filter: String.raw`\Aa\\z\z` }).filter).toEqual(/^a\\z$/);
  });

  test.each([
    ["limit", ["2%", "1,02", "0.02", "Infinity", "1e999", "0x2"]],
    ["confidence", ["99", "1", "0"]],
    ["timeout", ["0", "-1", "60s"]],
    ["jobs", ["0", "1.5", "100000"]],
    ["shard", ["0/2", "3/2", "2", "1/2/3"]],
    ["filter", ["("]],
    ["force", ["maybe"]],
    ["comment", ["sometimes"]],
    ["command", ["make", "=make", "name="]],
  ])("refuses a bad %s by name and value", (name, values) => {
    for (const value of values)
      expect(() => parse({ [name]: value })).toThrow(new RegExp(`^--${name} must be .+, not "`));
  });

  test("names every mistake at once, where it was made", () => {
    expect(() => parse({ limit: "fast", command: ["a=x", "a=y"] }, { DUEL_JOBS: "many" })).toThrow(
      [
        '--command names "a" twice.',
        '--limit must be a ratio of at least 1, such as 1.02 for 2%, not "fast".',
        'DUEL_JOBS must be a whole number from 1 to 256, not "many".',
      ].join("\n"),
    );
  });

  test("finds the project through a link, and its configuration", () => {
    const project = write(join(scratch(), "shop"), { ".duel.rb": "", "ci/duel.rb": "" });
    symlinkSync(project, `${project}-link`);
    expect(parse({ candidate: `${project}-link` })).toEqual({ project, config: join(project, ".duel.rb") });
    expect(parse({ candidate: project, config: "ci/duel.rb" }).config).toBe(join(project, "ci/duel.rb"));
    expect(parse({ config: "package.json" }).config).toBe(resolve("package.json"));
    expect(() => parse({ candidate: project, config: "ci" })).toThrow(`--config must be a file, and ${project}/ci is`);
    expect(() => parse({ candidate: join(project, ".duel.rb/x") })).toThrow("--candidate must be a folder");
  });
});

describe("resolveSettings", () => {
  test("takes options, then the file, then the defaults", () => {
    const file = { limit: 1.1, timeout: 5, build: null, acceptLabel: null };
    expect(resolveSettings(parse({ limit: "1.5" }), file)).toMatchObject({ ...file, limit: 1.5, confidence: 0.99 });
    expect(resolveSettings(parse({}), {}).limit).toBeUndefined();
  });

  test("adds watched paths to the others", () => {
    expect(resolveSettings(parse({ watch: ["db"] }), {}).watch).toEqual(["lib", "ext", "db"]);
    expect(resolveSettings(parse({ watch: ["db"] }), { watch: ["app"] }).watch).toEqual(["app", "db"]);
  });
});
