import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startLauncher } from "../../../src/runners/command/compile.ts";
import { startCommandPair } from "../../../src/runners/command/pair.ts";
import { commandRunner } from "../../../src/runners/command/runner.ts";
import { bySide } from "../../../src/sides.ts";
import { batch, benchmark, comparisonOf, shell, versionsWith } from "../../support/commands.ts";
import { scratch } from "../../support/projects.ts";

const MiB = 2 ** 20;

async function sample(versions, definition, { n, turns, timeout } = {}) {
  const pair = await startCommandPair(comparisonOf(versions, timeout));
  try {
    return await pair.sample(definition, batch(n, turns));
  } finally {
    await pair.stop();
  }
}

const totalsOf = (outcome) => outcome.samples[0].totals;
const read = (version, file) => readFileSync(join(version.root, file), "utf8");
const alive = (pid) => existsSync(`/proc/${Number(pid)}`);

describe("what is measured", () => {
  test("a sample is n processes, in each side's tree and in the order of the turns", async () => {
    const versions = versionsWith();
    const turns = ["candidate", "baseline", "baseline", "candidate"];
    const outcomes = await sample(versions, shell('basename "$(pwd -P)" >> ../candidate/log'), {
      n: 2,
      turns,
    });
    expect(read(versions.candidate, "log").trim().split("\n")).toEqual(turns.flatMap((side) => [side, side]));
    expect(outcomes.baseline.samples).toHaveLength(2);
    expect(outcomes.candidate.samples).toHaveLength(2);
  });

  test("CPU time is that of the command's children too, summed over runs", async () => {
    const spin = "ruby --disable-gems -e '1 until Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) > 0.05'";
    const { candidate } = await sample(versionsWith(), shell(`${spin} | cat`), { n: 2, turns: ["candidate"] });
    expect(totalsOf(candidate).cpu).toBeGreaterThan(100e6);
  });

  test("waiting is wall time and not CPU time", async () => {
    const { candidate } = await sample(versionsWith(), shell("sleep 0.3"), { turns: ["candidate"] });
    expect(totalsOf(candidate).wall).toBeGreaterThan(300e6);
    expect(totalsOf(candidate).cpu).toBeLessThan(totalsOf(candidate).wall / 2);
  });

  test("peak memory is the command's own, whatever ran before it", async () => {
    const versions = versionsWith({ baseline: { size: "64M" }, candidate: { size: "1" } });
    const { baseline, candidate } = await sample(
      versions,
      shell("dd if=/dev/zero of=/dev/null count=1 bs=$(cat size)"),
      { n: 2 },
    );
    expect(totalsOf(baseline).peak_memory).toBeGreaterThan(64 * MiB);
    expect(totalsOf(baseline).peak_memory).toBeLessThan(72 * MiB);
    expect(totalsOf(candidate).peak_memory).toBeLessThan(8 * MiB);
  });
});

describe("what a command is given", () => {
  test("its arguments as they are, with no shell", async () => {
    const files = { "bin/show": '#!/bin/sh\nprintf "[%s]" "$@" > shown' };
    const versions = versionsWith({ baseline: files, candidate: files });
    await sample(versions, benchmark({ argv: ["bin/show", "", 'a "b", $HOME', "λ\n🙂"] }));
    expect(read(versions.baseline, "shown")).toBe('[][a "b", $HOME][λ\n🙂]');
  });

  test("an empty standard input, output that is not /dev/null, and none of the launcher's descriptors", async () => {
    const command =
      'test -z "$(cat)" && test -p /dev/stdout && for fd in 3 4 5 6 7 8; do ! test -e /dev/fd/$fd || exit; done';
    expect(await sample(versionsWith(), shell(command))).toMatchObject(bySide(() => ({ state: "done" })));
  });

  test("every core", async () => {
    const versions = versionsWith();
    await sample(versions, shell("nproc > cores"));
    expect(read(versions.baseline, "cores")).toBe(execFileSync("nproc", { encoding: "utf8" }));
  });

  test("its version's environment, changed by its own", async () => {
    const versions = versionsWith({}, { baseline: { env: { PATH: process.env.PATH, KEPT: "1", GONE: "2" } } });
    await sample(
      versions,
      shell('echo "$KEPT ${GONE-unset} $OWN ${VITEST-unset}" > env', { env: { GONE: null, OWN: "3" } }),
    );
    expect(read(versions.baseline, "env")).toBe("1 unset 3 unset\n");
  });

  test("an environment that is equally large on both sides, and changes size between rounds", async () => {
    const versions = versionsWith();
    versions.baseline.env.PATH += ":/a/longer/path/é";
    for (let round = 0; round < 5; round++) await sample(versions, shell("wc -c < /proc/$$/environ >> sizes"));
    expect(read(versions.baseline, "sizes")).toBe(read(versions.candidate, "sizes"));
    expect(new Set(read(versions.baseline, "sizes").trim().split("\n")).size).toBeGreaterThan(1);
  });

  test("for code, its lib/ and then its bundle ahead of Ruby's own libraries, in any locale", async () => {
    const files = (side) => ({ "lib/json.rb": `A = "${side}"`, "gem/json.rb": "raise", "gem/set.rb": `B = "${side}"` });
    const versions = versionsWith(bySide(files));
    for (const { root, runtimes } of Object.values(versions)) runtimes[0].bundle = { loadPath: [join(root, "gem")] };
    const code = 'require "json"; require "set"; File.write("out", "#{A} #{B} #{"λ".size}")';
    await sample(versions, benchmark({ code, env: { LC_ALL: "C" } }));
    expect(bySide((side) => read(versions[side], "out"))).toEqual(bySide((side) => `${side} ${side} 1`));
  });
});

