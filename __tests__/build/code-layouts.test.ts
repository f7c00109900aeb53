import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { installsOutside } from "../../src/build/build.ts";
import { noFacts } from "../../src/result/stopped.ts";
import { examineChange } from "../../src/run/change.ts";
import { prepare } from "../../src/run/preparation.ts";
import { RunScope } from "../../src/run/scope.ts";
import { parseOptions } from "../../src/settings/options.ts";
import { SIDES } from "../../src/sides.ts";
import { stampOf, walk } from "../../src/system/files.ts";
import { isNativeSource } from "../../src/trees/native.ts";
import { project, scratch } from "../support/projects.ts";
import { compilersBin, onNewestRuby } from "../support/tools.js";
import { counting, folderCache, shop } from "../support/versions.ts";

/** Prepares a comparison as a run does, and stops before it measures. */
async function prepared(dir, flags = {}, env = {}, front = {}) {
  const steps = [];
  const options = parseOptions({ candidate: dir, force: true, ...flags }, (name) => `--${name}`, {});
  const progress = (event) => steps.push(event.text);
  const scope = new RunScope(options, { env: { ...process.env, ...env }, progress, ...front });
  onTestFinished(() => scope.close());
  const run = await scope.open();
  const facts = noFacts();
  const comparison = await prepare(run, await examineChange(run, facts), facts);
  return { ...comparison, steps, close: () => scope.close() };
}

const checkout = (dir) => walk(dir, (path) => path === "tmp/duel").map((path) => [path, stampOf(join(dir, path))]);
const output = ({ root, env }, command) => execFileSync("sh", ["-c", command], { cwd: root, env, encoding: "utf8" });
const withCompilers = () => ({ PATH: `${process.env.PATH}:${compilersBin()}` });

/** The program prints which version it is, and then where its functions lie. Each layout must move them. */
async function expectLayouts(dir, flags, env = {}, command = "./tool") {
  const { freshLayout, versions } = await prepared(dir, flags, env);
  const before = checkout(dir);
  let last = SIDES.map((side) => output(versions[side], command));
  for (let count = 0; count < 2; count++) {
    const trees = await freshLayout();
    const now = SIDES.map((side) => output(trees.versions[side], command));
    expect(now.map((text) => text.split(" ")[0])).toEqual(["1", "2"]);
    expect(now[0]).not.toBe(last[0]);
    expect(now[1]).not.toBe(last[1]);
    last = now;
  }
  expect(checkout(dir)).toEqual(before);
}

/** C in which `padding()` counts the no-ops before a function, as x86 and Arm spell them. */
const padding = `static int padding(void) {
  const unsigned char *entry = (const unsigned char *)padding;
  int count = 0;
  while (entry[-1 - count] == 0x90) count++;
  while (((const unsigned *)entry)[-1 - count] == 0xd503201f) count++;
  return count;
}`;
const main = (version) => `#include <stdio.h>
${padding}
int main(void) { printf("${version} %d %d", padding(), ${version}); return 0; }
`;
const program = (files) =>
  project({ ".gitignore": "tool\n*.o\nout\n", "main.c": main(1), ...files }, { "main.c": main(2) });
const makefile = (compiler) =>
  `tool: main.o\n\t${compiler} -o tool main.o\nmain.o: main.c\n\t${compiler} -Werror -c main.c\n`;
const tool = { command: ["tool=./tool"], build: "make" };

