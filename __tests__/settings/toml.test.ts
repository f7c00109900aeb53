import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readSettings } from "../../src/run/read-settings.ts";
import { settingsWithFiles } from "../../src/settings/files.ts";
import { parseOptions } from "../../src/settings/options.ts";
import { scratch, write } from "../support/projects.ts";

function optionsWith(toml, { files = {}, flags = {}, env = {} } = {}) {
  const project = write(scratch(), files);
  writeFileSync(join(project, ".duel.toml"), toml);
  return parseOptions({ candidate: project, ...flags }, (name) => `--${name}`, env);
}

async function read(toml, more) {
  return (await readSettings(optionsWith(toml, more), { env: process.env, progress() {} })).settings;
}

const ruby = (body) => `Duel.configure do |c|\n${body}\nend\n`;

const SAMPLE = `time-limit = 600
limit = "1.1"
strict = true
fail-on = "pull-requests"
filter = '^a\\d'
accept-label = false
library = false
ruby = "version-file"
benchmarks = "perf/*.rb"
watch = ["data"]
copy = """
  a.yml
  my b.yml
"""

[commands]
"a=b" = "X=1 make"
long = """
make
make test"""
`;

test.each([
  ["as it is", SAMPLE],
  ["with CRLF and a byte order mark", `\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`],
])("reads every kind of value %s", async (_, toml) => {
  expect(await read(toml)).toMatchObject({
    ...{ timeLimit: 600, limit: 1.1, strict: true, failOn: "pull-requests", filter: /^a\d/, ruby: "version-file" },
    ...{ acceptLabel: null, library: null, benchmarks: ["perf/*.rb"], copy: ["a.yml", "my b.yml"] },
    watch: ["lib", "ext", "data"],
    commands: [
      { name: "a=b", command: "X=1 make" },
      { name: "long", command: "make\nmake test" },
    ],
  });
});

test("commands may be written as the input has them", async () => {
  expect((await read('commands = """\na=x\nb = y=1\n"""')).commands).toEqual([
    { name: "a", command: "x" },
    { name: "b", command: "y=1" },
  ]);
});

test("flags and variables override it, and watched paths add up", async () => {
  const flags = { limit: "1.5", command: ["c=z"], watch: ["db"] };
  expect(await read(SAMPLE, { flags, env: { DUEL_TIME_LIMIT: "5", DUEL_STRICT: "false" } })).toMatchObject({
    ...{ limit: 1.5, timeLimit: 5, strict: false, watch: ["lib", "ext", "data", "db"] },
    commands: [{ name: "c", command: "z" }],
  });
});

test.each([
  ["\n\nlimit = 1,05", /^\.duel\.toml:3: this is not valid TOML \(/],
  ["jobs = 1\njobs = 2", /^\.duel\.toml:2: /],
  ["time_limit = 5\nlimt = 2", /no setting "time_limit"\. Did you mean time-limit\?\n.*Did you mean limit\?$/],
  ["[command]\na = 'b'", /Did you mean commands\?/],
  ["[zzz]\nlimit = 2", /The settings are force, /],
  ["__proto__ = 1", /no setting "__proto__"/],
  ['base = "HEAD"', /base describes a single run/],
  ['shard = "1/9"', /shard describes a single run/],
  ["limit = 0.05\njobs = nan", /^\.duel\.toml: limit must be a ratio.*not 0\.05\.\n.*jobs must be .*, not NaN\.$/],
  ["ruby = 3.10", /ruby must be .* a version in quotes/],
  ['build = ""', /build must be text that is not empty/],
  ["watch = [1]", /watch must be text in quotes, not 1\./],
  ["[commands]\na = ''", /commands must be NAME=SHELL COMMAND/],
  ["[commands]\na = 'b'\nlimit = 2", /To set limit, move its line above \[commands\]/],
  [Buffer.from("\ufefflimit = 2", "utf16le"), /not UTF-8/],
])("refuses %j", async (toml, message) => {
  await expect(read(toml)).rejects.toThrow(message);
});

test("refuses a huge file without reading it", async () => {
  const options = optionsWith("");
  truncateSync(options.toml, 2 ** 33);
  await expect(settingsWithFiles(options)).rejects.toThrow(".duel.toml is larger than 1 MB");
});

describe("beside .duel.rb", () => {
  test.each([
    ["time-limit = 5", "c.time_limit = 5"],
    ['watch = ["a"]', 'c.watch << "b"'],
    ['library = "a"', "c.library = nil"],
    ['scripts = "a.rb"', 'c.use :benchmark, scripts: "b.rb"'],
  ])("%s in both is an error", async (toml, line) => {
    const message = `${toml.split(" ")[0]} is set in both .duel.toml and .duel.rb:2. Remove one.`;
    await expect(read(toml, { files: { ".duel.rb": ruby(line) } })).rejects.toThrow(message);
  });

  test("what a plugin sets is no conflict, and its lists keep their items", async () => {
    const settings = { watch: ["lib", "ext", "app"], copy: ["db.yml"], sharedBundle: true };
    const options = optionsWith('watch = "data"\ncopy = "key"\nshared-bundle = false');
    expect(await settingsWithFiles(options, { settings, places: {} })).toMatchObject({
      watch: ["lib", "ext", "data", "app"],
      copy: ["key", "db.yml"],
      sharedBundle: false,
    });
  });

  test("config replaces only the file of its own kind", async () => {
    const files = { ".duel.rb": ruby("c.jobs = 7"), "ci.rb": ruby("c.jobs = 8"), "ci.toml": "warm = 2" };
    const readWith = (config) => read("warm = 1", { files, flags: { config } });
    expect(await readWith("ci.toml")).toMatchObject({ jobs: 7, warm: 2 });
    expect(await readWith("ci.rb")).toMatchObject({ jobs: 8, warm: 1 });
  });
});
