import { basename, join, relative } from "node:path";
import { CannotCompare } from "../failure.ts";
import type { Settings } from "../settings/settings.ts";
import {
  contentOf,
  digest,
  digestBytes,
  isFolder,
  namesIn,
  remove,
  removeFrom,
  stampOf,
  textOf,
  walk,
  writeWhole,
} from "./files.ts";
import { openGit } from "./git.ts";
import { withKeptFolders } from "./kept-folders.ts";
import type { Overlay } from "./overlay.ts";
import { Snapshot } from "./snapshot.ts";
import { backdate, isCompiled, projectFiles } from "./stale-output.ts";
import { runStep } from "./steps.ts";
import { toolchainOf } from "./toolchain.ts";
import type { Sources, Version } from "./version.ts";
import { isNativeSource } from "./watch.ts";
import type { Site, Workshop } from "./workshop.ts";

/** Files that no build reads, so that a change to them alone keeps the last one. */
const NOT_SOURCE = /^(\.github\/|(README|CHANGELOG|CHANGES|HISTORY|NEWS)[^/]*$)|(^|\/)\.duel\.rb$|_duel\.rb$/;

export type Unbuilt = Site & Version;

/** The command that builds a side, if it needs one. */
export function buildCommand({ build }: Settings, { root, ruby, bundle }: Version): string | undefined {
  if (build !== undefined) return build ?? undefined;
  const hasRakefile = namesIn(root).some((name) => /^rakefile(\.rb)?$/i.test(name));
  if (!ruby || !hasRakefile || !isFolder(join(root, "ext"))) return undefined;
  return bundle ? "bundle exec rake compile" : "rake compile";
}

/** Whether two runs of the build could meet: it installs something, or names a place outside its tree. */
export function mayCollide({ build }: Settings): boolean {
  return /\binstall\b|(^|[\s="':>])(\/(?!dev\/|(usr\/)?bin\/)|~|\.\.\/)|\$\{?(HOME|TMPDIR|RUNNER_TEMP|GITHUB_WORKSPACE|DUEL_)/.test(
    build ?? "",
  );
}

/** Builds the user's own tree, where only the build decides what is written. */
export async function buildCandidate(version: Unbuilt, workshop: Workshop): Promise<void> {
  const command = buildCommand(workshop.settings, version);
  if (command === undefined) return;
  const { root } = version;
  const files = projectFiles(root);
  const [tools, tracked] = await Promise.all([
    toolsOf(command, version, files),
    openGit(root, workshop.front.gitEnv).ask("ls-files", "-z"),
  ]);
  const committed = new Set(tracked?.split("\0"));
  const outputs = (paths: string[]): string[] => paths.filter((path) => !committed.has(path) && isCompiled(root, path));
  const proof = (paths: string[]): string =>
    digest(
      tools,
      [...paths.filter(isNativeSource), ...outputs(paths)].map((path) => [path, stampOf(join(root, path))]),
    );

  const record = join(workshop.state, "candidate-build");
  if (textOf(record) !== proof(files)) backdate(root, outputs(files));
  remove(record);
  await withKeptFolders(version, tools, workshop, () => runBuild(command, version, workshop));
  writeWhole(record, proof(projectFiles(root)));
}

/** Leaves the baseline's tree with its sources, the overlay and a finished build, and nothing else. */
export async function buildBaseline(
  version: Unbuilt,
  sources: Sources,
  overlay: Overlay,
  workshop: Workshop,
): Promise<void> {
  const { tree, root } = version;
  const clearAllBut = (paths: string[]): void => {
    const kept = new Set([...paths, relative(tree, root)]);
    for (const path of overlay.leftovers) if (!kept.has(path)) removeFrom(tree, path);
  };
  const command = buildCommand(workshop.settings, version);
  if (command === undefined) return clearAllBut([]);

  const tools = await toolsOf(command, version, overlay.own);
  const ids = [
    ...overlay.own.map((path) => [path, sources.identify(path)]),
    ...[...overlay.laid].map((path) => [path, digestBytes(contentOf(join(tree, path)))]),
  ].filter(([path = ""]) => !NOT_SOURCE.test(path));
  const gems = version.bundle?.gems.map(({ name, version }) => `${name} ${version}`).sort();
  const key = `build-${digest(tools, relative(tree, root), gems, ids.sort())}`;
  const snapshot = new Snapshot(join(workshop.state, "baseline-build"), workshop.front.cache);
  const restored = await snapshot.restore(key, tree);
  clearAllBut(restored ?? []);
  if (restored) return workshop.front.progress({ type: "step", text: "Reusing the baseline's build" });

  if (version.commit === null)
    backdate(
      root,
      projectFiles(root).filter((path) => isCompiled(root, path)),
    );
  const before = new Map(walk(tree).map((path) => [path, stampOf(join(tree, path))]));
  await withKeptFolders(version, tools, workshop, () => runBuild(command, version, workshop));
  const written = walk(tree).filter((path) => before.get(path) !== stampOf(join(tree, path)));
  await snapshot.save(key, tree, written);
}

async function toolsOf(command: string, version: Unbuilt, files: string[]): Promise<string> {
  const usesRust = files.some((path) => basename(path) === "Cargo.toml");
  return digest(command, version.ruby?.description, version.ruby?.path, await toolchainOf(version, usesRust));
}

async function runBuild(command: string, site: Site, workshop: Workshop): Promise<void> {
  workshop.front.progress({ type: "step", text: `Building the ${site.side}: ${command}` });
  const { ok, how, tail } = await runStep("build", ["/bin/sh", "-c", command], site, workshop);
  if (ok) return;
  const message = `The ${site.side}'s build failed: \`${command}\` ${how}. Mend it, or set c.build or --build.`;
  throw new CannotCompare(tail.after(message), site.side);
}
