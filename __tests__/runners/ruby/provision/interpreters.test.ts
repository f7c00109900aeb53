import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { installedRubies } from "../../../../src/runners/ruby/provision/version-managers.ts";
import { parseRubyName } from "../../../../src/runners/ruby/provision/version-name.ts";
import { programsOnPath } from "../../../../src/system/programs.ts";
import { project, scratch, write } from "../../../support/projects.ts";
import { newestRubyBin } from "../../../support/tools.js";
import { compareIn, configure, counting, shop } from "../../../support/versions.ts";

/** A project whose benchmark makes as many objects as its Ruby's major version. */
const byRuby = {
  ...shop(),
  "duel/shop_duel.rb": `MAJOR = RUBY_VERSION.to_i\n${counting("MAJOR.times { Object.new }")}`,
};
const newest = () => join(newestRubyBin(), "ruby");

/** A PATH with only these programs. */
function pathWith(...names) {
  const folder = scratch();
  for (const name of names) symlinkSync(programsOnPath(name, process.env)[0], join(folder, name));
  return folder;
}

test("a change that only raises .ruby-version runs each side, its bundle and its processes on its own Ruby", async () => {
  const root = scratch();
  mkdirSync(join(root, "versions"));
  symlinkSync(dirname(newestRubyBin()), join(root, "versions/4.0.0"));
  const build = 'bundle exec ruby -e "exit RUBY_VERSION.start_with?(File.read(%(.ruby-version)).strip)"';
  const files = {
    ...byRuby,
    Gemfile: "gemspec\n",
    ".duel.rb": configure("c.ruby = :version_file", `c.build = '${build}'`),
  };
  const dir = project({ ...files, ".ruby-version": "3.1\n" }, { ".ruby-version": "4.0\n" });
  const result = await compareIn(dir, {}, { env: { RBENV_ROOT: root } });
  expect(result.objects()).toEqual([3, 4]);
  expect([result.baseline.ruby, result.candidate.ruby]).toEqual([
    expect.stringMatching(/^ruby 3\.1\./),
    expect.stringMatching(/^ruby 4\.0\./),
  ]);
});

test("a lambda chooses for each side, even after a line that only the second reading gets past", async () => {
  const lambda = `c.ruby = ->(root) { File.exist?("#{root}/new") ? "${newest()}" : "/usr/bin/ruby" }`;
  const vendored = { Gemfile: 'gem "extra", "1", path: "extra"\n', "extra/lib/extra.rb": "" };
  const dir = project(
    { ...byRuby, ...vendored },
    { new: "", ".duel.rb": `require "extra"\n${configure("c.library = nil", lambda)}` },
  );
  expect((await compareIn(dir)).objects()).toEqual([3, 4]);
});

test("a front installs a missing Ruby, and gives one to a side that names none", async () => {
  const asked = [];
  const front = {
    defaultRuby: async () => "version-file",
    fallbackRuby: "/usr/bin/ruby",
    installRuby: async (name) => asked.push(name) && newest(),
    env: { PATH: pathWith("git") },
  };
  const result = await compareIn(project(byRuby, { "mise.toml": '[tools]\nruby = "4.0"\n' }), {}, front);
  expect([result.objects(), asked]).toEqual([[3, 4], ["4.0"]]);
});

test("commands alone need no Ruby, and benchmark files say that they do", async () => {
  const env = { PATH: pathWith("git") };
  const dir = project({ Gemfile: "raise", "ext/a.c": "", Rakefile: "" }, { fails: "" });
  const commands = await compareIn(
    dir,
    { command: ["run=test ! -e fails"] },
    { env: { PATH: `${env.PATH}:${pathWith("cc", "as", "ld")}` } },
  );
  expect(commands).toMatchObject({
    status: "failed",
    candidate: { ruby: null },
    benchmarks: [{ error: expect.stringContaining("status 1") }],
  });
  expect((await compareIn(write(dir, shop()), {}, { env })).message).toMatch(/no ruby on PATH.*--ruby/);
});

