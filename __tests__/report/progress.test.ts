import { afterEach, expect, test, vi } from "vitest";
import { openDisplay } from "../../src/cli/display.ts";
import { tallyOf } from "../../src/progress.ts";
import { progressLog } from "../../src/report/progress.ts";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

const RAISED = "KeyError: no title\n  lib/page.rb:8";
const failure = (name, reason = RAISED, onBothSides = false) => ({ type: "failure", name, reason, onBothSides });
const round = (stage, rounds, ...standings) => ({ type: "round", stage, rounds, ...tallyOf(standings) });

function logOf(events, token) {
  const lines = [];
  events.forEach(progressLog((line) => lines.push(line), token));
  return lines;
}

test("a log has each failure once, the first round of each stage, and the last count", () => {
  vi.useFakeTimers();
  expect(
    logOf([
      { type: "step", text: "Preparing" },
      round("measuring", 1, undefined, undefined),
      failure("export"),
      round("measuring", 2, undefined, "failed"),
      failure("export"),
      failure("duel/old_duel.rb", "\nLoadError: index\nmore", true),
      round("confirming", 9, "settled", "suspect", "suspect", "unsettled", "failed", "skipped", undefined),
      { type: "judged", ...tallyOf(["settled", "unsettled"]) },
    ]),
  ).toEqual([
    "Preparing",
    "Measuring: round 1, 0 of 2 settled",
    "Cannot run export: KeyError: no title",
    "Cannot run duel/old_duel.rb on either side: LoadError: index",
    "Confirming: round 9, 1 of 7 settled, 2 suspects, 1 unsettled, 1 could not run, 1 skipped",
    "Done: 1 of 2 settled, 1 unsettled",
  ]);
});

test("a quiet log shows a round every ten seconds", () => {
  vi.useFakeTimers();
  const lines = [];
  const progress = progressLog((line) => lines.push(line));
  for (let rounds = 1; rounds <= 25; rounds++) {
    progress(round("measuring", rounds, undefined));
    vi.advanceTimersByTime(1000);
  }
  expect(lines.map((line) => line.match(/\d+/)[0])).toEqual(["1", "11", "21"]);
});

test("when 2,000 benchmarks cannot run, 50 are named", () => {
  const lines = logOf(Array.from({ length: 2000 }, (_, index) => failure(`b${index}`)));
  expect(lines.slice(49)).toEqual([
    "Cannot run b49: KeyError: no title",
    "More benchmarks cannot run. The report will name them.",
  ]);
});

test("a failure is one short line of text, with no secret, though a later line gives that away", () => {
  vi.stubEnv("SHOP_KEY", "zq7Xk29fLw0p");
  const token = "tok9Zr41mmQx";
  const reason = `\x1b[31mDenied\x1b[0m zq7Xk29fLw0p ${btoa(token)} kv83hhYw\x07\n  postgres://me:kv83hhYw@db/shop`;
  const [line, long] = logOf([failure("a\nb\x1b[2J", reason), failure("n".repeat(9000), "r".repeat(9000))], token);
  expect(line).toBe("Cannot run a\\nb\\u001b[2J: Denied *** *** ***\\u0007");
  expect(long.length).toBeLessThan(1000);
});

test("a terminal keeps a failure above its live line", () => {
  vi.useFakeTimers();
  vi.stubEnv("TERM", "xterm");
  let written = "";
  const write = (text) => {
    written += text;
  };
  const display = openDisplay({ isTTY: true, hasColors: () => false, write });
  display.progress(round("measuring", 3, "settled", "failed", "suspect", undefined));
  display.progress(failure("export"));
  display.progress(failure("export"));
  vi.advanceTimersByTime(100);
  display.close();
  expect(written.split("\r\x1b[K")).toEqual([
    "",
    "Cannot run export: KeyError: no title\n",
    expect.stringContaining("████▒▒▒▒░░░░░░░░ Measuring: round 3, 1 of 4 settled, 1 suspect, 1 could not run"),
    "",
  ]);
});
