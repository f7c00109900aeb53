import { join } from "node:path";
import * as z from "zod";
import { CannotCompare } from "../../failure.ts";
import { upFrom } from "../../system/files.ts";
import { PYTHON_WORKER } from "../../system/installation.ts";
import { run } from "../../system/processes.ts";
import { isProgram, requireProgram } from "../../system/programs.ts";
import type { Location, Version } from "../../trees/version.ts";

const TOOLCHAIN = { title: "Python", programs: ["python3", "python"], action: "actions/setup-python" };

const OLDEST_MINOR = 9;

/** Seconds for a script that only reads what is installed. */
const SCRIPT_TIME = 60;

const description = z.object({
  path: z.string(),
  version: z.string(),
  implementation: z.string(),
  /** The folder of its virtual environment, or of its installation. */
  prefix: z.string(),
  /** Its `sys.path`, which editable installs add to. */
  searchPath: z.array(z.string()),
  hasPytest: z.boolean(),
  hasPip: z.boolean(),
});

export type Python = z.output<typeof description>;

/**
 * The Python that the user would run pytest with: that of the active virtual environment, or else of one that lies in
 * the project, or else the first on PATH.
 * @param checkout The user's checkout.
 */
export async function findPython(version: Version, checkout: Pick<Location, "root" | "tree">): Promise<Python> {
  const { env } = version;
  const inProject = upFrom(checkout.root, checkout.tree).flatMap((it) => [join(it, ".venv"), join(it, "venv")]);
  const environments = [...(env.VIRTUAL_ENV ? [env.VIRTUAL_ENV] : []), ...inProject];
  const program = environments.map((it) => join(it, "bin/python")).find(isProgram) ?? requireProgram(env, TOOLCHAIN);
  const python = await runScript(program, ["describe.py"], description, version);
  if (Number(python.version.split(".")[1]) < OLDEST_MINOR) {
    throw new CannotCompare(`Duel needs Python 3.${OLDEST_MINOR} or later, and ${python.path} is ${python.version}.`);
  }
  if (python.implementation !== "cpython") {
    throw new CannotCompare(`Duel needs CPython, and ${python.path} is ${python.implementation}.`);
  }
  if (python.hasPytest) return python;
  throw new CannotCompare(
    `The project has Python benchmarks, and ${python.path} has no pytest. Activate the project's virtual environment, ` +
      "or install the project with what its tests need. In a workflow, do that before Duel's step, after a step " +
      `that uses ${TOOLCHAIN.action}.`,
  );
}

/** Runs one of the scripts in `worker/`, which prints JSON on its last line. */
export async function runScript<Answer>(
  program: string,
  [script, ...args]: [string, ...string[]],
  answer: z.ZodType<Answer>,
  { root, env }: Version,
): Promise<Answer> {
  const options = { cwd: root, env, capture: true, seconds: SCRIPT_TIME };
  const { ok, how, stdout, tail } = await run(program, [join(PYTHON_WORKER, script), ...args], options);
  if (!ok) throw new CannotCompare(tail.after(`Duel could not use ${program} as Python 3: it ${how}.`));
  return answer.parse(JSON.parse(stdout.trimEnd().split("\n").at(-1) ?? ""));
}
