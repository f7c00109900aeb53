// The suite of twelve benchmarks in bench/suite, and changes to it of known effect.
import { randomInt } from "node:crypto";
import { join } from "node:path";
import { filesOf, gitProject, repository, write } from "../support.js";

const files = { ...filesOf(join(repository, "bench/suite")), "kit.gemspec": 'Gem::Specification.new("kit", "1.0")\n' };
const library = String(files["lib/kit.rb"]);

export const NAMES = [...String(files["duel/kit_duel.rb"]).matchAll(/^duel\("(\w+)"\)/gm)].map(([, name]) => name);

/** Code that no benchmark calls, different every time, which moves everything that is loaded after it. */
export function unrelatedCode() {
  const methods = Array.from({ length: randomInt(1, 40) }, (_, index) => {
    const text = "x".repeat(randomInt(1, 700));
    return `  TEXT${index} = "${text}"\n  def self.extra${index}(a) = [a, :name${randomInt(1e6)}, TEXT${index}].map(&:to_s)\n`;
  });
  return `module Unrelated\n${methods.join("")}end\n`;
}

/** The suite in a repository. `change(ruby)` puts fresh unrelated code, and then `ruby`, in the candidate. */
export function kitProject(extraFiles = {}) {
  const dir = gitProject({ ...files, ...extraFiles });
  const change = (ruby = "") => {
    write(dir, { "lib/kit.rb": `${library.replace("\nmodule Kit", () => `\n${unrelatedCode()}module Kit`)}${ruby}\n` });
  };
  change();
  return { dir, change };
}

/** Ruby that makes a benchmark do `percent` more work. */
export const moreWork = (name, percent) => `Kit::TIMES[:${name}] = ${100 + percent}`;

/** Ruby that wraps a benchmark's work in `code`, which calls `super`. */
export const wrapped = (name, code) => `Kit.singleton_class.prepend(Module.new { def run_${name}; ${code}; end })`;
