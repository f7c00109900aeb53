import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { cli, commit, duel, execute, git, project, repository, scratch, write } from "../support/projects.ts";

const read = (...path) => readFileSync(join(...path), "utf8");
const run = (dir, args, env) => execute(process.execPath, [cli, ...args], dir, env);
const inShell = (dir, script, env) =>
  execute("bash", ["-c", script], dir, { DUEL: `${process.execPath} ${cli}`, ...env });

const BENCHMARKS = `require_relative "../lib/work"
duel("grows", only: :count) { work }
duel("steady ##[error]λ", only: :count) { Object.new }`;

const objects = (count) => ({ "lib/work.rb": `def work = Array.new(${count}) { Object.new }` });
const regressing = () => project({ "duel/work_duel.rb": BENCHMARKS, ...objects(1) }, objects(5));

test("the example shows a regression from a fresh clone, and leaves the clone clean", async () => {
  const clone = project({ "README.md": "" });
  for (const path of ["package.json", "dist", "src", "examples"]) {
    cpSync(join(repository, path), join(clone, path), { recursive: true, filter: (from) => !from.endsWith("/tmp") });
  }
  commit(clone, {});
  const args = ["dist/cli.js", "--base", "examples/before", "--candidate", "examples/after"];
  const { status, stdout, stderr } = await execute(process.execPath, args, clone, {
    DUEL_LIMIT: "1.2",
    DUEL_CAUSES: "10",
  });
  expect(status, stderr).toBe(1);
  expect(stdout).toMatch(/^regressed: slug .*\n {2}cpu: .*\n(.*\n)* {2}allocations: /m);
  expect(stdout).toContain("likely cause: lib/headline.rb:17");
  expect(stdout).toMatch(/\nFailed: 1 regression in 2 benchmarks, .*\n$/);
  expect(stderr).toMatch(/^Measuring: round/m);
  expect(stdout + stderr).not.toContain("\x1b");
  expect(git(clone, "status", "--porcelain")).toBe("");
});

describe("options", () => {
  test("a flag beats a variable, which beats .duel.rb", async () => {
    const config = "Duel.configure { |c| c.limit = 1.1; c.confidence = 0.9 }";
    const dir = project({ "duel/work_duel.rb": BENCHMARKS, ".duel.rb": config });
    const fromFile = await duel(dir, [], { DUEL_LIMIT: "1.2" });
    expect(fromFile).toMatchObject({ status: 0, result: { settings: { limit: 1.2, confidence: 0.9 } } });
    expect((await duel(dir, ["--limit", "1.3"], { DUEL_LIMIT: "1.2" })).result.settings.limit).toBe(1.3);
    write(dir, { ".duel.rb": "Duel.configure { |c| c.confidence = 99 }" });
    expect(await duel(dir)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/confidence.*\.duel\.rb|\.duel\.rb.*confidence/s),
    });
  });

  test.each([
    [["--limt", "2"], "unknown option '--limt'\n(Did you mean --limit?)"],
    [["--limit", "2%"], '--limit must be a ratio of at least 1, such as 1.02 for 2%, not "2%".'],
    [["--force", "main"], "unknown command 'main'"],
    [["--candidate", "absent"], "--candidate must be a folder"],
  ])("wrong usage is status 2, and both files say why: %j", async (args, message) => {
    const dir = scratch();
    const { status, stdout, stderr, result } = await duel(dir, [...args, "--markdown", "out/new/report.md"]);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toContain(`duel: ${message}`);
    expect(result).toMatchObject({ status: "error", message: expect.stringContaining(message) });
    expect(read(dir, "out/new/report.md")).toContain(args.at(-1) === "2" ? "limt" : args.at(-1));
  });

  test("help and the version are status 0, and a subcommand's wrong usage is 2", async () => {
    const { version } = JSON.parse(read(repository, "package.json"));
    expect(await run(".", ["--version"])).toMatchObject({ status: 0, stdout: `${version}\n` });
    expect(await run(".", ["report"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("duel report --help"),
    });
    const help = await run(".", ["--help"]);
    expect(help.status).toBe(0);
    const pages = read(repository, "docs/command.md") + read(repository, "docs/configuration.md");
    const undocumented = help.stdout.match(/--[a-z-]+/g).filter((flag) => !pages.match(/--[a-z-]+/g).includes(flag));
    expect(undocumented).toEqual([]);
  });
});

