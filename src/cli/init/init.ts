import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { CannotCompare, reasonOf } from "../../failure.ts";
import type { RawOptions } from "../../settings/given.ts";
import { parseOptions } from "../../settings/options.ts";
import type { Settings } from "../../settings/settings.ts";
import { entryAt, remove } from "../../system/files.ts";
import { oneLine } from "../../text/plain.ts";
import { shellWord } from "../../text/shell.ts";
import { flagLabel } from "../flags.ts";
import { print } from "../streams.ts";
import { chooseStart } from "./starters.ts";
import { survey } from "./survey.ts";
import { existingWorkflow, workflowPath, workflowText } from "./workflow.ts";

/** `duel init`. It only ever adds files, so it is safe to run again. */
export async function init(flags: RawOptions): Promise<number> {
  const options = parseOptions(flags, flagLabel);
  const project = await survey(options);
  const { files, commands: starting = [], advice } = await chooseStart(project);
  // Commands that are already in `.duel.toml` stay there, because the workflow's would override them.
  const commands = options.commands ?? (project.settings.commands.length > 0 ? [] : starting);
  for (const [path, text] of Object.entries(files)) await print(create(resolve(options.project, path), text));
  const workflow = existingWorkflow(project);
  const text = workflowText(project, { commands, build: options.build });
  await print(workflow ? kept(workflow) : create(workflowPath(project), text));
  const next = `To compare with ${project.mainBranch} now, run: ${firstRun({ ...options, commands })}`;
  await print(["", ...advice, next].map(oneLine).join("\n"));
  return 0;
}

function create(path: string, text: string): string {
  if (entryAt(path)) return kept(path);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    // The next `init` would keep a file that a full disk had cut short.
    if ((error as NodeJS.ErrnoException).syscall === "write") remove(path);
    throw new CannotCompare(`Cannot write ${shown(path)} (${reasonOf(error)}).`);
  }
  return `Created ${shown(path)}`;
}

function kept(path: string): string {
  return `Kept    ${shown(path)}`;
}

function shown(path: string): string {
  return oneLine(relative(".", path));
}

function firstRun({ project, build, commands }: Pick<Settings, "project" | "build" | "commands">): string {
  const folder = relative(".", project);
  return [
    ...["duel", "--force"],
    ...(folder ? ["--candidate", folder] : []),
    ...(build ? ["--build", build] : []),
    ...commands.flatMap(({ name, command }) => ["--command", `${name}=${command}`]),
  ]
    .map(shellWord)
    .join(" ");
}
