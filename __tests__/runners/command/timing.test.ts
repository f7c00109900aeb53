import { describe, expect, test } from "vitest";
import { visit } from "../../support/commands.ts";

const RUBY = "ruby --disable-gems";
const spin = (clock, seconds) =>
  `${RUBY} -e 'now = -> { Process.clock_gettime(Process::CLOCK_${clock}) }; done = now.() + ${seconds}; 1 until now.() > done'`;
const work = (seconds) => spin("PROCESS_CPUTIME_ID", seconds);
const until = (seconds) => spin("MONOTONIC", seconds);

describe("work that is left running", () => {
  test.each(["sh job.sh &", "setsid sh job.sh > /dev/null 2>&1 &"])("is waited for and charged: %s", async (run) => {
    const { baseline, candidate } = await visit("sh run.sh", { "run.sh": "", "job.sh": work(0.2) }, { "run.sh": run });
    const [{ totals, notes }] = candidate.samples;
    expect(Math.min(totals.cpu, totals.wall)).toBeGreaterThan(200e6);
    expect(baseline.samples[0].totals.cpu).toBeLessThan(100e6);
    expect(notes).toEqual([expect.stringMatching(/^On the candidate, processes were left running and busy/)]);
  });

  test("is killed if it is idle, which is said and casts doubt on the time", async () => {
    const { candidate } = await visit("sh run.sh", { "run.sh": "" }, { "run.sh": "sleep 600 &" });
    expect(candidate.samples[0].notes).toContainEqual(expect.stringMatching(/candidate.*left running and were killed/));
    expect(candidate.samples[0].doubt).toContain("leaves work unfinished");
  });

  test("casts no doubt if the baseline's is killed too", async () => {
    const { candidate } = await visit("sleep 600 &");
    expect(candidate.samples[0].notes).toContainEqual(expect.stringMatching(/baseline.*left running and were killed/));
    expect(candidate.samples[0].doubt).toBeUndefined();
  });
});

describe("a command that runs for a fixed time", () => {
  test.each([
    ["a deadline loop", until(0.15)],
    ["a timeout", "timeout 0.15 yes > /dev/null || true"],
    ["a start-up and two phases", `${work(0.02)}; ${until(0.1)}; ${until(0.1)}`],
  ])("is refused: %s", async (_, command) => {
    await expect(visit(command)).rejects.toThrow("keeps busy for a fixed time");
  });

  test.each([
    ["sleeping", "sleep 0.1"],
    ["a fixed amount of work", work(0.1)],
    ["work and then sleep", `${work(0.03)}; sleep 0.1`],
    ["polling", "timeout 0.15 sh -c 'while sleep 0.01; do :; done' || true"],
  ])("is not confused with %s", async (_, command) => {
    expect((await visit(command)).candidate.state).toBe("done");
  });
});
