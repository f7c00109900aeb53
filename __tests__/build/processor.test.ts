import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { toolsOf } from "../../src/build/build.ts";
import { installDependencies } from "../../src/build/dependencies.ts";
import { remove } from "../../src/system/files.ts";
import { scratch, write } from "../support/projects.ts";
import { folderCache } from "../support/versions.ts";

const machine = vi.hoisted(() => ({ model: "" }));
vi.mock("node:os", async (original) => ({ ...(await original()), cpus: () => [machine] }));

/** What `work` gives on runners of one pool. */
async function onEach(models, work) {
  const results = [];
  for (machine.model of models) results.push(await work());
  return results;
}

test.each([
  ["make", { Makefile: "CFLAGS = -O2", "README.md": "Try -march=native" }, {}, 1],
  ["cc -march=native a.c", {}, {}, 2],
  ["make", {}, { CFLAGS: "-O2 -mtune=native" }, 2],
  ["rake compile", { "ext/a/extconf.rb": '$CFLAGS << " -mavx2" if try_run(AVX)' }, {}, 2],
  ["cargo build", { ".cargo/config.toml": 'rustflags = ["-Ctarget-cpu=native"]' }, {}, 2],
  ["zig build", {}, {}, 2],
])("on two processors, `%s` with %j and %j needs %i builds", async (command, files, env, builds) => {
  const root = write(scratch(), files);
  const paths = Object.keys(files).map((path) => join(root, path));
  const keys = await onEach(["EPYC", "Xeon"], () => toolsOf(command, { root, tree: root, env, runtimes: [] }, paths));
  expect(new Set(keys).size).toBe(builds);
});

test.each([
  [{ "a/binding.gyp": "-O3", "b.dist-info/WHEEL": "Tag: cp313-cp313-manylinux_2_28_x86_64" }, ["EPYC"]],
  [{ "a/binding.gyp": "-march=native" }, ["EPYC", "Xeon"]],
  [{ "b.dist-info/WHEEL": "Tag: cp313-cp313-linux_x86_64" }, ["EPYC", "Xeon"]],
])("dependencies with %j are installed on %j", async (files, expected) => {
  const context = { state: scratch(), front: { cache: folderCache(), progress() {} } };
  const installedOn = [];
  const install = async (folder) => void installedOn.push(write(folder, files) && machine.model);
  const get = () => installDependencies({ name: "tool", inputs: [], install }, { env: {} }, context);
  // The second runner also has the first one's folder, as where a job keeps tmp/duel itself.
  await onEach(["EPYC", "Xeon"], get);
  await onEach(["EPYC", "Xeon"], async () => remove(context.state) ?? get());
  expect(installedOn).toEqual(expected);
});