describe("each layout moves the code of both sides, outside the checkout", () => {
  test.each(["gcc", "/usr/bin/cc", "g++", "gcc -flto", "clang", "ccache /usr/bin/gcc"])("make with %s", (compiler) =>
    expectLayouts(program({ Makefile: makefile(compiler) }), tool, { ...withCompilers(), CCACHE_DIR: scratch() }),
  );

  test("CMake, whose Makefiles name the checkout", async () => {
    const dir = program({
      "CMakeLists.txt": "cmake_minimum_required(VERSION 3.10)\nproject(tool C)\nadd_executable(tool main.c)\n",
    });
    const build = "cmake -B out && cmake --build out";
    await expectLayouts(dir, { command: ["tool=out/tool"], build }, {}, "out/tool");
  });

  test.each([
    ["the system's Ruby", () => ({})],
    ["the newest Ruby", onNewestRuby],
  ])("a C extension on %s", async (_, env) => {
    const engine = (version) => `#include <ruby.h>
      ${padding}
      void Init_engine(void) { printf("${version} %d %d", padding(), ${version}); }`;
    const files = {
      ...shop(),
      ".gitignore": "*.so\n*.o\nMakefile\n",
      "ext/engine/extconf.rb": 'require "mkmf"\ncreate_makefile "engine"\n',
      "ext/engine/engine.c": engine(1),
      Rakefile: `file("ext/engine/Makefile") { sh "cd ext/engine && ruby extconf.rb" }
        file("lib/engine.so" => %w[ext/engine/Makefile ext/engine/engine.c]) { sh "cd ext/engine && make && cp engine.so ../../lib" }
        task compile: "lib/engine.so"`,
    };
    const dir = project(files, { "ext/engine/engine.c": engine(2) });
    await expectLayouts(dir, {}, env(), "ruby -r ./lib/engine -e ''");
  });

  test("Go, with linker flags of its own", async () => {
    const source = (version) => `package main
      import ("os"; "runtime")
      var gap = "unset"
      func main() { os.Stdout.WriteString("${version} " + gap); if len(os.Args) > 10*${version} { panic(0) }; at, _, _, _ := runtime.Caller(0); println(at) }`;
    const files = { ".gitignore": "tool\n", "go.mod": "module example.test/tool\ngo 1.23\n", "main.go": source(1) };
    const dir = project(files, { "main.go": source(2) });
    const build = "go build -ldflags '-X main.gap=set' -o tool";
    await expectLayouts(dir, { ...tool, build }, withCompilers(), "./tool 2>&1 | grep ' set[0-9]'");
  });

  test("Rust", async () => {
    const source = (version) => `fn main() {
      let others = [std::process::abort as *const (), std::process::id as *const (), std::env::args as *const ()];
      print!("{} {:?}", ${version} + std::env::args().count() - 1, others.map(|other| other as isize - main as *const () as isize));
    }`;
    const manifest = '[package]\nname = "tool"\nversion = "1.0.0"\nedition = "2021"\n';
    const files = { ".gitignore": "target\nCargo.lock\n", "Cargo.toml": manifest, "src/main.rs": source(1) };
    const flags = { command: ["tool=target/release/tool"], build: "cargo build --release --offline" };
    await expectLayouts(project(files, { "src/main.rs": source(2) }), flags, withCompilers(), "target/release/tool");
  });
});

test("the next run has the baseline's ordinary build, and so has the cache", async () => {
  const dir = program({ Makefile: makefile("cc") });
  const cache = folderCache();
  const first = await prepared(dir, tool, {}, { cache });
  const built = () => readFileSync(join(first.versions.baseline.root, "tool"));
  const [ordinary, cached] = [built(), checkout(cache.folder)];
  await first.freshLayout();
  expect(built().equals(ordinary)).toBe(false);
  expect(first.steps.at(-1)).toBe("Building both versions with code layout 1");
  await first.close();

  const second = await prepared(dir, tool, {}, { cache });
  expect(second.steps).toContain("Reusing the baseline's build");
  expect(built().equals(ordinary)).toBe(true);
  expect(checkout(cache.folder)).toEqual(cached);
  expect(output((await second.cleanTrees()).versions.candidate, "./tool")).toBe(
    output(second.versions.candidate, "./tool"),
  );
});

