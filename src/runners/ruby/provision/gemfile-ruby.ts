import { dirname, resolve } from "node:path";
import { textOf } from "../../../system/files.ts";
import { lockfileOf } from "./gemfile.ts";
import type { Ruby } from "./interpreter.ts";
import { isAtLeast, isRelease, matchesName } from "./version-name.ts";

// A Gemfile is a program, and the Ruby to run it with is still to be chosen. So its `ruby` line is read as text.

/** What a Gemfile or its lockfile says of the Ruby. */
export interface GemfileRuby {
  /** The Ruby that suits it best, such as `3.3.6`, `3.3` or `jruby-9.4.8.0`. */
  name: string;
  /** Whether Bundler is expected to accept this one. */
  allows(ruby: Pick<Ruby, "engine" | "version">): boolean;
}

/** The series that a range of versions is tried against, the newest first. */
const SERIES = ["4.0", "3.4", "3.3", "3.2", "3.1"];

const REQUIREMENT = /^(=|!=|[<>]=?|~>)?\s*(\d+(?:\.\d+)*)$/;

/** Undefined if they name no Ruby, or one that is too old for Duel. */
export function rubyOfGemfile(gemfile: string): GemfileRuby | undefined {
  const line = textOf(gemfile)?.match(/^[ \t]*ruby[ \t(]+(.*)/m)?.[1] ?? "";
  const option = (key: string): string | undefined => line.match(`\\b${key}(?::|\\s*=>)\\s*[:"']([^"',\\s)]+)`)?.[1];
  const [engine = "ruby", engineVersion, file] = ["engine", "engine_version", "file"].map(option);
  if (engine !== "ruby" && engineVersion) return exactly(`${engine}-${engineVersion}`);

  const requirements = file ? versionIn(resolve(dirname(gemfile), file)) : leadingStrings(line);
  const locked = lockedRuby(textOf(lockfileOf(gemfile)) ?? "");
  // Where the line is computed, as in `ruby RUBY_VERSION`, only the lockfile knows a Ruby that it accepts.
  if (requirements.length === 0) return locked ? { name: locked, allows: () => true } : undefined;

  const meets = (version: string): boolean => requirements.every((it) => satisfies(version, it));
  const named = requirements.map((it) => it.replace(/^=\s*/, "")).filter((it) => /^\d/.test(it));
  const name =
    [...named, locked ?? ""].find((it) => /^\d/.test(it) && isAtLeast("3.1", it) && meets(it)) ??
    SERIES.find((series) => meets(`${series}.99`));
  // Another engine's own version says nothing of the language's.
  return name ? { name, allows: (ruby) => ruby.engine !== "ruby" || meets(ruby.version) } : undefined;
}

function exactly(name: string): GemfileRuby {
  return { name, allows: (ruby) => matchesName(ruby, name) };
}

/** The requirements in `"~> 3.3", "!= 3.3.1"`. */
function leadingStrings(line: string): string[] {
  const strings = [...line.matchAll(/\[?\s*["']([^"']*)["'][\s,]*/gy)].map(([, text = ""]) => text.trim());
  return strings.filter((text) => REQUIREMENT.test(text));
}

/** The version in the file that `ruby file:` names. It may have the form of .ruby-version or of .tool-versions. */
function versionIn(path: string): string[] {
  return (
    textOf(path)
      ?.match(/(?<=^(ruby[-\s="']*)?)\d+(\.\d+)+/m)
      ?.slice(0, 1) ?? []
  );
}

/** Reads `ruby 3.3.6p108` or `ruby 3.1.4p0 (jruby 9.4.8.0)`. */
function lockedRuby(lock: string): string | undefined {
  const [, version, engine, own] = lock.match(/^RUBY VERSION\s+ruby (\d+\.\d+\.\d+)\S*(?: \((\w+) ([\d.]+)\))?/m) ?? [];
  if (!version || !isAtLeast("3.1", version)) return undefined;
  return engine ? `${engine}-${own}` : version;
}

/** As RubyGems judges a requirement. */
function satisfies(version: string, requirement: string): boolean {
  const [, operator = "=", bound = ""] = REQUIREMENT.exec(requirement) ?? [];
  const [atLeast, atMost] = [isAtLeast(`${bound}.0.0`, version), isAtLeast(`${version}.0.0`, bound)];
  if (operator === "~>") return atLeast && isRelease(bound.replace(/\.\d+$/, ""), version);
  const isEqual = atLeast && atMost;
  return { "=": isEqual, "!=": !isEqual, ">=": atLeast, "<=": atMost, ">": !atMost, "<": !atLeast }[operator] ?? false;
}
