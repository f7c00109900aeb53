import * as z from "zod";
import type { BuildContext } from "../../build/context.ts";
import { installDependencies } from "../../build/dependencies.ts";
import { runStep } from "../../build/steps.ts";
import { CannotCompare } from "../../failure.ts";
import { programsOnPath } from "../../system/programs.ts";
import type { Version } from "../../trees/version.ts";
import type { Distribution } from "./installed.ts";
import { type Python, runScript } from "./interpreter.ts";
import { type Requirement, requirementsIn } from "./requirements.ts";

// Both sides use the environment that the user made, which Duel never changes. Where the change edits a requirement,
// a side whose own version of it is not met gets that package in a folder that comes first on its search path.

/** What one side asks for and the other does not. A tool or an extra that is not installed is not in use. */
export function ownRequirements(own: Requirement[], other: Requirement[], installed: Distribution[]): Requirement[] {
  const shared = new Set(other.map(({ text }) => text));
  const inUse = new Set([...installed, ...own.filter(({ isEssential }) => isEssential)].map(({ name }) => name));
  return own.filter(({ name, text }) => inUse.has(name) && !shared.has(text));
}

/**
 * Installs those of `wanted` that the environment does not meet, and returns their folder if there are any.
 * @param all Everything that the side asks for, which gives the versions of what those need in turn.
 */
export async function installUnmet(
  { wanted, all, installed }: { wanted: Requirement[]; all: Requirement[]; installed: Distribution[] },
  python: Python,
  version: Version,
  context: BuildContext,
): Promise<string | undefined> {
  const unmet = async (texts: string[], ...folder: string[]): Promise<Requirement[]> =>
    requirementsIn(
      await runScript(python.path, ["unmet.py", JSON.stringify(texts), ...folder], z.array(z.string()), version),
    );
  const first = wanted.length > 0 ? firstOfEach(await unmet(wanted.map(({ text }) => text))) : [];
  if (first.length === 0) return undefined;

  // An installer that fetched their dependencies too would replace packages that the sides should share.
  const install = async (folder: string): Promise<void> => {
    const done = new Set<string>();
    for (let next = first; next.length > 0; ) {
      await runInstaller(next, folder, python, version, context);
      for (const { name } of next) done.add(name);
      const needed = (await unmet([], folder)).filter(({ name }) => !done.has(name));
      const declared = all.filter(({ name }) => needed.some((it) => it.name === name));
      next = firstOfEach([...(await unmet(declared.map(({ text }) => text))), ...needed]);
    }
  };
  const versions = installed.map((it) => `${it.name} ${it.version}`).sort();
  return installDependencies(
    { name: "python", inputs: [first, all, python.version, versions], install },
    version,
    context,
  );
}

function firstOfEach(requirements: Requirement[]): Requirement[] {
  return requirements.filter((it) => requirements.find(({ name }) => name === it.name) === it);
}

async function runInstaller(
  requirements: Requirement[],
  folder: string,
  python: Python,
  version: Version,
  context: BuildContext,
): Promise<void> {
  // An environment that uv made has no pip.
  const [uv] = python.hasPip ? [] : programsOnPath("uv", version.env);
  const installer: [string, ...string[]] = uv
    ? [uv, "pip", "install", "--python", python.path, "--compile-bytecode"]
    : [python.path, "-m", "pip", "install", "--disable-pip-version-check", "--no-input"];
  const texts = requirements.map(({ text }) => text);
  const { ok, how, tail } = await runStep(
    "installation",
    [...installer, "--no-deps", "--target", folder, ...texts],
    version,
    context,
  );
  if (ok) return;
  const names = requirements.map(({ name }) => name).join(", ");
  const message = `The ${version.side} needs its own version of ${names}, and ${uv ? "uv" : "pip"} ${how}.`;
  throw new CannotCompare(tail.after(message), version.side);
}