describe("there is no layout, and the ordinary builds remain, if the build", () => {
  test.each([
    ["ignores the flags", "env -i PATH=/usr/bin:/bin cc -Wl,--build-id=uuid -o tool main.c"],
    ["has nothing to do", "test -f tool || cc -o tool main.c"],
    ["does not copy what it made", "mkdir -p out && cc -o out/tool main.c && { test -f tool || cp out/tool .; }"],
    ["fails the second time", "rm -f tool && mkdir out && touch out/once && cc -o tool main.c"],
    [
      "outlasts the time limit",
      "if test -f tool; then rm tool; sleep 600; fi; cc -o tool main.c",
      { "time-limit": "4" },
    ],
  ])("%s", async (_, build, flags = {}) => {
    const { freshLayout, versions, cleanTrees } = await prepared(program({}), { ...tool, build, ...flags });
    const ordinary = SIDES.map((side) => output(versions[side], "./tool"));
    expect([await freshLayout(), await freshLayout()]).toEqual([undefined, undefined]);
    const trees = await cleanTrees();
    expect(SIDES.map((side) => output(trees.versions[side], "./tool"))).toEqual(ordinary);
  });

  test("writes outside its tree, where it is not run again", async () => {
    const log = join(scratch(), "log");
    const { freshLayout } = await prepared(program({}), { ...tool, build: `cc -o tool main.c && echo >> ${log}` });
    expect(await freshLayout()).toBeUndefined();
    expect(readFileSync(log, "utf8")).toBe("\n\n");
  });
});

test("builds that write outside their tree are told from those that only read there", () => {
  const outside = [
    "make && sudo make install",
    "go install ./...",
    "pip install .",
    "make install PREFIX=$HOME/.local",
    "go build -o /tmp/tool",
    "make && cp tool ~/bin",
    'make -C "$GITHUB_WORKSPACE"',
  ];
  const inside = [
    "bundle install && bundle exec rake compile",
    "/opt/gcc/bin/gcc -I/opt/include -o tool main.c >/dev/null 2>&1",
    "cd ext/a && make && cp a.so ../../lib",
    "make install DESTDIR=$PWD/out",
    "cp /opt/config.h . && make",
  ];
  expect([...outside, ...inside].filter((build) => installsOutside({ build }))).toEqual(outside);
});

describe("a change is native", () => {
  const built = { Makefile: makefile("cc"), "main.c": main(1), ".gitignore": "tool\n*.o\n" };

  test.each([
    ["Ruby under ext/", shop(), { "lib/shop/ext/string.rb": "", "duel/shop_duel.rb": counting() }, {}],
    ["C in a project that builds nothing", shop(), { "docs/example.c": main(1) }, {}],
    ["a Makefile that compiles nothing", { ...shop(), Makefile: "a:" }, { Makefile: "b:" }, { build: "make" }],
    ["C that the build leaves out", built, { "docs/example.c": main(1) }, tool],
    ["a comment in C", built, { "main.c": `// A comment.\n${main(1)}` }, tool],
  ])("not for %s", async (_, files, change, flags) => {
    expect((await prepared(project(files, change), flags)).freshLayout).toBeUndefined();
  });

  test("for a recipe that changes the compiler's output", async () => {
    const { freshLayout } = await prepared(project(built, { Makefile: makefile("cc -O2") }), tool);
    expect(await freshLayout()).toBeDefined();
  });

  test.each(["go run .", "make -s && ./tool"])(
    "for what `%s` compiles, though its layout is fixed",
    async (command) => {
      const { freshLayout } = await prepared(program({}), { command: [`tool=${command}`] });
      expect(await freshLayout()).toBeUndefined();
    },
  );

  test("by the kind of file, wherever it is", () => {
    const native = ["a.m", "a.S", "parser.rl", "parse.y", "a/b.inc", "a.zig", "a/extconf.rb", "GNUmakefile", "go.sum"];
    const others = ["ext/a.rb", "ext/README.md", "a.css", "docs/c", "a.html.erb"];
    expect([...native, ...others].filter(isNativeSource)).toEqual(native);
  });
});
