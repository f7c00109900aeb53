import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import type { BuildServices } from "../../../build/context.ts";
import { CannotCompare } from "../../../failure.ts";
import { upFrom } from "../../../system/files.ts";
import { type Environment, run } from "../../../system/processes.ts";
import { firstUsable, programsOnPath, requireProgram } from "../../../system/programs.ts";
import type { Version } from "../../../trees/version.ts";
import {
  firstLine,
  inToolCache,
  managedFolders,
  managerReaders,
  nearestVersion,
  newestPrograms,
  type Readers,
  versionsIn,
} from "../../version-files.ts";
import { manifestIn, NO_MANIFEST, packagesAround } from "../manifest.ts";

export interface Node {
  path: string;
  /** Such as `24.1.0`. */
  version: string;
}

/** How the program in front of a run helps to choose and get a Node. */
export interface NodeServices {
  /** Installs the newest release in a range, and returns its program. */
  installNode?(range: string): Promise<string>;
  /** Whether the Node on the PATH was set up for this job on purpose, as in a matrix of versions. */
  isNodeSetUp?: boolean;
}

const SUPPORTED = ">=20";
const LONG_TERM_LINES = [20, 22, 24, 26, 28, 30];

const READERS: Readers = {
  ".nvmrc": firstLine,
  ".node-version": firstLine,
  ...managerReaders("Node", ["node", "nodejs"], "24"),
  "package.json": (text) => (text.includes('"volta"') ? JSON.parse(text).volta?.node : undefined),
};

/** The long-term releases by name, as in `lts/iron`. Any other alias leaves the Node on the PATH. */
const NAMED = [
  "argon",
  "boron",
  "carbon",
  "dubnium",
  "erbium",
  "fermium",
  "gallium",
  "hydrogen",
  "iron",
  "jod",
  "krypton",
];
const ALIAS = /^(node|stable|latest|current|system|default|lts([/-].*)?)$/;

/** The Node that a side's version file names, or else the one on the PATH if that will do. */
export async function chooseNode(
  version: Version,
  services: BuildServices & NodeServices,
  candidate: Version,
): Promise<Node> {
  const { env, side } = version;
  const wanted = wantedBy(version);
  if (!wanted) return newEnough(version, services, candidate);
  const { range, file } = wanted;
  const usual = programsOnPath("node", env).length > 0 ? await onPath(version).catch(() => undefined) : undefined;
  if (usual && satisfies(usual.version, range)) return usual;
  const instead = (node: Node, why: string): Node => {
    services.progress({
      type: "step",
      text: `The ${side} runs on Node ${node.version}. ${file} names ${range}, ${why}`,
    });
    return node;
  };
  const ofCandidate = wantedBy(candidate)?.range;
  if (usual && services.isNodeSetUp && ofCandidate && !satisfies(usual.version, ofCandidate)) {
    return instead(usual, "but the job has set up another");
  }
  const major = Number(/^\d+/.exec(range)?.[0]);
  if (major < 20) return instead(await onPath(version), "which is too old for Duel");

  const installed = installedNodes(range, env);
  const usable = await firstUsable(installed, (path) => inspect(path, version));
  if (usable) return usable;
  // An installer would only hand back the one that does not start.
  const path = installed.length === 0 && (await services.installNode?.(range));
  if (path) return inspect(path, version);
  // With the same file on both sides, another release of that line compares them just as well.
  const others = [
    ...(usual && satisfies(usual.version, `${major}`) ? [usual.path] : []),
    ...installedNodes(`${major}`, env),
  ];
  const near = major > 0 && ofCandidate === range && (await firstUsable(others, (path) => inspect(path, version)));
  if (near) return instead(near, installed[0] ? "which does not start here" : "which is not installed");
  if (installed[0]) return inspect(installed[0], version);
  throw new CannotCompare(
    `Node ${range}, which ${file} names, is not installed. Duel looked on PATH, in the runner's tool cache, and under ` +
      "nvm, fnm, nodenv, Volta, mise and asdf. Install it.",
    side,
  );
}