describe("outputs", () => {
  test("a path that cannot be written stops the run before it starts", async () => {
    const dir = regressing();
    for (const path of ["lib", "lib/work.rb/report.md", "/proc/absent/report.md"]) {
      const { status, stderr, result } = await duel(dir, ["--markdown", path]);
      expect(status).toBe(2);
      expect(stderr).toMatch(new RegExp(`^duel: Cannot write ${path}, the file for --markdown: [^\n]+\n$`));
      expect(result.status).toBe("error");
    }
    expect(existsSync(join(dir, "tmp"))).toBe(false);
  });

  test("the verdict is printed even if its file fills the disk", async () => {
    const { status, stdout, stderr } = await run(regressing(), ["--json", "/dev/full"]);
    expect(status).toBe(2);
    expect(stdout).toContain("Failed: 1 regression");
    expect(stderr).toContain("no space left on device");
  });

  test("- is standard output", async () => {
    const { status, stdout } = await run(regressing(), ["--json", "-"]);
    expect([status, JSON.parse(stdout).status]).toEqual([1, "failed"]);
  });

  test("a closed pipe changes neither the status nor the files", async () => {
    const dir = regressing();
    expect(await inShell(dir, "$DUEL --json ../r.json 2>&1 | true; echo ${PIPESTATUS[0]}")).toMatchObject({
      output: "1\n",
    });
    expect(JSON.parse(read(dir, "../r.json")).status).toBe("failed");
  });

  test("a terminal gets one live line, which is erased before the report", async () => {
    const dir = regressing();
    const script = `script -qec "$DUEL --build 'sleep 0.5'" /dev/null`;
    const { status, stdout } = await inShell(dir, script, {
      TERM: "xterm-256color",
      FORCE_COLOR: "1",
      NO_COLOR: undefined,
    });
    const frames = stdout.split("\r\x1b[K");
    expect(status).toBe(1);
    expect(frames.length).toBeGreaterThan(2);
    expect(frames.slice(0, -1).join("")).not.toContain("\n");
    expect(frames.at(-1)).toContain("\x1b[31mFailed:");
  });
});

test.each(["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])("%s leaves no process and no earlier result", async (signal) => {
  const dir = project({ "README.md": "" });
  const out = write(scratch(), { "r.json": '{"status": "passed"}' });
  const command = `slow=echo $$ > ${out}/new; mv ${out}/new ${out}/pid; exec sleep 600`;
  const child = spawn(process.execPath, [cli, "--force", "--command", command, "--json", join(out, "r.json")], {
    cwd: dir,
  });
  const pid = await vi.waitFor(() => Number(read(out, "pid")), 120_000);
  child.kill(signal);
  expect(await once(child, "exit")).toEqual([null, signal]);
  await vi.waitFor(() => expect(existsSync(`/proc/${pid}`)).toBe(false), 60_000);
  if (signal === "SIGKILL") expect(read(out, "r.json")).toBe("");
  else expect(JSON.parse(read(out, "r.json"))).toMatchObject({ status: "error", message: `Stopped by ${signal}.` });
});

describe("subcommands", () => {
  test("list shows each benchmark and its place, as text even on a runner", async () => {
    const dir = regressing();
    const listed = await duel(dir, ["list", "--command", "build=make"], { GITHUB_ACTIONS: "" });
    expect(listed.stdout.split("\n").map((line) => line.split(/ {2,}/))).toEqual([
      ["grows", "duel/work_duel.rb:2"],
      ["steady ##[error]λ", "duel/work_duel.rb:3"],
      ["build", "--command"],
      [""],
    ]);
    const onRunner = await run(scratch(), ["--candidate", dir, "list", "--filter", "steady"], {
      GITHUB_ACTIONS: "true",
    });
    expect(onRunner.stdout).toMatch(/^::stop-commands::(\S+)\nsteady [^\n]*\n::\1::\n$/);
  });

  test("report merges shards and exits as their run would, and clean removes what the runs kept", async () => {
    const dir = regressing();
    for (const k of [1, 2]) await run(dir, ["--shard", `${k}/2`, "--json", `out/${k}.json`]);
    const merged = await duel(dir, [
      "report",
      "out/1.json",
      "out/2.json",
      "--json",
      "all.json",
      "--markdown",
      "all.md",
    ]);
    expect(merged).toMatchObject({ status: 1, stdout: expect.stringContaining("1 regression in 2 benchmarks") });
    expect(JSON.parse(read(dir, "all.json")).benchmarks).toHaveLength(2);
    expect(read(dir, "all.md")).toContain("`grows`");
    expect((await duel(dir, ["report", "out/1.json"])).status).toBe(2);

    expect(await duel(dir, ["clean"])).toMatchObject({ status: 0, stdout: expect.stringContaining("Removed") });
    expect(readdirSync(dirname(dir))).toEqual(["project"]);
    expect(existsSync(join(dir, "tmp/duel"))).toBe(false);
  });

  test("summarize prints Markdown, writes groups, and never overwrites its input", async () => {
    const header = "framework,benchmark,concurrency,requests_per_second,latency_p50_ms,latency_p95_ms,latency_p99_ms";
    const trials = `${header}\nroda,list,1,90,1,2,3\nroda,list,1,110,1,2,3\n`;
    const dir = write(scratch(), { "t.csv": trials });
    const summarized = await duel(dir, [
      "summarize",
      "t.csv",
      "--cov-threshold",
      "0.2",
      "--json",
      "g.json",
      "--markdown",
      "g.md",
    ]);
    expect(summarized).toMatchObject({ status: 0, stdout: read(dir, "g.md") });
    expect(JSON.parse(read(dir, "g.json"))).toMatchObject([{ trials: 2, cov_threshold: 0.2, high_variance: false }]);
    expect((await duel(dir, ["summarize", "t.csv", "--json", "./t.csv"])).status).toBe(2);
    expect(read(dir, "t.csv")).toBe(trials);
  });

  test("ruby-path is where duel/testing is", async () => {
    const ran = await inShell(
      scratch(),
      `ruby -I "$($DUEL ruby-path)" -e 'require "duel/testing"; print Duel::Testing'`,
    );
    expect(ran.output).toBe("Duel::Testing");
  });
});
