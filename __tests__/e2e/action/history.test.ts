import { expect, test } from "vitest";
import { TOKEN } from "../../support/github/api.ts";
import { Hosted } from "../../support/github/hosted.ts";
import { benchmarks, harmless, library } from "../../support/github/shop.ts";
import { git } from "../../support/projects.ts";

const SECRET = "k3Jx9Qw7Zp2Lm5Vt8Rb4";

/** A call makes 50 objects: an array and its items. */
async function start() {
  const hosted = await Hosted.start({ ...library(49), ...benchmarks("total", `key ${SECRET}`) });
  hosted.writers.push(TOKEN);
  const run = (event) => hosted.run(event, { history: true }, { env: { API_SECRET: SECRET } });
  const push = (change, message) => {
    const before = hosted.git("rev-parse", "main");
    hosted.commit("main", change, message);
    return run(hosted.push("main", before));
  };
  const notes = () => hosted.git("for-each-ref", "refs/notes");
  return { hosted, run, push, notes };
}

test("pushes that pass one by one are recorded, and reported as drift once they are past the limit", async () => {
  const { hosted, run, push, notes } = await start();
  const passed = { status: 0, errors: [], outputs: { status: "passed" } };
  expect(await push(library(51))).toMatchObject({ ...passed, warnings: [], outputs: { drifted: "0" } });
  const drifted = await push(library(55), "Add <b>four</b> for @all");
  const head = hosted.git("rev-parse", "main");
  expect(drifted).toMatchObject({ ...passed, outputs: { drifted: "1" } });
  expect(drifted.result.benchmarks[0].drift).toMatchObject({
    ...{ measure: "allocations", ratio: expect.closeTo(1.12), since: { commit: hosted.first }, pushes: 2 },
    commits: [{ commit: head, ratio: expect.closeTo(56 / 52) }, { ratio: expect.closeTo(1.04) }],
  });
  expect(drifted.warnings).toEqual([expect.stringContaining("allocations +12.0%25 in 2 pushes")]);
  expect(drifted.summary).toContain("no regressions in 2 benchmarks (1 drifted, 2 noticed)");
  expect(drifted.summary).toContain("Add \\<b\\>four\\</b\\> for <code>&#64;all</code>");
  expect(git(drifted.workspace, "for-each-ref", "refs/notes")).toBe("");
  expect(hosted.git("notes", "--ref=duel", "show", head)).not.toContain(SECRET);

  const recorded = notes();
  hosted.commit("more", library(70));
  expect(await run(hosted.pullRequest("more"))).toMatchObject({ status: 1, warnings: [] });
  expect(hosted.api.comments[0].body).toContain("`allocations` in `total`: `▁▃█` about +12.0% over 2 pushes");
  expect(await run(hosted.push("more", head))).toMatchObject({ status: 1, warnings: [] });
  expect(notes()).toBe(recorded);
});

test("a token that cannot write, or a damaged note, is a warning and changes no verdict", async () => {
  const { hosted, push, notes } = await start();
  hosted.writers.pop();
  const refused = [expect.stringMatching(/could not be recorded.*contents: write.*403/)];
  expect(await push(harmless())).toMatchObject({ status: 0, warnings: refused, outputs: { status: "passed" } });
  expect(notes()).toBe("");

  hosted.writers.push(TOKEN);
  hosted.git("notes", "--ref=duel", "add", "-m", "{ half a rec", "main");
  const damaged = [expect.stringContaining("is damaged")];
  expect(await push(library(70))).toMatchObject({ status: 1, warnings: damaged, outputs: { status: "failed" } });
  expect(hosted.git("notes", "--ref=duel", "show", "main")).toContain('"reported":["allocations"]');
});
