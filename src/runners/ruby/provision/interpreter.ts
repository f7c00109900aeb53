import { realpathSync } from "node:fs";
import { join } from "node:path";
import { CannotCompare } from "../../../failure.ts";
import { entryAt, ifReadable } from "../../../system/files.ts";
import { type Environment, run, within } from "../../../system/processes.ts";
import { isAtLeast } from "./version-name.ts";

export interface Ruby {
  /** The interpreter itself, never a version manager's shim. */
  path: string;
  /** As RUBY_ENGINE and RUBY_ENGINE_VERSION. */
  engine: string;
  version: string;
  canFork: boolean;
  /** The JITs that it was built with, such as `YJIT`. */
  jits: string[];
  /** As `ruby --version`. */
  description: string;
  /** The version in the names of its gem folders, such as 3.4.0. */
  abi: string;
  /** The folders of its standard library and of site and vendor libraries. Inner folders come before outer ones. */
  libraries: string[];
  /** The variables without which it does not start. */
  variables: Environment;
}

const ANSWER_SECONDS = 60;

// This uses only old syntax, so that even a Ruby that is too old can report its version.
const QUESTION = `
require "rbconfig"
config = RbConfig::CONFIG
print ["", RbConfig.ruby, RUBY_ENGINE, defined?(RUBY_ENGINE_VERSION) ? RUBY_ENGINE_VERSION : RUBY_VERSION, RUBY_VERSION,
  RUBY_DESCRIPTION, config["ruby_version"], Process.respond_to?(:fork),
  defined?(RubyVM) ? RubyVM.constants.grep(/JIT/).join(" ") : "",
  *config.values_at("sitearchdir", "vendorarchdir", "archdir", "sitelibdir", "vendorlibdir", "vendordir", "rubylibdir")
].join("\\0")`;

export class TooOld extends CannotCompare {
  /** @param language Its RUBY_VERSION, which only for CRuby is its own version. */
  constructor(
    path: string,
    readonly ruby: Pick<Ruby, "engine" | "version">,
    language: string,
  ) {
    const found = `${ruby.engine} ${ruby.version}${ruby.engine === "ruby" ? "" : `, which implements Ruby ${language}`}`;
    super(`Duel needs Ruby 3.1 or later, and ${path} is ${found}. Choose a newer one with --ruby or c.ruby.`);
  }
}

/**
 * Asks the interpreter at `path`, which may be a version manager's shim, what it is.
 * @throws CannotCompare if it does not run, or is older than 3.1.
 */
export async function inspectRuby(path: string, cwd: string, env: Environment): Promise<Ruby> {
  try {
    return await ask(path, cwd, env, {});
  } catch (error) {
    const JAVA_HOME = isJRuby(path) ? newestJava(env) : undefined;
    if (!JAVA_HOME) throw error;
    return ask(path, cwd, env, { JAVA_HOME });
  }
}

function isJRuby(path: string): boolean {
  return Boolean(ifReadable(() => entryAt(join(realpathSync(path), "../../lib/jruby.jar"))));
}

/** JRuby 10 needs Java 21. A runner's image may default to an older one, and names each in a variable of its own. */
function newestJava(env: Environment): string | undefined {
  const named = new RegExp(`^JAVA_HOME_(\\d+)_${process.arch}$`, "i");
  const releaseOf = (name: string): number => Number(named.exec(name)?.[1]);
  const names = Object.keys(env).filter((name) => named.test(name));
  const [newest] = names.sort((one, other) => releaseOf(other) - releaseOf(one));
  return newest && env[newest];
}

async function ask(path: string, cwd: string, env: Environment, variables: Environment): Promise<Ruby> {
  const { RUBYOPT: _, RUBYLIB: __, ...plain } = { ...env, ...variables };
  const asked = run(path, ["--disable-gems", "-e", QUESTION], { cwd, env: plain, capture: true });
  const answer = await within(ANSWER_SECONDS, asked);
  const [, real, engine, version, language, description = "", abi = "", fork, jits = "", ...folders] =
    answer?.stdout.split("\0") ?? [];
  if (!answer?.ok || !real || !engine || !version || !language) {
    const how = answer?.ok ? "did not answer as Ruby does" : (answer?.how ?? "did not answer");
    const message = `The Ruby ${path} ${how}. Choose another with --ruby or c.ruby.`;
    throw new CannotCompare(answer?.tail.after(message) ?? message);
  }
  if (!isAtLeast("3.1", language)) throw new TooOld(path, { engine, version }, language);
  const libraries = folders.filter(Boolean);
  const canFork = engine === "ruby" && fork === "true";
  return { path: real, engine, version, canFork, jits: jits.split(" "), description, abi, libraries, variables };
}
