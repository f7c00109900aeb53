// The suite that the engine was tuned on, and changes to it of exactly known effect.
import { readFileSync } from "node:fs";

const read = (file) => readFileSync(new URL(file, import.meta.url), "utf8");

export const kitFiles = () => ({ "lib/kit.rb": read("kit.rb") });

export const NAMES = [...read("kit_duel.rb").matchAll(/^duel\("(\w+)"\)/gm)].map(([, name]) => name);

/** The kit's files with `ruby` added to its library. */
export const kitWith = (ruby) => ({ "lib/kit.rb": `${read("kit.rb")}${ruby}\n` });

/** Ruby that makes a benchmark do `percent` more work. */
export const moreWork = (name, percent) => `Kit::TIMES[:${name}] = ${100 + percent}`;

/** Ruby that wraps a benchmark's work in `code`, which calls `super`. */
export const wrapped = (name, code) => `Kit.singleton_class.prepend(Module.new { def run_${name}; ${code}; end })`;