/** Both sides go by the candidate's needs, so that a change to those is not measured as an upgrade of Node. */
async function newEnough(version: Version, services: BuildServices & NodeServices, candidate: Version): Promise<Node> {
  const usual = await onPath(version);
  const ranges = neededBy(candidate);
  const fits = (release: string): boolean => ranges.every((range) => satisfies(release, range));
  if (services.isNodeSetUp || fits(usual.version)) return usual;
  const lines = LONG_TERM_LINES.filter((major) => fits(`${major}.99.0`)).map(String);
  const newestOf = (line: string): Promise<Node | undefined> =>
    firstUsable(installedNodes(line, version.env), (path) => inspect(path, version));
  let node = (await Promise.all(lines.map(newestOf))).find((each) => each && fits(each.version));
  // Many projects run on an older Node than they say, so one that cannot be had does not stop the run.
  const path = !node && lines[0] && (await services.installNode?.(lines[0]).catch(() => undefined));
  node ??= path ? await inspect(path, version) : usual;
  const text = `The ${version.side} runs on Node ${node.version}. The project needs Node ${ranges.join(" and ")}`;
  services.progress({ type: "step", text });
  return node;
}

/** The ranges of Node that the project's package.json files allow, and that their package manager does. */
function neededBy({ root, tree }: Version): string[] {
  const ranges = packagesAround(root, tree).flatMap((folder) => {
    const { engines, devEngines, packageManager } = manifestIn(folder) ?? NO_MANIFEST;
    const runtime = [Object(devEngines).runtime].flat().find((each) => each?.name === "node");
    const isNewPnpm = Number(/^pnpm@(\d+)/.exec(packageManager)?.[1]) >= 11;
    return [Object(engines).node, runtime?.version, isNewPnpm && ">=22.13"];
  });
  return [...new Set(ranges)].filter((range) => typeof range === "string" && validRange(range));
}

export function wantedBy({
  root,
  tree,
  side,
}: Pick<Version, "root" | "tree" | "side">): { range: string; file: string } | undefined {
  const { name, path = "" } = nearestVersion(upFrom(root, tree), READERS) ?? {};
  if (name === undefined) return undefined;
  const file = path.slice(tree.length + 1);
  const named = NAMED.indexOf(name.replace(/^lts[/-]/, ""));
  if (named >= 0) return { range: `${4 + 2 * named}`, file };
  if (ALIAS.test(name)) return undefined;
  if (name && validRange(name)) return { range: name.replace(/^v/, ""), file };
  const shown = JSON.stringify(name.slice(0, 80));
  throw new CannotCompare(
    `The ${side}'s ${file} says ${shown}, which is not a Node such as 24, 22.12.0 or lts/jod.`,
    side,
  );
}

async function onPath(version: Version): Promise<Node> {
  return inspect(
    requireProgram(version.env, { title: "JavaScript", programs: ["node"], action: "actions/setup-node" }),
    version,
  );
}

/** A program on the PATH may be a version manager's shim, so it is asked where the real one is. */
async function inspect(program: string, { root, env, side }: Version): Promise<Node> {
  if (realpathSync(program) === process.execPath) return { path: program, version: process.versions.node };
  const script = "process.versions.node + ' ' + process.execPath";
  const { ok, how, stdout, tail } = await run(program, ["-p", script], { cwd: root, env, capture: true, seconds: 60 });
  const [, version, path] = /^(\d\S*) (.+)$/m.exec(stdout) ?? [];
  if (!ok || !version || !path)
    throw new CannotCompare(tail.after(`${program} ${how} when asked for its version.`), side);
  if (satisfies(version, SUPPORTED, { includePrerelease: true })) return { path, version };
  throw new CannotCompare(`${program} is Node ${version}, and Duel needs 20 or later. Name one in .nvmrc.`, side);
}

/** The programs in the runner's tool cache and the version managers' folders that are in `range`, newest first. */
function installedNodes(range: string, env: Environment): string[] {
  const home = env.HOME || homedir();
  const fnm = [
    env.FNM_DIR,
    ...[".local/share/fnm", ".fnm", "Library/Application Support/fnm"].map((it) => join(home, it)),
  ];
  const folders = [
    join(env.NVM_DIR || join(home, ".nvm"), "versions/node"),
    ...fnm.flatMap((folder) => (folder ? join(folder, "node-versions") : [])),
    join(env.NODENV_ROOT || join(home, ".nodenv"), "versions"),
    join(env.VOLTA_HOME || join(home, ".volta"), "tools/image/node"),
    ...["node", "nodejs"].flatMap((name) => managedFolders(name, env)),
  ];
  const fitting = [...inToolCache("node", env), ...versionsIn(folders)].filter((it) => satisfies(it.version, range));
  return newestPrograms(fitting, ["bin/node", "installation/bin/node"]);
}
