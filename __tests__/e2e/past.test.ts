import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { stampOf, walk } from "../../src/system/files.ts";
import { COUNTS_ONLY, cli, commit, duel, FEW_ROUNDS, git, scratch, write } from "../support/projects.ts";
import { compilersBin } from "../support/tools.js";
import { configure, counting, gemspec, gitState, making } from "../support/versions.ts";

const QUICK = [...FEW_ROUNDS, "--jobs", "1"];

/** A repository with a commit for each subject, and those commits. Its project is in the folder `at`. */
function history(changes, at = "") {
  const top = write(join(scratch(), "project"), {});
  git(top, "init", "-b", "main");
  const dir = join(top, at);
  const ids = Object.entries(changes).map(([subject, files]) => [subject, commit(dir, files, subject)]);
  const untouched = () => [gitState(top), walk(top).map((path) => [path, stampOf(join(top, path))])];
  return { dir, ids: Object.fromEntries(ids), untouched };
}

const gem = (objects) => ({ "shop.gemspec": gemspec("shop"), "lib/shop.rb": making(objects) });

test("replay judges each commit by today's benchmarks, data and settings, and leaves the checkout alone", async () => {
  const { dir, ids, untouched } = history(
    {
      first: { ...gem(1), ".duel.rb": "raise 'old settings'", "perf/old.rb": "raise", "test/fixtures/n.txt": "1" },
      "Make \x1b[31mmore": { "lib/shop.rb": making(2), ".duel.toml": "nonsense", "perf/old.rb": "raise 'again'" },
      "Edit only the benchmarks": { "perf/a.rb": "raise" },
      "Add a method": { "lib/shop.rb": `${making(2)}def Shop.unused\n  1\nend\n` },
    },
    "gems/shop",
  );
  write(dir, {
    ".duel.rb": configure('c.benchmarks = "perf/*.rb"'),
    ".gitignore": "/perf\n/Gemfile.mine\n",
    "Gemfile.mine": "gemspec\n",
    ".duel.toml": null,
    "perf/old.rb": null,
    "perf/a.rb": `N = File.read("test/fixtures/n.txt").to_i\n${counting("N.times { Shop.work }")}`,
    "test/fixtures/n.txt": "10",
    "lib/shop.rb": "raise 'not committed'",
  });
  const before = untouched();
  const json = join(scratch(), "results.json");
  const { status, stdout, stderr } = await duel(dir, ["replay", "--gemfile", "Gemfile.mine", "--json", json, ...QUICK]);

  expect(status, stderr).toBe(0);
  expect(stdout.replace(/^\w{7} {2}/gm, "").replace(/ {2,}/g, " | ")).toMatch(
    [
      "passed | Add a method | ran 0 of 1 changed line",
      "skipped | Edit only the benchmarks | nothing to compare",
      "failed | Make \\u001b[31mmore | work: allocations +10 at lib/shop.rb:2",
      "",
      "1 of 3 commits would have failed. 1 passed and 1 had nothing to compare.",
      "The benchmarks ran 1 of 2 changed lines (50%). In 1 commit they ran none.",
    ].join("\n"),
  );
  const results = JSON.parse(readFileSync(json, "utf8"));
  expect(results.map(({ baseline }) => baseline.commit)).toEqual(Object.values(ids).slice(0, 3).reverse());
  expect(results.flatMap(({ removed, edited_settings }) => [...removed, ...edited_settings])).toEqual([]);
  expect(untouched()).toEqual(before);
});

test("replay runs the Go benchmarks that a commit can compile, though today's tests need newer code", async () => {
  const shop = (body) => ({ "shop.go": `package shop\n\nfunc Old() {\n${body}\n}\n` });
  const calling = (name) => `func Benchmark${name}(b *testing.B) {\n\tfor b.Loop() {\n\t\t${name}()\n\t}\n}\n`;
  const { dir } = history({
    first: { "go.mod": "module example.test/shop\n\ngo 1.24\n", ...shop("") },
    second: shop("// No code changes, so nothing is linked again."),
  });
  write(dir, {
    "new.go": "package shop\n\nfunc New() {}\n",
    "shop_test.go": `package shop\n\nimport "testing"\n\n${calling("Old")}\n${calling("New")}`,
  });
  const env = { ...COUNTS_ONLY, PATH: `${process.env.PATH}:${compilersBin()}` };
  const { stdout, output } = await duel(dir, ["replay", "--force", "--jobs", "1", "--json", "-"], env);
  expect(JSON.parse(stdout), output).toMatchObject([{ benchmarks: [{ name: "BenchmarkOld", passed: true }] }]);
});

