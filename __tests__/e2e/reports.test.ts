import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { awkwardNames, html, textOf } from "../support/gfm.ts";
import { duel, project, scratch } from "../support/projects.ts";

const library = (objects) =>
  `module Shop\n  def self.buy = ${objects}.times { Object.new }\n  def self.look = Object.new\nend\n`;

/** A benchmark judged on counts alone, whose verdict does not depend on the machine. */
const counting = (name, body) => `duel(${JSON.stringify(name).replaceAll("#", "\\#")}, only: :count) { ${body} }`;

function shop(benchmarks) {
  const files = { "lib/shop.rb": library(1), "duel/shop_duel.rb": ['require "shop"', ...benchmarks].join("\n") };
  return project(files, { "lib/shop.rb": `${library(3)}def Shop.novel = 1\n` });
}

const verdictsOf = ({ status, benchmarks }) => ({
  status,
  benchmarks: Object.fromEntries(
    benchmarks.map(({ name, passed, regressed, skipped, error }) => [name, [passed, regressed, !!skipped, !!error]]),
  ),
});

test("four shards merged give the verdicts of one run, and three give none", async () => {
  const dir = shop([
    counting("buy", "Shop.buy"),
    counting("buy twice", "2.times { Shop.buy }"),
    counting("new", "Shop.novel"),
    counting("broken", 'raise "boom"'),
    counting("raises", 'raise "boom" if Shop.respond_to?(:novel)'),
    ...["a", "b", "c"].map((name) => counting(name, "Shop.look")),
  ]);
  const whole = await duel(dir);
  expect(verdictsOf(whole.result).benchmarks).toMatchObject({
    buy: [false, ["allocations"], false, false],
    new: [true, [], true, false],
    broken: [true, [], false, false],
    raises: [false, [], false, true],
    a: [true, [], false, false],
  });

  const out = scratch();
  const files = [1, 2, 3, 4].map((index) => join(out, `${index}.json`));
  for (const [index, file] of files.entries()) {
    writeFileSync(file, JSON.stringify((await duel(dir, ["--shard", `${index + 1}/4`])).result));
  }
  const merged = await duel(out, ["report", ...files, "--json", "merged.json"]);
  expect(merged.status).toBe(1);
  expect(verdictsOf(JSON.parse(readFileSync(join(out, "merged.json"), "utf8")))).toEqual(verdictsOf(whole.result));

  const partial = await duel(out, ["report", ...files.slice(1)]);
  expect(partial.status).toBe(2);
  expect(partial.output).toContain("Shard 1/4 is missing");
});

test("shards that each run a part of the change are reported as having run both parts", async () => {
  const methods = (body) =>
    `class Shop\n${["pay", "list", "refund"].map((name) => `  def ${name}\n${body}  end\n`).join("")}end\n`;
  const benchmarks = ['require "shop"', counting("pay", "Shop.new.pay"), counting("list", "Shop.new.list")];
  const dir = project(
    { "lib/shop.rb": methods("    rand\n"), "duel/shop_duel.rb": benchmarks.join("\n") },
    { "lib/shop.rb": methods("    rand(2)\n    # Twice.\n    rand(3)\n") },
  );
  const out = scratch();
  for (const index of [1, 2]) {
    const { result, stdout } = await duel(dir, ["--shard", `${index}/2`]);
    expect(stdout).toContain("This shard's benchmarks ran 2 of 6 changed lines.");
    writeFileSync(join(out, `${index}.json`), JSON.stringify(result));
  }

  const { status, stdout } = await duel(out, [
    "report",
    "1.json",
    "2.json",
    "--json",
    "all.json",
    "--markdown",
    "all.md",
  ]);
  const sentences = ["The benchmarks ran 4 of 6 changed lines.", "Not run: lib/shop.rb:13-15 (Shop#refund)."];
  expect([status, stdout]).toEqual([0, expect.stringContaining(sentences.join("\n"))]);
  expect(textOf(html(readFileSync(join(out, "all.md"), "utf8")))).toContain(sentences.join(" "));
  expect(JSON.parse(readFileSync(join(out, "all.json"), "utf8"))).toMatchObject({
    reach: { changed: 6, ran: 4, missed: [{ file: "lib/shop.rb", from: 13, to: 15 }] },
    benchmarks: [{ reached: true }, { reached: true }],
  });
});

test("awkward names in a file with CRLF and a byte order mark are shown as typed under LANG=C", async () => {
  const benchmarks = awkwardNames.map((name) => counting(name, name.includes("|") ? "Shop.buy" : "Shop.look"));
  const files = {
    "lib/shop.rb": library(1),
    "duel/shop_duel.rb": `\ufeffrequire "shop"\r\n${benchmarks.join("\r\n")}\r\n`,
  };
  const markdown = join(scratch(), "report.md");
  const run = await duel(project(files, { "lib/shop.rb": library(3) }), ["--markdown", markdown], {
    LANG: "C",
    LC_ALL: "C",
  });

  expect(run.status).toBe(1);
  expect(run.result.benchmarks.map(({ name }) => name)).toEqual(awkwardNames);
  const page = textOf(html(readFileSync(markdown, "utf8")));
  for (const shown of awkwardNames.map((name) => name.replace("\n", "\\n"))) {
    expect(run.stdout).toContain(shown);
    expect(page).toContain(shown);
  }
});
