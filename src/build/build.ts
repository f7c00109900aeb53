import { basename } from "node:path";
import { CannotCompare } from "../failure.ts";
import type { Settings } from "../settings/settings.ts";
import { digest } from "../system/files.ts";
import type { Version } from "../trees/version.ts";
import type { BuildContext } from "./context.ts";
import { mayBeTuned, processor } from "./processor.ts";
import { runStep } from "./steps.ts";
import { cargoSettings, compilerFlags, toolchainOf } from "./toolchain.ts";

const OUTSIDE_PATH = /(^|[\s="':>])(\/(?!dev\/|(usr\/)?bin\/)|~|\.\.\/)/;
const OUTSIDE_VARIABLE = /\$\{?(HOME|TMPDIR|RUNNER_TEMP|GITHUB_WORKSPACE|CI_(PROJECT|BUILDS)_DIR|DUEL_)/;
const NAMES_CHECKOUT = /\$\{?(GITHUB_WORKSPACE|CI_PROJECT_DIR|DUEL_CANDIDATE_ROOT)/;
const INSTALLS_DEPENDENCIES = /\b(bundler?|npm|yarn|pnpm|apt|apt-get|brew)\s|\s-r\s/;
/** Matches the path that a step of a build writes to or works in, such as the argument of `-o`, `cd` or `>`. */
const DESTINATION =
  /(?:(?:\s(?:-[oBC]|--(?:prefix|root|target-dir|build))|\b(?:cd|DESTDIR|PREFIX|GOBIN|sitearchdir))[\s=]+|>+\s*|^\s*(?:cp|mv|ln|install)\s.*\s(?=\S))(\S+)/g;

/** The command that builds a side, if it needs one. */
export function buildCommand({ build }: Settings, { runtimes }: Version): string | undefined {
  if (build !== undefined) return build ?? undefined;
  return runtimes.flatMap((runtime) => runtime.defaultBuild()?.command ?? []).join(" && ") || undefined;
}

/** Whether the sides' builds could interfere, because the command installs something or names an outside path. */
export function mayCollide({ build }: Settings): boolean {
  return [/\binstall\b/, OUTSIDE_PATH, OUTSIDE_VARIABLE].some((sign) => sign.test(build ?? ""));
}

/** Whether the build seems to write outside its tree, so that running it once more could change the user's files. */
export function installsOutside({ build }: Settings): boolean {
  const isOutside = (place: string): boolean => /^["']?(\/(?!dev\/)|~)/.test(place) || OUTSIDE_VARIABLE.test(place);
  return (build ?? "").split(/[;&|()\n]/).some((step) => {
    const places = [...step.matchAll(DESTINATION)].map(([, place = ""]) => place).filter((to) => to !== "/dev/null");
    const installs = /\sinstall\b/.test(step) && !INSTALLS_DEPENDENCIES.test(step);
    return NAMES_CHECKOUT.test(step) || places.some(isOutside) || (installs && places.length === 0);
  });
}

/** A digest of the command, variables, runtimes and compilers of a build. @param files The side's files, absolute. */
export async function toolsOf(command: string, version: Version, files: string[]): Promise<string> {
  const { runtimes, env, tree } = version;
  const usesRust = files.some((path) => basename(path) === "Cargo.toml");
  const variables = [...command.matchAll(/\$\{?(\w+)/g)].map(([, name = ""]) => env[name]?.replaceAll(tree, ""));
  const ofRuntimes = runtimes.map((runtime) => runtime.buildInputs(files, version));
  const recipes = usesRust ? [...files, ...cargoSettings(version)] : files;
  const tuning = mayBeTuned(recipes, [command, String(variables), ...compilerFlags(env)]) && processor();
  return digest(command, variables, ofRuntimes, tuning, await toolchainOf(version, usesRust));
}

export async function runBuild(command: string, version: Version, context: BuildContext): Promise<void> {
  context.front.progress({ type: "step", text: `Building the ${version.side}: ${command}` });
  const { ok, how, tail } = await runStep("build", ["/bin/sh", "-c", command], version, context);
  if (ok) return;
  const named = context.front.confidential?.includes(command) ? "its command" : `\`${command}\``;
  const message = `The ${version.side}'s build failed: ${named} ${how}. Mend it, or set c.build or --build.`;
  throw new CannotCompare(tail.after(message), version.side);
}