test("bisect names each step with its cause, and steps over a commit that cannot be built", async () => {
  const { dir, ids, untouched } = history({
    good: gem(10),
    "Make more": { "lib/shop.rb": making(30) },
    "Break the build": { broken: "" },
    "Mend the build": { broken: null },
    "Make more again": { "lib/shop.rb": making(40) },
  });
  write(dir, { "duel/shop_duel.rb": counting() + counting("1", "idle") });
  const before = untouched();
  const json = join(scratch(), "found.json");
  const flags = ["--good", ids.good, "--build", "test ! -e broken", "--json", json];
  const { status, stdout, stderr } = await duel(dir, ["bisect", ...flags, ...QUICK]);

  expect(status, stderr).toBe(0);
  const [more, broken, again] = ["Make more", "Break the build", "Make more again"].map((it) => ids[it].slice(0, 7));
  expect(stdout).toContain(`Stepped over 1 commit that could not be measured:\n  ${broken}: `);
  expect(stdout).toMatch(
    /Make more, against its parent:\n {2}allocations: 10 → 30 .*\n {2}likely cause: lib\/shop.rb:2/,
  );
  expect(stdout).toContain(`Found: the cost came in 2 steps, ${more} +200% and ${again} +33.3%.`);
  expect(JSON.parse(readFileSync(json, "utf8")).steps[1].result.baseline.commit).toBe(ids["Mend the build"]);
  expect(untouched()).toEqual(before);

  const level = await duel(dir, ["bisect", "--good", "HEAD~3", "--bad", "HEAD~1", ...QUICK]);
  expect([level.status, level.stdout]).toEqual([1, expect.stringContaining("No benchmark is confirmed to be slower")]);
});

test("a killed replay leaves the checkout and its refs alone, and an interrupted one keeps its results", async () => {
  const { dir, untouched } = history({
    first: { ...gem(1), ".gitattributes": "old.txt filter=stall\n", "old.txt": "old" },
    second: { "old.txt": null },
    third: { "lib/more.rb": "" },
  });
  const stall = (phase) => `if [ "$STALL" = ${phase} ]; then touch "$REACHED"; sleep 600; fi`;
  git(dir, "config", "filter.stall.smudge", `${stall("checkout")}; cat`);
  write(dir, { "duel/shop_duel.rb": counting(`once { system(%q{${stall("measure")}}) }; Shop.work`) });
  const before = untouched();
  const json = join(scratch(), "results.json");
  const flags = ["--force", "--json", json, ...QUICK];
  for (const [STALL, signal, range] of [
    ["measure", "SIGKILL", "HEAD"],
    ["checkout", "SIGKILL", "HEAD~1"],
    ["checkout", "SIGINT", "HEAD"],
  ]) {
    const REACHED = join(scratch(), "reached");
    const env = { ...process.env, STALL, REACHED };
    const run = spawn(process.execPath, [cli, "replay", range, ...flags], { cwd: dir, env, stdio: "ignore" });
    onTestFinished(() => void run.kill("SIGKILL"));
    await vi.waitUntil(() => existsSync(REACHED), { timeout: 120_000, interval: 20 });
    run.kill(signal);
    await once(run, "exit");
    expect(untouched(), STALL).toEqual(before);
  }
  expect(JSON.parse(readFileSync(json, "utf8")).map(({ status }) => status)).toEqual(["passed"]);
});

test("wrong commits and a project without benchmarks are refused by name", async () => {
  const { dir } = history({ first: gem(1), second: {} });
  const refusals = [
    [["replay", "nowhere..HEAD"], '"nowhere" (in the range) is not a commit.'],
    [["replay", "HEAD..HEAD~1"], "The range HEAD..HEAD~1 is empty."],
    [["replay"], `No benchmarks found: nothing in ${dir} matches`],
    [["bisect"], "Name a commit that was still fast with --good."],
    [["bisect", "--good", "HEAD", "--bad", "HEAD~1"], "--good must be the older."],
  ];
  for (const [args, message] of refusals)
    expect(await duel(dir, args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
