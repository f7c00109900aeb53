import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COUNTS_ONLY, duel, project, scratch } from "../support/projects.ts";

/** Variables under which the only programs are these, and so there is no Ruby. */
function withoutRuby() {
  const folder = scratch();
  for (const name of ["git", "sh", "cat", "sleep", "cc", "as", "ld"]) {
    symlinkSync(execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim(), join(folder, name));
  }
  return { PATH: folder };
}

test("a project of commands needs no Ruby", async () => {
  const toml = 'build = "cat pause > built"\nconfidence = 0.5\n[commands]\nwait = "sleep $(cat built)"\n';
  const dir = project({ ".duel.toml": toml, ".gitignore": "built", pause: "0" }, { pause: "0.3" });
  const env = withoutRuby();
  const [listed, started] = [await duel(dir, ["list"], env), await duel(dir, ["init"], env)];
  const { status, output, benchmark, result } = await duel(dir, [], env);

  expect(listed.stdout).toBe("wait  .duel.toml\n");
  expect(started.stdout).toContain("run: duel --force\n");
  expect(readFileSync(join(dir, ".github/workflows/duel.yml"), "utf8")).not.toContain("commands");
  expect(status, output).toBe(1);
  expect(benchmark("wait").regressed).toContain("wall");
  expect(result.settings.confidence).toBe(0.5);
});

test("an edit is compared and named even under ignore, and the baseline's copy shows what was removed", async () => {
  const toml = (commands) => ({ ".duel.toml": `ignore = ["**"]\n[commands]\nkept = "true"\n${commands}\n` });
  const dir = project(toml('gone = "true"'), toml('added = "true"'));
  const { status, output, result } = await duel(dir, [], COUNTS_ONLY);

  expect(status, output).toBe(0);
  expect(result).toMatchObject({ status: "passed", edited_settings: [".duel.toml"], removed: ["gone"] });
});

test("a command that the change rewrites so that it fails on both sides is an error", async () => {
  const toml = (command) => ({ "ci.toml": `[commands]\nkept = "true"\nedited = "${command}"\n` });
  const dir = project(toml("true"), toml("false"));
  const { status, benchmark, result } = await duel(dir, ["--config", "ci.toml"], COUNTS_ONLY);

  expect(status).toBe(1);
  expect(benchmark("edited").error).not.toBeNull();
  expect(result.edited_settings).toEqual(["ci.toml"]);
  expect(result.settings.arguments.join(" ")).toContain("--config ci.toml");
});

test("Ruby benchmarks get their files and library from it, beside a plugin's settings", async () => {
  const files = {
    ".duel.toml": 'library = "shop"\nbenchmarks = ["perf/*.rb"]\ncopy = ["key"]\n',
    ".duel.rb": "Duel.config.use :keys",
    "lib/duel/keys.rb": 'module Keys; Duel.plugin(:keys, self); def self.configure(c) = c.copy |= ["more"]; end',
    "lib/shop.rb": "def work = nil",
    "perf/work.rb": 'duel("work", only: :count) { work }',
  };
  const dir = project(files, { "lib/shop.rb": "def work = Array.new(1000) { Object.new }" });
  const { status, output, benchmark } = await duel(dir, [], COUNTS_ONLY);

  expect(status, output).toBe(1);
  expect(benchmark("work").regressed).toEqual(["allocations"]);
});
