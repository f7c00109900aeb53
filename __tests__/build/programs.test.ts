import { join } from "node:path";
import { expect, test } from "vitest";
import { project, scratch, write } from "../support/projects.ts";
import { compareIn } from "../support/versions.ts";

const TOOL = "#!/bin/sh\n";
const tool = () => project({ "tool.sh": TOOL, ".gitignore": "out\nnode_modules\n" }, { "tool.sh": `${TOOL}:\n` });

/** A filter that matches nothing ends a run that was not refused. */
const PREPARED = /matches the filter none/;
const run = (dir, bin, command, build) =>
  compareIn(
    dir,
    { build, command: [`run=${command}`], filter: "none" },
    { env: { BIN: bin, PATH: `${bin}:${process.env.PATH}` } },
  );

test.each(["mytool", "echo | LANG=C mytool --all", '"$BIN/mytool"'])(
  "a build that installs the program of `%s` outside its tree stops every run",
  async (command) => {
    const [dir, bin] = [tool(), scratch()];
    for (const _ of ["cold", "warm"]) {
      expect(await run(dir, bin, command, 'install tool.sh "$BIN/mytool"')).toMatchObject({
        status: "error",
        unprepared: null,
        message: expect.stringMatching(/Both versions would run \S+mytool.*relative path/),
      });
    }
  },
);

test("so does a program on PATH that only the candidate's tree has built", async () => {
  const dir = write(tool(), { "out/mytool": TOOL });
  expect((await run(dir, join(dir, "out"), "mytool")).message).toMatch(/would run \S+out\/mytool.*relative path/);
  expect((await run(dir, join(dir, "out"), "mytool", "install -D tool.sh $PWD/out/mytool")).message).toMatch(PREPARED);
});

test("so does the candidate's program by its absolute path, unless that is asked for", async () => {
  const dir = tool();
  expect((await run(dir, scratch(), join(dir, "tool.sh"))).message).toMatch(/would run \S+tool.sh.*relative path/);
  expect((await run(dir, scratch(), "$DUEL_CANDIDATE_ROOT/tool.sh")).message).toMatch(PREPARED);
});

test("a toolchain inside the project may be shared", async () => {
  const dir = write(tool(), { ".pixi/bin/runner": TOOL, "out/bin/runner": TOOL, "out/conda-meta/history": "" });
  for (const bin of [".pixi/bin", "out/bin"])
    expect((await run(dir, join(dir, bin), "runner tool.sh")).message).toMatch(PREPARED);
});

test("a dependency's program, an interpreter and a new script may be shared", async () => {
  const [dir, bin] = [write(tool(), { "node_modules/.bin/runner": TOOL }), scratch()];
  const installOnce = 'test -e "$BIN/runner" || cp tool.sh "$BIN/runner"';
  expect((await run(dir, bin, "runner tool.sh", installOnce)).message).toMatch(PREPARED);
  expect((await run(dir, bin, "sh tool.sh", 'install tool.sh "$BIN/other"')).message).toMatch(PREPARED);
  expect((await run(dir, join(dir, "node_modules/.bin"), "runner tool.sh")).message).toMatch(PREPARED);
  const added = project({ "README.md": "" }, { "bin/driver": TOOL });
  expect((await run(added, join(added, "bin"), "driver")).message).toMatch(PREPARED);
});
