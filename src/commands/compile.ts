import { existsSync, readFileSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { CannotCompare } from "../failure.ts";
import { digest } from "../system/files.ts";
import { DUEL_HOME } from "../system/installation.ts";
import { type Environment, run } from "../system/processes.ts";
import { stateFolder } from "../versions/state.ts";
import { platform } from "../versions/toolchain.ts";
import type { Version } from "../versions/version.ts";
import { Launcher } from "./launcher.ts";

const SOURCE = join(DUEL_HOME, "src/commands/launcher.c");

/** `$CC` is not among them: it belongs to the project's build, and may be for another machine. */
const COMPILERS = ["cc", "gcc", "clang"];

/** Starts the launcher kept with the project's state, compiling it first if it is missing or does not answer. */
export async function startLauncher({ root, env }: Pick<Version, "root" | "env">): Promise<Launcher> {
  const program = join(stateFolder(root), `launcher-${digest(platform(), readFileSync(SOURCE, "utf8"))}`);
  const kept = existsSync(program) ? await Launcher.start(program).catch(() => undefined) : undefined;
  if (kept) return kept;
  await compile(program, env);
  return await Launcher.start(program);
}

/** Without optimisation, which would only lengthen the wait: the launcher does little but make system calls. */
async function compile(program: string, env: Environment): Promise<void> {
  const unfinished = `${program}.part`;
  for (const compiler of COMPILERS) {
    const { ok, how, tail } = await run(compiler, ["-o", unfinished, SOURCE], { cwd: dirname(program), env });
    if (ok) return renameSync(unfinished, program);
    if (!how.includes("ENOENT")) {
      throw new CannotCompare(tail.after(`Cannot compile the launcher for process benchmarks: ${compiler} ${how}.`));
    }
  }
  throw new CannotCompare(
    `Process benchmarks need a C compiler, and none of ${COMPILERS.join(", ")} is on PATH. ` +
      "Install gcc and libc6-dev on Debian or Ubuntu, build-base on Alpine, or Xcode's command line tools on macOS.",
  );
}
