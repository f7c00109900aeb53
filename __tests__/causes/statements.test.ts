import { expect, test } from "vitest";
import { statementCauses, statementChanges, withSenders } from "../../src/causes/statements.ts";
import { statementsOf } from "../../src/result/breakdown.ts";
import { bySide } from "../../src/sides.ts";
import { scratch, write } from "../support/projects.ts";

const FIND = 'SELECT "users".* FROM "users" WHERE "users"."id" = ? LIMIT ?';
const COUNT = 'SELECT COUNT(*) FROM "users" WHERE "users"."id" = ? LIMIT ?';

const VIEWS = { baseline: "<%= me %>\n<%= title %>\n", candidate: "\n<%= me %>\n<%= title %>\n<%= authors %>\n" };
const HELPER = "def me = User.find(1)\ndef authors = posts.map(&:author)\n";
const roots = () => bySide((side) => write(scratch(), { "page.erb": VIEWS[side], "helper.rb": HELPER }));

function sent(text, count, ...lines) {
  const stack = lines.map((line) => line.split(":")).map(([file, line]) => [file, Number(line)]);
  return { text, count, cached: false, stack };
}

test("only what differs is listed, at the changed line under which it grew", () => {
  const changes = statementChanges(
    {
      baseline: [sent(FIND, 30, "helper.rb:1", "page.erb:1"), sent("same", 1), sent("gone", 1, "page.erb:2")],
      candidate: [
        sent(FIND, 30, "helper.rb:1", "page.erb:2"),
        sent(FIND, 9, "helper.rb:2", "page.erb:4"),
        sent("same", 1),
      ],
    },
    roots(),
  );
  expect(changes).toEqual([
    { text: FIND, baseline: 30, candidate: 39, sender: { file: "page.erb", line: 4, changed: true } },
    { text: "gone", baseline: 1, candidate: 0, sender: { file: "page.erb", line: 3, changed: false } },
  ]);
  expect(statementCauses(changes)).toEqual([
    { file: "page.erb", line: 4, changed: true, text: `Sends \`${FIND}\` 39 times (was 30).` },
  ]);
});

test.each([
  ['SELECT "users".* FROM "users" WHERE "users"."id" = $1 LIMIT $2 /*action=\'show\'*/', 1],
  ["SELECT `users` . * FROM `users` WHERE `users` . `id` = ? LIMIT ?", 1],
  ["SELECT COUNT ( * ) FROM `users` WHERE `users` . `i…", 2],
  ["SELECT * FROM posts", undefined],
])("a server's spelling finds its line: %s", (text, line) => {
  const both = bySide(() => [sent(FIND, 1, "helper.rb:1"), sent(COUNT, 1, "helper.rb:2")]);
  expect(withSenders([{ text, baseline: 3, candidate: 900, sender: null }], both, roots())[0].sender?.line).toBe(line);
});

test("lists are compared, except for what a shortened one may hide, a timing's noise and a project's own text", () => {
  const compare = (measure, baseline, candidate) =>
    statementsOf({ details: { [measure]: { baseline, candidate } } }, measure).map(
      (it) => `${it.text} ${it.baseline} ${it.candidate}`,
    );
  expect(compare("postgres_rows", "1 row: a\n0.5 rows: b", "900 rows: a\n0.5 rows: b")).toEqual(["a 1 900"]);
  expect(compare("mysql_queries", null, "2× a")).toEqual(["a 0 2"]);
  expect(compare("mysql_queries", "2× a\nand 3 more", "9× b\n2× a\n1× c")).toEqual(["b 0 9"]);
  expect(compare("mysql_time", "20 µs: a\n20 µs: b", "900 µs: a\n22 µs: b")).toEqual(["a 20 900"]);
  expect(compare("own", "1× a", "2× a")).toEqual([]);
});
