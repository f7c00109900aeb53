import { join } from "node:path";
import { digest, entryAt, writeWhole } from "../../../system/files.ts";
import type { Environment } from "../../../system/processes.ts";
import { programsOnPath } from "../../../system/programs.ts";
import { shellWord } from "../../../text/shell.ts";
import { MANIFEST } from "../manifest.ts";
import type { Workspace } from "./workspaces.ts";

type Argv = [string, ...string[]];

/** The versions that read each format of lockfile, for a project that names none. */
const PNPM_BY_FORMAT: Record<string, string> = { "5": "7", "6": "8" };
const USUAL = { pnpm: "10", yarn: "1", berry: "4", bun: "1" };

/** How npm, pnpm, Yarn 1, later Yarns and Bun say so, in that order. */
const SCRIPT_FAILED =
  /^npm (error|ERR!) command sh |ELIFECYCLE|node_modules\/\S+: Command failed|couldn't be built successfully|install script from /m;

const NO_SCRIPTS = {
  yarn: { line: "ignore-scripts true", file: ".yarnrc" },
  berry: { line: "enableScripts: false", file: ".yarnrc.yml" },
  others: { line: "ignore-scripts=true", file: ".npmrc" },
};

/**
 * The command that installs a workspace. Each manager keeps to the lockfile wherever that agrees with the manifests.
 * None is told to insist, because an old commit's lockfile cannot be mended.
 */
export function installCommand(workspace: Workspace, env: Environment): { argv: Argv; env: Environment } {
  // With NODE_ENV=production, the harness would be left out.
  const { NODE_ENV: _, ...plain } = env;
  const argv = (...flags: string[]): Argv => [...programOf(workspace, env), "install", ...flags];
  if (workspace.manager === "npm") {
    return { argv: argv("--prefix=.", "--package-lock", "--include=dev", "--no-audit", "--no-fund"), env: plain };
  }
  if (workspace.manager === "pnpm") {
    const settings = ["enable-global-virtual-store=false", "strict-dep-builds=false"];
    return { argv: argv("--no-frozen-lockfile", ...settings.map((it) => `--config.${it}`)), env: plain };
  }
  if (workspace.manager === "bun") return { argv: argv("--linker=hoisted"), env: plain };
  if (!isBerry(workspace)) return { argv: argv("--non-interactive", "--production=false"), env: plain };
  const variables = {
    YARN_NODE_LINKER: "node-modules",
    YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
    YARN_ENABLE_GLOBAL_CACHE: "true",
    YARN_ENABLE_TELEMETRY: "false",
  };
  return { argv: argv(), env: { ...plain, ...variables } };
}

/** What to do about an installation that failed with this output. */
export function adviceOn(output: string, workspace: Workspace): string {
  const { manager, folder, lock } = workspace;
  if (!SCRIPT_FAILED.test(output)) {
    return `Mend ${join(folder, lock?.name ?? MANIFEST)}, or give ${manager} access to the registry.`;
  }
  const ofYarn = isBerry(workspace) ? NO_SCRIPTS.berry : NO_SCRIPTS.yarn;
  const { line, file } = manager === "yarn" ? ofYarn : NO_SCRIPTS.others;
  return `A library's install script failed. If the benchmarks need no such script, put \`${line}\` in ${join(folder, file)}.`;
}

/** Folders to add to the PATH, with the package managers that a project's scripts may call and the machine lacks. */
export function launchersFor(workspaces: Workspace[], env: Environment, state: string): string[] {
  return workspaces.flatMap((workspace) => {
    if (workspace.manager === "npm" || programsOnPath(workspace.manager, env).length > 0) return [];
    const script = `#!/bin/sh\nexec ${programOf(workspace, env).map(shellWord).join(" ")} "$@"\n`;
    const folder = join(state, "node/managers", digest(script));
    if (!entryAt(join(folder, workspace.manager))) writeWhole(join(folder, workspace.manager), script, 0o755);
    return folder;
  });
}

/**
 * The manager on the PATH, or else the one from npm's registry. pnpm changes to the version that a project names by
 * itself, but the usual Yarn 1 cannot stand in for a later Yarn.
 */
function programOf(workspace: Workspace, env: Environment): Argv {
  const { manager, lock } = workspace;
  const isLater = manager === "yarn" && isBerry(workspace);
  if (manager === "npm" || (!isLater && programsOnPath(manager, env).length > 0)) return [manager];
  const format = /^lockfileVersion: '?(\d+)/m.exec(lock?.text ?? "")?.[1] ?? "";
  const version = namedVersion(workspace) ?? PNPM_BY_FORMAT[format] ?? USUAL[isLater ? "berry" : manager];
  const spec = `${isLater ? "@yarnpkg/cli-dist" : manager}@${version}`;
  return ["npm", "exec", "--yes", "--prefer-offline", "--no-workspaces", `--package=${spec}`, "--", manager];
}

function namedVersion({ packages, folder }: Workspace): string | undefined {
  return /@(\d[\w.-]*)/.exec(packages.get(folder)?.packageManager ?? "")?.[1];
}

/** Whether a workspace is for Yarn 2 or later. */
function isBerry(workspace: Workspace): boolean {
  const version = namedVersion(workspace);
  return version ? !version.startsWith("1.") : /^__metadata:/m.test(workspace.lock?.text ?? "");
}
