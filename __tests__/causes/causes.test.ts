import { expect, test, vi } from "vitest";
import { findCauses } from "../../src/causes/causes.ts";
import { bySide } from "../../src/sides.ts";
import { scratch, write } from "../support/projects.ts";

function inquiry(elapsed, profile) {
  const code = { baseline: "def a\n  b\nend\n", candidate: "def a\n  b.dup\nend\n" };
  const versions = bySide((side) => ({ root: write(scratch(), { "a.rb": code[side] }), runtimes: [] }));
  const benchmark = {
    n: 1,
    regressed: ["allocations"],
    noticed: [],
    timed: {},
    counted: { allocations: { baseline: 0, candidate: 1, n: 1 } },
    memory: null,
  };
  return { versions, changed: ["a.rb"], benchmark, elapsed, seconds: 0.7, profile, mostFrames: 200 };
}

test("an iteration too long for the budget is never run", async () => {
  const profile = vi.fn();
  expect(await findCauses(inquiry(3e9, profile))).toEqual({ causes: [] });
  expect(profile).not.toHaveBeenCalled();
});

test("an answer that makes no sense gives no cause", async () => {
  expect(await findCauses(inquiry(1000, async () => bySide(() => "?")))).toEqual({ causes: [] });
});

test("what was gathered before a worker was lost still counts", async () => {
  const census = { iterations: 2, seconds: 0, files: ["a.rb"], nodes: [[0, 0, 2]] };
  const profile = async ({ pass }) => {
    if (pass !== "census") throw new Error("lost");
    return { baseline: census, candidate: { ...census, classes: [[1, "String", 2, 80]] } };
  };
  expect((await findCauses(inquiry(1000, profile))).causes).toEqual([
    { file: "a.rb", line: 2, changed: true, text: "`a` allocates 1 more object (1 `String`) per iteration." },
  ]);
});

test("if only the bytes grew, the graph is of bytes", async () => {
  const census = { iterations: 2, seconds: 0, files: ["a.rb"], nodes: [[0, 0, 2]] };
  const profile = async ({ pass }) =>
    bySide((side) => ({ ...census, cut: pass !== "census", classes: [[1, null, 2, side === "baseline" ? 80 : 800]] }));
  const asked = inquiry(1000, profile);
  asked.benchmark.regressed = ["allocated_bytes"];
  asked.benchmark.counted.allocated_bytes = { baseline: 40, candidate: 400, n: 1 };
  expect((await findCauses(asked)).flame_graphs.allocations).toMatchObject({
    unit: "bytes",
    baseline: 40,
    candidate: 400,
  });
});

const MODEL = "def rows\n  cache { load }\nend\n";
const PAGE = "def page\n  rows\n  title\nend\n";

/** The causes when the last line of `stack`, a list of [file, line], allocates one more object. */
async function causesOf(edits, stack, besides = []) {
  const files = { "app/model.rb": MODEL, "app/page.rb": PAGE, "app/base.rb": "class Base\nend\n" };
  const edited = { baseline: files, candidate: { ...files, ...edits } };
  const versions = bySide((side) => ({ root: write(scratch(), edited[side]), runtimes: [] }));
  const nodes = stack.map(([, line], index) => [index, index, line]);
  const trace = { iterations: 1, seconds: 0, files: stack.map(([file]) => file), nodes };
  const profile = async () => ({ baseline: trace, candidate: { ...trace, work: [[stack.length, 0, 1]] } });
  const { causes } = await findCauses({
    ...inquiry(1000, profile),
    versions,
    changed: [...Object.keys(edits), ...besides],
  });
  return causes.map(({ file, line }) => `${file}:${line}`);
}

const LOADING = [
  ["app/page.rb", 2],
  ["app/model.rb", 2],
];

test.each(["db/schema.rb", "Gemfile.lock", "go.mod", "requirements.txt", ".nvmrc", "test/fixtures/users.yml"])(
  "beside a change to %s, only a changed line that grew is a cause",
  async (path) => {
    const title = { "app/page.rb": PAGE.replace("title", "subtitle") };
    expect(await causesOf({}, LOADING, [path])).toEqual([]);
    expect(await causesOf(title, LOADING, [path])).toEqual([]);
    expect(await causesOf(title, [["app/page.rb", 3]], [path])).toEqual(["app/page.rb:3"]);
    expect(await causesOf(title, LOADING, ["README.md"])).toEqual(["app/page.rb:3"]);
  },
);

test("unchanged code is no cause if no changed file ran, unless a changed line made it a callback", async () => {
  const base = (line) => ({ "app/base.rb": `class Base\n  ${line}\nend\n` });
  expect(await causesOf(base("helper_method :page"), LOADING)).toEqual([]);
  expect(await causesOf(base("before_action :page, only: :show"), LOADING)).toEqual(["app/base.rb:2"]);
});