describe("refuses", () => {
  const refusal = async (files, change, flags) => {
    const { status, message, unprepared } = await compareIn(project({ ...shop(), ...files }, change), {
      force: true,
      ...flags,
    });
    expect(status).toBe("error");
    return `${unprepared}: ${message}`;
  };

  test("a Ruby that is not installed, by its version and its file", async () => {
    const flags = { ruby: "version-file" };
    expect(await refusal({}, { ".tool-versions": "ruby 3.99.1\n" }, flags)).toMatch(
      /^null: Ruby 3\.99\.1, which \S+\.tool-versions names, is not installed/,
    );
    expect(await refusal({ ".ruby-version": "truffleruby-99" }, { ".ruby-version": "3.1" }, flags)).toMatch(
      /^baseline: .*truffleruby-99.*not installed/,
    );
    expect(await refusal({}, {}, { ruby: "/nowhere/ruby" })).toMatch(/\/nowhere\/ruby could not be started.*--ruby/);
    expect(await refusal({}, { ".duel.toml": 'ruby = "~/absent/ruby"' }, {})).toContain(
      ` ${process.env.HOME}/absent/ruby`,
    );
    expect(await refusal({}, {}, { ruby: "/bin/true" })).toMatch(/did not answer as Ruby does/);
  });

  test("a Ruby that the Gemfile does not accept, without blaming the Gemfile", async () => {
    expect(await refusal({ Gemfile: 'ruby "3.99.1"' })).toMatch(/bundle asks for another Ruby than ruby \d.*--ruby/);
  });

  test("a Ruby that the gemspec does not accept, in readable words", async () => {
    const spec =
      'Gem::Specification.new("shop", "1") { |s| s.summary = s.author = "a"; s.required_ruby_version = ">= 99" }';
    const message = await refusal({ Gemfile: "gemspec", "shop.gemspec": spec });
    expect(message).toMatch(/bundle asks for another Ruby than ruby \d.*--ruby.*>= 99/s);
    expect(message).not.toMatch(/\0|u0000/);
  });

  test("a Ruby older than 3.1, judging another engine by the language that it implements", async () => {
    expect(await refusal({}, {}, { ruby: "2.7" })).toMatch(/Ruby 2\.7 is too old.*3\.1 or later/);
    const constants = 'RUBY_ENGINE = "jruby"; RUBY_ENGINE_VERSION = "9.3.9.0"; RUBY_VERSION = "2.6.8"';
    const folder = write(scratch(), { jruby: `#!/bin/sh\nexec ruby -W0 -rrbconfig -e '${constants}' "$@"\n` });
    expect(await refusal({}, {}, { ruby: join(folder, "jruby") })).toMatch(
      /3\.1 or later.*jruby 9\.3\.9\.0, which implements Ruby 2\.6\.8/,
    );
  });

  test("Windows", async () => {
    const dir = project(shop());
    const { platform } = process;
    Object.defineProperty(process, "platform", { value: "win32" });
    onTestFinished(() => void Object.defineProperty(process, "platform", { value: platform }));
    expect((await compareIn(dir)).message).toMatch(/Linux and macOS, not on Windows/);
  });
});

test("Rubies are found under each manager and in the tool cache, the newest release first", () => {
  const cache = `cache/Ruby/3.90.6/${process.arch}`;
  const found = [
    ".rbenv/versions/3.90.10",
    ".rubies/ruby-3.90.9",
    ".local/share/mise/installs/ruby/3.90.8",
    ".asdf/installs/ruby/3.90.7",
    cache,
    ".rvm/rubies/ruby-3.90.5",
    ".rbenv/versions/3.90.11-preview1",
  ];
  const others = [".rbenv/versions/3.900.0", ".rubies/jruby-3.90.1", `cache/Ruby/3.90.20/${process.arch}`];
  const home = write(
    scratch(),
    Object.fromEntries([...found, ...others].map((prefix) => [`${prefix}/bin/ruby`, "#!/bin/sh\n"])),
  );
  write(home, { [`${cache}.complete`]: "" });
  const find = (name) => installedRubies(parseRubyName(name), { HOME: home, RUNNER_TOOL_CACHE: join(home, "cache") });
  expect(find("3.90")).toEqual(found.map((prefix) => join(home, prefix, "bin/ruby")));
  expect(find("ruby-3.90.7-p12")).toEqual([join(home, found[3], "bin/ruby")]);
  expect(find("jruby-3.90")).toEqual([join(home, others[1], "bin/ruby")]);
});
