import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const here = dirname(fileURLToPath(import.meta.url));

/** The folder that holds Duel itself, whether this code runs from dist/, dist/parts/ or its source. */
export const DUEL_HOME = join(here, basename(here) === "dist" ? ".." : "../..");

/** The folder to put on Ruby's load path for `require "duel"`. */
export const RUBY_LIBRARY = join(DUEL_HOME, "src/runners/ruby/worker");

/** The folder with the programs that run in a project's Python. */
export const PYTHON_WORKER = join(DUEL_HOME, "src/runners/python/worker");
