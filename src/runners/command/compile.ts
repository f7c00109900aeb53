import { existsSync, readFileSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { platform } from "../../build/toolchain.ts";
import { CannotCompare } from "../../failure.ts";
import { digest } from "../../system/files.ts";
import { DUEL_HOME } from "../../system/installation.ts";
import { type Environment, run } from "../../system/processes.ts";
import { isProgram } from "../../system/programs.ts";
import { stateFolder } from "../../trees/state.ts";
import { Launcher } from "./launcher.ts";

const LAUNCHER = join(DUEL_HOME, "src/runners/command/launcher.c");
const TRACER = join(DUEL_HOME, "src/runners/command/tracer.c");

/** `$CC` is not among them: it belongs to the project's build, and may be for another machine. */
const COMPILERS = ["cc", "gcc", "clang"];

/** Starts the launcher kept with the project's state, compiling it first if it is missing or does not answer. */
export async function startLauncher(project: string, env: Environment): Promise<Launcher> {
  const program = placeOf(LAUNCHER, project);
  const kept = existsSync(program) ? await Launcher.start(program).catch(() => undefined) : undefined;
  if (kept) return kept;
  await compile(LAUNCHER, program, env);
  return await Launcher.start(program);
}

/** The path of the tracer, which is compiled on first use. Undefined on a system that cannot have one. */
export async function findTracer(project: string, env: Environment): Promise<string | undefined> {
  if (process.platform !== "linux") return undefined;
  const program = placeOf(TRACER, project);
  try {
    if (!isProgram(program)) await compile(TRACER, program, env);
    return program;
  } catch (error) {
    if (error instanceof CannotCompare) return undefined;
    throw error;
  }
}

function placeOf(source: string, project: string): string {
  return join(stateFolder(project), `launcher-${digest(platform(), readFileSync(source, "utf8"))}`);
}

/** Without optimisation, which would only lengthen the wait: these programs do little but make system calls. */
async function compile(source: string, program: string, env: Environment): Promise<void> {
  const unfinished = `${program}.part`;
  for (const compiler of COMPILERS) {
    const { ok, how, tail } = await run(compiler, ["-o", unfinished, source], { cwd: dirname(program), env });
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
