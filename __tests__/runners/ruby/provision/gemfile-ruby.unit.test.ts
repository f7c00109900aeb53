import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rubyOfGemfile } from "../../../../src/runners/ruby/provision/gemfile-ruby.ts";
import { scratch, write } from "../../../support/projects.ts";

function read(line, locked) {
  const dir = write(scratch(), {
    Gemfile: `\uFEFF# ruby "2.0.0"\r\n${line}\r\ngem "ruby-vips"\r\n`,
    "Gemfile.lock": locked ? `RUBY VERSION\r\n   ruby ${locked}\r\n\r\nBUNDLED WITH\r\n   2.5.1\r\n` : "",
    "config/ruby": "ruby-3.2.7\n",
  });
  return rubyOfGemfile(join(dir, "Gemfile"));
}

test.each([
  ['ruby "3.3.6" # "3.2.0"', "3.3.1p55", "3.3.6"],
  ["ruby('= 3.3.6')", "", "3.3.6"],
  ['ruby "~> 3.3.0"', "", "3.3"],
  ['ruby "~> 3.3.0"', "3.3.1p55", "3.3.1"],
  ['ruby "~> 3.3.0"', "3.2.2p53", "3.3"],
  ['ruby ">= 3.2.0", "< 3.5.0"', "", "3.4"],
  ['ruby ">= 2.7"', "2.7.8p225", "4.0"],
  ['ruby file: "config/ruby"', "", "3.2.7"],
  ['ruby ENV.fetch("RUBY", "3.4.1")', "3.4.1p0", "3.4.1"],
  ['ruby "3.1.4", :engine => "jruby", :engine_version => "9.4.8.0"', "", "jruby-9.4.8.0"],
  ["ruby RUBY_VERSION", "3.1.4p0 (jruby 9.4.8.0)", "jruby-9.4.8.0"],
  ["ruby RUBY_VERSION", "", undefined],
  ['ruby "2.7.8"', "2.7.8p225", undefined],
  ["", "3.3.1p55", "3.3.1"],
  ["", "", undefined],
])("%j, locked at %j, gives %s", (line, locked, name) => {
  expect(read(line, locked)?.name).toBe(name);
});

test("a requirement allows what RubyGems does", () => {
  const versions = ["3.2.9", "3.3.0", "3.3.5", "3.3.10", "3.4.0", "4.0.1"];
  const requirements = ["", "= ", "!= ", ">", ">= ", "< ", "<= ", "~> "].flatMap((operator) =>
    ["3.3", "3.3.5"].map((bound) => operator + bound),
  );
  const script = `${JSON.stringify(requirements)}.each { |wanted|
    puts ${JSON.stringify(versions)}.select { |it| Gem::Requirement.new(wanted) === Gem::Version.new(it) }.join(" ") }`;
  const ours = requirements.map((wanted) => {
    const { allows } = read(`ruby "${wanted}"`);
    return `${versions.filter((version) => allows({ engine: "ruby", version })).join(" ")}\n`;
  });
  expect(ours.join("")).toBe(execFileSync("ruby", ["-e", script], { encoding: "utf8" }));
});
