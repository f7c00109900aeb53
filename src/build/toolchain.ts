import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { digest, textOf, upFrom } from "../system/files.ts";
import { type Environment, run } from "../system/processes.ts";
import { programsOnPath } from "../system/programs.ts";
import type { Version } from "../trees/version.ts";

const COMPILERS = ["cc", "c++", "gcc", "clang", "go", "zig", "javac"];
const FLAGS = /^(CC|CXX|LD|AR|\w*FLAGS|CONFIGURE_ARGS|(CARGO_(PROFILE|BUILD)|RB_SYS|BUNDLE_BUILD|CGO)_\w+)$/;

/** Identifies the system and its architecture, so that compiled files are reused only on the same kind of machine. */
export function platform(): string {
  return digest(process.platform, process.arch, textOf("/etc/os-release"));
}

/** The variables that compilers take their flags from, as `NAME=VALUE`. */
export function compilerFlags(env: Environment): string[] {
  const names = Object.keys(env).filter((name) => FLAGS.test(name) && !/MAKEFLAGS|TARGET_DIR/.test(name));
  return names.sort().map((name) => `${name}=${env[name]}`);
}

/** A digest of the compilers and their flags. It keeps a cached build from being compared with one by other tools. */
export async function toolchainOf({ root, env }: Version, usesRust: boolean): Promise<string> {
  const compilers = COMPILERS.flatMap((name) => programsOnPath(name, env).slice(0, 1)).map(
    (path) => statSync(path).size,
  );
  // rustup's rustc is one file whichever compiler it runs.
  const rust = usesRust ? (await run("rustc", ["--version"], { cwd: root, env, capture: true })).stdout : "";
  return digest(platform(), compilers, compilerFlags(env), rust);
}

/** The files that Cargo may read its settings from, in the project or outside it. */
export function cargoSettings({ root, env }: Version): string[] {
  const folders = [
    env.CARGO_HOME ?? join(homedir(), ".cargo"),
    ...upFrom(root).map((folder) => join(folder, ".cargo")),
  ];
  return folders.flatMap((folder) => [join(folder, "config.toml"), join(folder, "config")]);
}

/** Returns the side's environment, with Cargo's output moved into its own tree if all projects shared one folder. */
export function ownOutputFolders(version: Version): Environment {
  const { root, tree, env } = version;
  const configured = cargoSettings(version).some((file) =>
    (file.startsWith(`${tree}/`) ? /target-dir\s*=\s*["'](\/|\.\.)/ : /target-dir\s*=/).test(textOf(file) ?? ""),
  );
  const named = env.CARGO_TARGET_DIR ?? env.CARGO_BUILD_TARGET_DIR;
  const isShared = named === undefined ? configured : /^(\/|\.\.)/.test(named);
  return isShared ? { ...env, CARGO_TARGET_DIR: join(root, "target") } : env;
}
