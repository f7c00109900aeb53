import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "../../src/report/redact.ts";
import { mergeResults } from "../../src/result/merge.ts";
import { resultSchema } from "../../src/result/result.ts";
import { clip } from "../../src/text/plain.ts";
import { scratch, write } from "../support/projects.ts";

const shown = (message, env = {}) => redact({ message }, env).message;

const SPELLER = `
  require "json"; require "cgi/escape"; require "erb"; require "shellwords"; require "uri"; require "yaml"
  s = ENV.fetch("VALUE").dup.force_encoding("UTF-8")
  puts JSON.generate([
    s, s.inspect, s.dump, s.b.inspect, s.inspect.inspect, s.to_json, s.to_json.to_json, s.dump.to_json,
    JSON.generate(s, ascii_only: true).gsub("/", "\\\\/").gsub("<", "\\\\u003c"), s.to_yaml,
    CGI.escape(s), CGI.escape(CGI.escape(s)), ERB::Util.url_encode(s).gsub(/%\\h\\h/, &:downcase), CGI.escape(s.to_json),
    CGI.escapeHTML(s), CGI.escapeHTML(s.inspect), s.shellescape, "'#{s.gsub("'") { "'\\\\''" }}'"
  ])`;

test.each([
  "zq\"xj\\kv #{wq} <é😀>&/+ zz'qq",
  "zq%41\\nxj&amp;kv",
  "пароль-щщ",
  "zqzq zqzq\n  xjxj xjxj\r\nkvkv\tkvkv",
])("%j goes in each spelling that Ruby prints, under any name", (value) => {
  const env = { ...process.env, VALUE: value };
  for (const spelling of JSON.parse(execFileSync("ruby", ["-e", SPELLER], { env, encoding: "utf8" }))) {
    expect(shown(`before ${spelling} after`, { ANYTHING: value }), spelling).toMatch(
      /^before (\W|%22|&quot;)*\*\*\*(\W|%22|&quot;)* after$/,
    );
  }
});

test("any password goes, plain, in JSON and URL-encoded", () => {
  const passwords = fc.string({ unit: "grapheme" }).map((middle) => `Zq7${middle}x9K`);
  fc.assert(
    fc.property(passwords, (DB_PASS) => {
      for (const spelling of [DB_PASS, JSON.stringify(DB_PASS).slice(1, -1), encodeURIComponent(DB_PASS)]) {
        expect(shown(`(${spelling})`, { DB_PASS })).toBe("(***)");
      }
    }),
    { seed: 1 },
  );
});

test.each(["", "u:", "me:", "bob:"])("Base64 goes after the prefix %j", (prefix) => {
  const value = "an unguessable phrase?>";
  for (const alphabet of ["base64", "base64url"]) {
    const encoded = Buffer.from(prefix + value).toString(alphabet);
    expect(shown(`Basic ${encoded}`, { OTHER: value })).toMatch(/^Basic \w{0,6}\*\*\*[\w+]?=*$/);
  }
});

test.each([
  [{ PEM: "-----BEGIN-----\nfirstlineofit\nsecondlineofit\n" }, "bad line: secondlineofit", "bad line: ***"],
  [{ PEM: "firstlineofit\\nsecondlineofit" }, "bad line: secondlineofit", "bad line: ***"],
  [{ DB_PASS: "ant" }, "ant, constant, x%20ant", "***, constant, x%20***"],
  [{ CARD_PIN: "4821" }, "4821 of 148210", "*** of 148210"],
  [{ WHATEVER: "swordfish" }, "sword\x1b[1mfish", "***"],
  [{ DATABASE_URL: "postgres://app:p%40ss@db/shop" }, 'password: "p@ss", host: "db"', 'password: "***", host: "db"'],
  [{ STORE: "app:tiger@tcp(db)/shop" }, "denied: tiger", "denied: ***"],
  [{ STORE: "host=db password=tiger" }, "denied: tiger", "denied: ***"],
  [{ ACCOUNT: '{"id": 1, "client_secret": "tiger"}' }, "denied: tiger", "denied: ***"],
  [{ BUNDLE_GEMS__EXAMPLE__COM: "me:tiger" }, "denied: tiger", "denied: ***"],
  [{ SLACK_WEBHOOK: "https://chat.example/hooks/a8Fk20sLq1Zx" }, "POST /hooks/a8Fk20sLq1Zx", "POST /hooks/***"],
  [{ GITHUB_APP_PEM: "a8Fk20sLq1Zx77Tr" }, "near 'k20sLq1Zx77'", "near '***'"],
  [{ INPUT_BUILD: "ODD=swordfish make" }, "+ ODD=swordfish make", "+ ODD=*** make"],
  [{ INPUT_COMMANDS: "get=client --login a8Fk20sLq1Zx" }, "client: a8Fk20sLq1Zx", "client: ***"],
  [{ INPUT_COMMANDS: "get=client --password blue-Horse7 | cat" }, "client: blue-Horse7", "client: ***"],
  [{ API_KEYS: "blue-aa-bb,green-cc-dd", OLD_TOKENS: "red-aa-bb; pink-cc-dd" }, "bad: pink-cc-dd", "bad: ***"],
  [{ API_KEYS: "blue-aa-bb,green-cc-dd" }, "bad: green-cc-dd", "bad: ***"],
  [{ CONF: '{"signing":"blue-horse-battery"}' }, "bad: blue-horse-battery", "bad: ***"],
  [{ DATABASE_URL: "postgres://app:77/tiger@db/x" }, "denied: 77/tiger", "denied: ***"],
])("with %j, %j is shown as %j", (env, printed, expected) => {
  expect(shown(printed, env)).toBe(expected);
});

