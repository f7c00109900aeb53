import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CannotCompare } from "../../../../src/failure.ts";
import { readVersionFile, VERSION_FILES } from "../../../../src/runners/ruby/provision/version-file.ts";
import { isAtLeast, matchesName } from "../../../../src/runners/ruby/provision/version-name.ts";
import { scratch, write } from "../../../support/projects.ts";

const none = Object.fromEntries(VERSION_FILES.map((file) => [file, null]));
const reader =
  (dir = scratch()) =>
  (files) =>
    readVersionFile(write(dir, { ...none, ...files }), [dir])?.name;

const name = fc
  .tuple(fc.constantFrom("", "ruby-", "jruby-", "truffleruby-"), fc.array(fc.nat(30), { minLength: 1, maxLength: 4 }))
  .map(([engine, numbers]) => engine + numbers.join("."));

const FORMS = [
  (ruby) => [".ruby-version", [ruby]],
  (ruby) => [".ruby-version", ["# pinned", "", `  ${ruby.toUpperCase()}@gemset  `]],
  (ruby) => [".tool-versions", ["nodejs 24", "rubygems 1", "# ruby 2.0", `ruby\t ${ruby} 2.7 # two`]],
  (ruby) => ["mise.toml", ["[env]", 'ruby = "1.8"', "[tools]", `ruby = '${ruby}' # pinned`]],
  (ruby) => [".mise.toml", ["[tools]", `ruby = ["${ruby}", "2.7"]`]],
  (ruby) => ["mise.toml", [`tools.ruby = { version = "prefix:${ruby}" }`]],
];

test("every form gives its Ruby, whatever the line endings and with or without a byte order mark", () => {
  const read = reader();
  const saved = fc.tuple(fc.constantFrom("", "\uFEFF"), fc.constantFrom("\n", "\r\n"), fc.nat(2));
  fc.assert(
    fc.property(name, fc.constantFrom(...FORMS), saved, (ruby, form, [mark, ending, last]) => {
      const [file, lines] = form(ruby);
      expect(read({ [file]: mark + lines.join(ending) + ending.repeat(last) })).toBe(ruby);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("any text gives a Ruby, nothing, or a message that names the file", () => {
  const read = reader();
  const pieces = fc.constantFrom(
    "ruby",
    "[tools]",
    "=",
    '"',
    "3",
    ".",
    "-",
    " ",
    "\n",
    "#",
    "[",
    "{",
    "\0",
    "é",
    "../",
  );
  fc.assert(
    fc.property(fc.constantFrom(...VERSION_FILES), fc.string({ unit: pieces, maxLength: 12 }), (file, text) => {
      let found = "";
      try {
        found = read({ [file]: text }) ?? "";
      } catch (error) {
        expect(error).toBeInstanceOf(CannotCompare);
        expect(error.message).toContain(file);
      }
      expect(found).toMatch(/^(ruby-?)?([\d.]*\d)?$/);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("the nearest file that names a Ruby wins", () => {
  const top = write(scratch(), {
    ".ruby-version": "3.2",
    ".tool-versions": "ruby 3.3",
    "a/b/.tool-versions": "nodejs 24",
  });
  expect(readVersionFile(join(top, "a/b"))).toEqual({ path: join(top, ".ruby-version"), name: "3.2" });
  expect(readVersionFile(join(top, "a/b"), [join(top, "a/b"), join(top, "a")])).toBeUndefined();
  expect(readVersionFile(write(join(top, "a"), { ".mise.toml": 'tools.ruby = "3.4"' }))?.name).toBe("3.4");
  expect(readVersionFile(write(join(top, "a"), { ".ruby-version": "system" }))).toBeUndefined();
});

test("what is ambiguous or too large is refused", () => {
  const read = reader();
  expect(() => read({ "mise.toml": "[tools]\nruby = 3.10" })).toThrow(/in quotes/);
  expect(() => read({ ".ruby-version": "~> 3.4" })).toThrow(/says "~> 3.4", which is not a Ruby/);
  expect(() => read({ ".ruby-version": Buffer.from("\uFEFF3.4", "utf16le") })).toThrow(/not UTF-8/);
  expect(() => read({ ".ruby-version": " ".repeat(2 << 20) })).toThrow(/larger than 1 MiB/);
});

test("a name matches its own releases alone", () => {
  const matching = ["3", "3.1", "ruby-3.1.20", "3.1.20-p5", "ruby"];
  const names = [...matching, "3.1.2", "3.10", "jruby-3.1", "jruby"];
  expect(names.filter((name) => matchesName({ engine: "ruby", version: "3.1.20" }, name))).toEqual(matching);
});

test("releases are ordered by their numbers, and not as text", () => {
  const versions = ["2.7.8", "3.0.7", "3.1.0", "3.1.0-preview1", "3.10.1", "4.0.0", "10.0.2"];
  expect(versions.filter((version) => isAtLeast("3.1", version))).toEqual(versions.slice(2));
  expect(versions.filter((version) => isAtLeast("3.3", version))).toEqual(versions.slice(4));
});