describe("a command that goes wrong", () => {
  test("fails its own side with the end of a flood of output, and the other side goes on", async () => {
    const versions = versionsWith({ baseline: { broken: "" } });
    const command = "echo run >> runs; yes | head -c 50000000; if test -e broken; then echo 'no λ' >&2; exit 3; fi";
    const turns = ["baseline", "candidate", "baseline", "candidate"];
    const { baseline, candidate } = await sample(versions, shell(command), { n: 2, turns });
    expect(baseline).toEqual({
      state: "failed",
      error: `The command exited with status 3.\n${"y\n".repeat(29)}no λ`,
      raised: true,
    });
    expect(read(versions.baseline, "runs")).toBe("run\n");
    expect(candidate.samples).toHaveLength(2);
  });

  test("keeps its message above a long backtrace", async () => {
    const command = `ruby --disable-gems -e 'def down(n) = n == 0 ? raise("out of stock") : down(n - 1); down(2000)'`;
    expect((await sample(versionsWith(), shell(command))).candidate.error).toContain("out of stock");
  });

  test.each([
    [shell("kill -SEGV $$"), "The command was killed by SIGSEGV."],
    [shell("kill 0"), "The command was killed by SIGTERM."],
    [benchmark({ argv: ["bin/absent"] }), "The command exited with status 127.\nbin/absent: No such file or directory"],
  ])("is described: %#", async (definition, error) => {
    expect((await sample(versionsWith(), definition)).candidate).toEqual({ state: "failed", error, raised: true });
  });

  test.each(["sleep 600", "exec >&- 2>&-; sleep 600", "yes", "kill -STOP $$"])("times out: %s", async (command) => {
    const { candidate } = await sample(versionsWith(), shell(command), { timeout: 0.1, turns: ["candidate"] });
    expect(candidate.error).toMatch(/^The command did not end within 0.1 s.*--timeout/);
    expect(candidate.raised).toBeUndefined();
  });

  test("leaves no child or daemon behind, and does not wait for idle ones", async () => {
    const versions = versionsWith();
    const daemon = "setsid sh -c 'echo $$ > daemon; exec sleep 600' & until test -s daemon; do sleep 0.01; done";
    const { candidate } = await sample(versions, shell(`sleep 600 & echo $! > child; ${daemon}`), {
      turns: ["candidate"],
    });
    expect(candidate.state).toBe("done");
    expect(["child", "daemon"].map((file) => alive(read(versions.candidate, file)))).toEqual([false, false]);
  });

  test("is ended when its pair is stopped", async () => {
    const versions = versionsWith();
    const pair = await startCommandPair(comparisonOf(versions, 600));
    const sampling = pair.sample(shell("echo $$ > new; mv new pid; exec sleep 600"), batch());
    const pid = await vi.waitFor(() => read(versions.baseline, "pid"), 60_000);
    await pair.stop();
    expect((await sampling).baseline.state).toBe("lost");
    await vi.waitFor(() => expect(alive(pid)).toBe(false), 60_000);
  });

  test("loses its pair if the launcher dies, and the next pair works", async () => {
    const versions = versionsWith();
    const { candidate } = await sample(versions, shell("kill -KILL $PPID"));
    expect(candidate).toEqual({ state: "lost", error: "The process that launches commands was killed by SIGKILL" });
    expect((await sample(versions, shell("true"))).candidate.state).toBe("done");
  });
});

describe("the launcher", () => {
  async function started(version) {
    const launcher = await startLauncher(version.root, version.env);
    onTestFinished(() => launcher.stop());
    return launcher;
  }

  test("serves one round after another, and ends with its runner", async () => {
    const versions = versionsWith();
    const runner = commandRunner(comparisonOf(versions));
    for (let round = 0; round < 2; round++) {
      const { pair } = await runner.start();
      await pair.sample(shell("echo $PPID >> parents"), batch());
      await pair.stop();
    }
    const parents = [...new Set(read(versions.baseline, "parents").trim().split("\n"))];
    expect(parents.map(alive)).toEqual([true]);
    await runner.stop();
    await vi.waitFor(() => expect(parents.map(alive)).toEqual([false]), 60_000);
  });

  test("is compiled once, and again if what was kept is broken", async () => {
    const { candidate } = versionsWith();
    await started(candidate);
    await started({ ...candidate, env: { PATH: scratch() } });
    const folder = join(candidate.root, "tmp/duel");
    const program = join(
      folder,
      readdirSync(folder).find((name) => name.startsWith("launcher")),
    );
    const whole = readFileSync(program);
    for (const [content, mode] of [
      ["", 0o755],
      [whole.subarray(0, 2000), 0o755],
      [whole, 0o644],
    ]) {
      rmSync(program);
      writeFileSync(program, content, { mode });
      await started(candidate);
      expect(statSync(program).size).toBe(whole.length);
    }
  });

  test("says what to install where there is no compiler", async () => {
    const { candidate } = versionsWith();
    await expect(startLauncher(candidate.root, { PATH: scratch() })).rejects.toThrow(/need a C compiler.*Install gcc/);
  });
});
