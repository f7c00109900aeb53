import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { cli, duel, FEW_ROUNDS, git, project, scratch, write } from "../support/projects.ts";
import { configure, counting, gitState, making, shop } from "../support/versions.ts";

const PATIENCE = { timeout: 120_000, interval: 20 };

/** Shell that, in a run told to, says that it has reached `phase` and stays there. */
const stall = (phase) => `if [ "$STALL" = ${phase} ]; then touch "$REACHED"; sleep 600; fi`;
const stallInRuby = (phase) => `(system(%q{${stall(phase)}}) if ENV["STALL"] == "${phase}")`;

function stallingProject() {
  const dir = project({
    ...shop(1),
    ".gitattributes": "lib/*.rb filter=stall\n",
    Gemfile: `${stallInRuby("bundle")}\ngemspec\n`,
    ".duel.rb": configure(
      stallInRuby("settings"),
      `c.build = %q{${stall("build")}}`,
      `c.prepare(:version) { ${stallInRuby("prepare")}; nil }`,
    ),
    "duel/shop_duel.rb": counting(`once { ${stallInRuby("measure")} }; Shop.work`),
  });
  git(dir, "config", "filter.stall.smudge", `${stall("checkout")}; cat`);
  git(write(dir, { "stashed.txt": "" }), "stash", "-u");
  git(write(dir, { "lib/shop.rb": making(2), "staged.txt": "" }), "add", "staged.txt");
  return dir;
}

async function stalledRun(dir, phase) {
  const reached = join(scratch(), "reached");
  const run = spawn(process.execPath, [cli], {
    cwd: dir,
    env: { ...process.env, STALL: phase, REACHED: reached },
    stdio: "ignore",
  });
  onTestFinished(() => void run.kill("SIGKILL"));
  await vi.waitUntil(() => existsSync(reached), PATIENCE);
  return { run, survivors: () => readdirSync("/proc").filter((pid) => environmentOf(pid).includes(reached)) };
}

function environmentOf(pid) {
  try {
    return readFileSync(`/proc/${Number(pid)}/environ`, "utf8");
  } catch {
    return "";
  }
}

test.each(["SIGINT", "SIGTERM", "SIGKILL"])(
  "after %s in any phase nothing is changed, nothing survives and the next run works",
  async (signal) => {
    const dir = stallingProject();
    const state = gitState(dir);
    // Each run also shows that the one before it left nothing in its way.
    for (const phase of ["settings", "checkout", "bundle", "build", "prepare", "measure"]) {
      if (phase === "bundle") rmSync(join(dir, "tmp/duel/bundles"), { recursive: true, force: true });
      const { run, survivors } = await stalledRun(dir, phase);
      expect(survivors().length, phase).toBeGreaterThan(1);
      run.kill(signal);
      await once(run, "exit");
      await vi.waitFor(() => expect(survivors(), phase).toEqual([]), PATIENCE);
      expect(gitState(dir), phase).toBe(state);
    }
    const { baseline, candidate, n } = (await duel(dir, FEW_ROUNDS)).benchmark("work").counted.allocations;
    expect([baseline / n, candidate / n]).toEqual([1, 2]);
  },
);

test("a second run, or clean, names the process of the first, and a process that only has its id blocks nothing", async () => {
  const dir = stallingProject();
  const { run } = await stalledRun(dir, "settings");
  for (const args of [[], ["clean"]]) {
    expect(await duel(dir, args)).toMatchObject({ status: 2, output: expect.stringContaining(`(process ${run.pid})`) });
  }
  write(dir, { [`tmp/duel/runs/${process.pid}`]: readFileSync(join(dir, `tmp/duel/runs/${run.pid}`)) });
  run.kill("SIGKILL");
  await once(run, "exit");
  expect((await duel(dir, ["list"])).stdout).toContain("work");
});
