import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { visit } from "../../support/commands.ts";
import { scratch, write } from "../../support/projects.ts";

const THEIRS = '"$DUEL_CANDIDATE_ROOT"';
const RUBY = "ruby --disable-gems";
const RENDER = `${RUBY} -r erb -e "ERB.new(ARGF.read).run"`;

const FILES = {
  "lib/work.rb": "def work = 'the first version of it'",
  "lib/other.rb": "",
  "bench/run.rb": 'require_relative "../lib/work"',
  "bench/own.rb": 'require "./lib/other"',
  "bench/named.rb": 'require "work"',
  "main.rb": 'require "work"',
  "lint.rb": 'Dir["#{ENV["DUEL_CANDIDATE_ROOT"]}/lib/*.rb"].each { File.read(_1) }',
  "wrapper.sh": `${RUBY} ${THEIRS}/bench/run.rb`,
  "fixtures/input.rb": "1",
  "input.txt": "1",
  "page.erb": "<%= 1 %>",
  "query.sql": "SELECT 1",
  "tool.sh": "#!/bin/sh\necho the first version",
  "calc/__init__.py": "x = 1",
  "main.py": "import calc",
};
const CHANGE = {
  "lib/work.rb": "def work = 'the second version of it'",
  "bench/own.rb": 'require "./lib/other" # changed',
  "fixtures/input.rb": "2",
  "input.txt": "2",
  "page.erb": "<%= 2 %>",
  "query.sql": "SELECT 2",
  "tool.sh": "#!/bin/sh\necho the second version",
  "calc/__init__.py": "x = 22",
  "new.sh": "",
};

function link({ baseline, candidate }) {
  for (const root of [baseline, candidate]) {
    mkdirSync(join(root, "node_modules"));
    symlinkSync(join(candidate, "lib"), join(root, "node_modules/work"));
  }
}

test.each([
  ["a script in the candidate's folder", `${RUBY} ${THEIRS}/bench/run.rb`, "lib/work.rb"],
  ["the same from a script of its own", "sh wrapper.sh", "lib/work.rb"],
  ["a program with its own input", `sh ${THEIRS}/tool.sh input.txt < input.txt`, "tool.sh"],
  ["a driver with the candidate's load path", `${RUBY} -I ${THEIRS}/lib bench/named.rb`, "lib/work.rb"],
  ["a load path in an argument", `${RUBY} -I ${THEIRS}/lib main.rb`, "lib/work.rb"],
  ["a load path in a variable", `RUBYLIB=${THEIRS}/lib ${RUBY} main.rb`, "lib/work.rb"],
  ["a template", `${RENDER} ${THEIRS}/page.erb`, "page.erb"],
  ["a template beside its own program", `sh tool.sh; ${RENDER} ${THEIRS}/page.erb`, "page.erb"],
  ["a query on a program's input", `cat input.txt - < ${THEIRS}/query.sql`, "query.sql"],
  ["a program with its own template", `sh ${THEIRS}/tool.sh < page.erb`, "tool.sh"],
  ["a link among the dependencies", `${RUBY} -I node_modules/work main.rb`, "lib/work.rb"],
  [
    "bytecode",
    `PYTHONPATH=${THEIRS} python3 -S -c 'import sys; del sys.path[0]; exec(open("main.py").read())'`,
    "calc/__init__.py",
  ],
])("the baseline may not run the candidate's code through %s", async (_, command, file) => {
  await expect(visit(command, FILES, CHANGE, link)).rejects.toThrow(`runs the candidate's ${file} on the baseline's`);
});

test("nor a program that was built there", async () => {
  const build = ({ candidate }) => execFileSync("cc", ["-static", "-o", "tool", "tool.c"], { cwd: candidate });
  await expect(
    visit(`${THEIRS}/tool < input.txt`, FILES, { "tool.c": "int main(void) { return 0; }" }, build),
  ).rejects.toThrow("the candidate's tool on");
});

test.each([
  ["the candidate's", CHANGE],
  ["the baseline's", FILES],
])("both sides may not run an installed copy of %s code", async (_, files) => {
  const installed = write(scratch(), { mytool: files["tool.sh"], "work.rb": files["lib/work.rb"] });
  await expect(visit(`sh ${installed}/mytool`, FILES, CHANGE)).rejects.toThrow(
    /mytool on both sides.*candidate's tool\.sh/,
  );
  await expect(visit(`${RUBY} -I ${installed} main.rb`, FILES, CHANGE)).rejects.toThrow("candidate's lib/work.rb");
});

test.each([
  ["changed data", `cat ${THEIRS}/input.txt`],
  ["a changed source file as an argument", `${RUBY} -r ./lib/other -e ARGF.read ${THEIRS}/lib/work.rb`],
  ["source files that its own program finds", `${RUBY} lint.rb`],
  ["a source file on its input", `cat ${THEIRS}/lib/work.rb | sh tool.sh`],
  ["a fixture that is code", `${RUBY} -r ./lib/other -r ${THEIRS}/fixtures/input.rb -e 1`],
  ["a template that its own program is given", `${RUBY} -r ./lib/other -e ARGF.read ${THEIRS}/page.erb`],
  ["a changed driver", `${RUBY} ${THEIRS}/bench/own.rb`],
  ["a new script", `sh ${THEIRS}/new.sh`],
  ["a dependency", `sh ${THEIRS}/node_modules/.bin/runner`],
  ["a dependency in an ignored folder", `${RUBY} -r ${THEIRS}/deps/library.rb bench/run.rb`],
])("the sides may share %s", async (_, command) => {
  const install = ({ candidate }) =>
    write(candidate, { "node_modules/.bin/runner": "#!/bin/sh", "deps/library.rb": "" });
  const { baseline } = await visit(command, FILES, CHANGE, install);
  expect(baseline.samples[0].notes).toBeUndefined();
});

test("a program that each side's build put in a hidden folder is that side's own", async () => {
  const build = (roots) =>
    Object.values(roots).map((root) => cpSync("/bin/cat", join(root, ".bin/cat"), { dereference: true }));
  expect((await visit(`.bin/cat ${THEIRS}/lib/work.rb`, FILES, CHANGE, build)).baseline.state).toBe("done");
});

test("a command that cannot be traced is measured, with a note", async () => {
  const { candidate } = await visit("grep -q 'TracerPid:.0' /proc/self/status");
  expect(candidate.samples[0].notes).toEqual([expect.stringContaining("could not trace this command")]);
});
