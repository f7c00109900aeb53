import { statSync } from "node:fs";
import { cpus, homedir } from "node:os";
import { join } from "node:path";
import { digest, textOf, upFrom } from "../system/files.ts";
import { type Environment, run } from "../system/processes.ts";
import { programsOnPath } from "../system/programs.ts";
import type { Version } from "../trees/version.ts";

const COMPILERS = ["cc", "c++", "gcc", "clang", "go", "zig", "javac"];
const FLAGS = /^(CC|CXX|LD|AR|\w*FLAGS|CONFIGURE_ARGS|(CARGO_(PROFILE|BUILD)|RB_SYS|BUNDLE_BUILD|CGO)_\w+)$/;

/** Identifies the system and processor, so that compiled files are reused only on the same kind of machine. */
export function platform(): string {
  return digest(process.platform, process.arch, cpus()[0]?.model, textOf("/etc/os-release"));
}

/** A digest of the compilers and their flags. It keeps a cached build from being compared with one by other tools. */
export async function toolchainOf({ root, env }: Version, usesRust: boolean): Promise<string> {
  const compilers = COMPILERS.flatMap((name) => programsOnPath(name, env).slice(0, 1)).map(
    (path) => statSync(path).size,
  );
  const flags = Object.entries(env).filter(([name]) => FLAGS.test(name) && !/MAKEFLAGS|TARGET_DIR/.test(name));
  // rustup's rustc is one file whichever compiler it runs.
  const rust = usesRust ? (await run("rustc", ["--version"], { cwd: root, env, capture: true })).stdout : "";
  return digest(platform(), compilers, flags.sort(), rust);
}

/** Returns the side's environment, with Cargo's output moved into its own tree if all projects shared one folder. */
export function ownOutputFolders({ root, tree, env }: Version): Environment {
  const folders = [
    env.CARGO_HOME ?? join(homedir(), ".cargo"),
    ...upFrom(root).map((folder) => join(folder, ".cargo")),
  ];
  const configured = folders
    .flatMap((folder) => [join(folder, "config.toml"), join(folder, "config")])
    .some((file) =>
      (file.startsWith(`${tree}/`) ? /target-dir\s*=\s*["'](\/|\.\.)/ : /target-dir\s*=/).test(textOf(file) ?? ""),
    );
  const named = env.CARGO_TARGET_DIR ?? env.CARGO_BUILD_TARGET_DIR;
  const isShared = named === undefined ? configured : /^(\/|\.\.)/.test(named);
  return isShared ? { ...env, CARGO_TARGET_DIR: join(root, "target") } : env;
}