test("neither half of a secret that was cut in two is shown", () => {
  const value = "zqzq/xjxj kvkv&wqwq jjqq/zzxx";
  for (const spelling of [value, encodeURIComponent(value)]) {
    for (let most = 40; most < 110; most++) {
      const cut = clip(`${"-".repeat(15)}${spelling}${"-".repeat(90)}${spelling}${"-".repeat(15)}`, most);
      expect(shown(cut, { ODD: value }), cut).not.toMatch(/[zqxjkvw]{4}/);
    }
  }
});

test.each([
  ["redis://:tiger@cache:6379/0, tiger", "redis://:***@cache:6379/0, ***"],
  ["postgres://postgres:postgres@db/a", "postgres://postgres:***@db/a"],
  ['bad URI: "mysql://me:a/b#c@d@db/a"', 'bad URI: "mysql://me:***@db/a"'],
  ["postgres://app:2024#winter@db/x", "postgres://app:***@db/x"],
  ["smtp://me@example.com:tiger@mail", "smtp://me@example.com:***@mail"],
  ["https://tiger@example.com/a.git", "https://***@example.com/a.git"],
  ["https:\\/\\/me:tiger@example.com", "https:\\/\\/me:***@example.com"],
  ["to=https%3A%2F%2Fme%3Atiger%40example.com", "to=https%3A%2F%2Fme%3A***%40example.com"],
  ["jdbc:postgresql://db/a?user=me&password=tiger&ssl=1", "jdbc:postgresql://db/a?user=me&password=***&ssl=1"],
  ["GET /items?token=first", "GET /items?token=first"],
  ["http://localhost:3000/@me ssh://git@example.com/a", "http://localhost:3000/@me ssh://git@example.com/a"],
])("the URL %j is shown as %j", (url, expected) => {
  expect(shown(url)).toBe(expected);
});

test("ordinary values leave a message as it is", () => {
  const workspace = scratch();
  write(workspace, { "gemfiles/edge.gemfile": "" });
  const values = [
    "production",
    "true",
    "candidate",
    `${workspace}/tmp/a`,
    "gemfiles/edge.gemfile",
    "3.4.10",
    "my-topic",
  ];
  const env = {
    ...values,
    GITHUB_WORKSPACE: workspace,
    GITHUB_HEAD_REF: "my-topic",
    POSTGRES_PASSWORD: "postgres",
    CLOUD_CREDENTIALS: `${workspace}/key.json`,
  };
  const message = `${values.join(" ")} postgres ${workspace}/lib/a.rb:1`;
  expect(shown(message, env)).toBe(message);
});

test("a result stays valid and merges whatever the variables hold, and loses a secret in a name or a key", () => {
  const [commit, secret] = ["3f2a9c41d07be5583f2a9c41d07be5583f2a9c41", "a8Fk20sLq1Zx"];
  const count = { baseline: 1, candidate: 2, n: 1, tolerance: 0, allowance: 0 };
  const benchmark = (name, measure) => ({
    ...{ name, file: "duel/checkout_duel.rb", line: 1, kind: "process", passed: false, accepted: false, n: 1 },
    ...{ seconds: 1, timed: {}, counted: { [measure]: count }, regressed: [measure], memory: null, details: {} },
    ...{ causes: [], confirmations: [], skipped: null, error: null },
  });
  const shard = (index, benchmarks) =>
    resultSchema.parse({
      ...{
        schema: 1,
        status: "failed",
        message: null,
        seconds: 1,
        settings: { base: commit },
        plugins: [],
        across: {},
      },
      ...{ baseline: { commit, ruby: null }, candidate: { commit, ruby: null }, benchmarks },
      shard: { index, count: 2, rounds: {} },
    });
  const values = ["failed", "process", "benchmarks", "allocations", "checkout", "parse 10k rows", commit, secret];
  const env = { ...values, CACHE_KEY: commit, OTHER_KEY: "linux-checkout_duel-1", DB_PASS: "failed" };
  const plain = shard(1, [benchmark("parse 10k rows", "allocations")]);
  expect(redact(plain, env)).toEqual(plain);

  const blanked = redact(shard(2, [benchmark(`get ${secret}`, `calls to ${secret}`)]), env);
  expect(blanked).toEqual(shard(2, [benchmark("get ***", "calls to ***")]));
  expect(mergeResults([plain, blanked])).toMatchObject({ status: "failed", benchmarks: { length: 2 } });
});
