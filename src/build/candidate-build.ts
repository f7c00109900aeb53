import { join } from "node:path";
import { digest, remove, stampOf, textOf, writeWhole } from "../system/files.ts";
import { openGit } from "../trees/git.ts";
import { isNativeSource } from "../trees/native.ts";
import type { Version } from "../trees/version.ts";
import { buildCommand, runBuild, toolsOf } from "./build.ts";
import type { BuildContext } from "./context.ts";
import { withKeptFolders } from "./kept-folders.ts";
import { isCompiled, projectFiles, withBackdated } from "./stale-output.ts";

/** Builds the candidate in place. Existing output is rebuilt unless it is exactly as Duel's last build left it. */
export async function buildCandidate(version: Version, context: BuildContext): Promise<void> {
  const command = buildCommand(context.settings, version);
  if (command === undefined) return;
  const { root } = version;
  const listing = openGit(root, context.front.gitEnv).ask("ls-files", "-z");
  const files = projectFiles(root);
  const tools = await toolsOf(
    command,
    version,
    files.map((path) => join(root, path)),
  );
  const tracked = new Set((await listing)?.split("\0"));
  const isOutput = (path: string): boolean => !tracked.has(path) && isCompiled(root, path);
  const proof = (paths: string[]): string => {
    // An extconf.rb may read any file beside it.
    const native = paths.filter((path) => isNativeSource(path) || /(^|\/)ext\//.test(path) || isOutput(path));
    return digest(tools, ...native.map((path) => [path, stampOf(join(root, path))]));
  };

  const record = join(context.state, "candidate-build");
  const stale = textOf(record) === proof(files) ? [] : files.filter(isOutput);
  remove(record);
  const build = (): Promise<void> => withBackdated(root, stale, () => runBuild(command, version, context));
  await withKeptFolders(version, tools, context, build);
  writeWhole(record, proof(projectFiles(root)));
}
