import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli, duel, execute, project, scratch } from "../support/projects.ts";
import { counting, making, shop } from "../support/versions.ts";

const CAUGHT = "allocations: 1 object → 2 objects";

const regressed = (files = {}) => project({ ...shop(1), ...files }, { "lib/shop.rb": making(2) });

/** Runs a shell script, in which `duel` is the command, under the program and arguments in `under`. */
function shell(under, script, dir, env = {}) {
  const [program, ...args] = [...under, "sh", "-ec", `duel() { "$NODE" "$CLI" "$@"; }\n${script}`];
  return execute(program, args, dir, { NODE: process.execPath, CLI: cli, ...env });
}

/** Runs a script in a copy of the project on a disk with no room. The file `../filler` takes what there was. */
function onFullDisk(dir, script, env = {}) {
  const setUp = `mount -t tmpfs -o size=1m none "$DISK"; cp -r . "$DISK/project"; cd "$DISK/project"
    cat /dev/zero > ../filler 2> /dev/null || true`;
  return shell(["unshare", "--map-root-user", "--mount"], `${setUp}\n${script}`, dir, { DISK: scratch(), ...env });
}

test("wherever the disk fills, the run says so, and leaves nothing in the way of the next", async () => {
  const out = scratch();
  const { output } = await onFullDisk(
    regressed(),
    `for run in $(seq 10 60); do
      duel --json "$OUT/$run" > /dev/null 2>&1 || [ $? = 2 ] || break
      truncate -s -4096 ../filler
    done`,
    { OUT: out },
  );
  const results = readdirSync(out).map((name) => JSON.parse(readFileSync(join(out, name), "utf8")));
  expect(results.pop(), output).toMatchObject({ warnings: [], benchmarks: [{ regressed: ["allocations"] }] });
  expect(results.length).toBeGreaterThan(3);
  for (const { message } of results) {
    expect(message).toMatch(
      /disk is full|ENOSPC|No space left|(unable to|could not|failed to) write|Out of diskspace/i,
    );
    expect(message).not.toContain("    at ");
  }
});

test("init on a full disk leaves no empty file for the next init to keep", async () => {
  const dir = project({ ...shop(1), "duel/shop_duel.rb": null });
  const { stdout, stderr } = await onFullDisk(dir, "duel init || rm ../filler; duel init");
  expect(stderr).toContain("Cannot write duel/first_duel.rb (no space left");
  expect(stdout).toContain("Created duel/first_duel.rb");
});

test("an ordinary user with one core, little memory and a read-only parent folder gets a verdict", async () => {
  const dir = regressed();
  chmodSync(dirname(dir), 0o555);
  onTestFinished(() => chmodSync(dirname(dir), 0o755));
  const [core] = /(?<=Cpus_allowed_list:\s*)\d+/.exec(readFileSync("/proc/self/status", "utf8"));
  const under = ["unshare", "--map-user=1000", "--map-group=1000", "taskset", "-c", core];
  const { status, output } = await shell(under, "ulimit -d 500000; duel", dir);
  expect([status, output]).toEqual([1, expect.stringContaining(CAUGHT)]);
  expect(output).toContain("The baseline is in tmp/duel/base");
});

test("a benchmark that exhausts memory, or raises a huge message, is a short error", async () => {
  const benchmarks = [
    counting('"x" * 2**30 if GREEDY', "hoards"),
    counting('raise "first#{"é" * 10**7}last" if GREEDY', "quotes"),
    counting('raise "first#{"é" * 10**7}last"', "always quotes"),
  ];
  const dir = project(
    { "lib/shop.rb": "GREEDY = false", "duel/greedy_duel.rb": `require "shop"\n${benchmarks.join("")}` },
    { "lib/shop.rb": "GREEDY = true" },
  );
  const { status, stdout } = await shell([], "ulimit -d 500000; duel --json -", dir);
  expect(status).toBe(1);
  expect(stdout.length).toBeLessThan(20_000);
  const shortened = expect.stringMatching(/^firsté.* … .*élast \(RuntimeError\)/);
  expect(JSON.parse(stdout).benchmarks).toMatchObject([
    { error: expect.stringContaining("NoMemoryError") },
    { error: shortened },
    { error: null, broken: shortened },
  ]);
});

test("a baseline worker that is killed once does not hide a regression", async () => {
  const killed = join(scratch(), "killed");
  const isFirstBaseline = '__dir__ != ENV["OWN"] && (Dir.mkdir(ENV["KILLED"]) rescue false)';
  const dies = `once { Process.kill(:KILL, Process.pid) if ${isFirstBaseline} }`;
  const dir = regressed({ "duel/shop_duel.rb": counting(`${dies}; Shop.work`) });
  const { status, output } = await duel(dir, [], { OWN: join(dir, "duel"), KILLED: killed });
  expect([existsSync(killed), status, output]).toEqual([true, 1, expect.stringContaining(CAUGHT)]);
});

test("a command that writes without end is stopped, and clean then leaves nothing", async () => {
  const dir = project({ "README.md": "" });
  const { status, output } = await duel(dir, ["--force", "--command", "floods=yes >&2", "--timeout", "0.5"]);
  expect([status, output]).toEqual([1, expect.stringContaining("--timeout")]);
  expect(output.length).toBeLessThan(5000);
  await duel(dir, ["clean"]);
  expect([existsSync(join(dir, "tmp/duel")), readdirSync(dirname(dir))]).toEqual([false, ["project"]]);
});
