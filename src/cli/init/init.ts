import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { CannotCompare, reasonOf } from "../../failure.ts";
import type { RawOptions } from "../../settings/given.ts";
import { type Options, parseOptions } from "../../settings/options.ts";
import { entryAt, isWithin, remove } from "../../system/files.ts";
import { linesOf, oneLine } from "../../text/plain.ts";
import { shellWord } from "../../text/shell.ts";
import { STATE } from "../../trees/state.ts";
import { flagLabel } from "../flags.ts";
import { print } from "../streams.ts";
import { gitLabJob } from "./gitlab/job.ts";
import { otherLanguages } from "./other-languages.ts";
import { chooseStart } from "./starters.ts";
import { type Survey, survey } from "./survey.ts";
import { existingWorkflow, workflowPath, workflowText } from "./workflow.ts";

/** `duel init`. It only ever adds files, so it is safe to run again. */
export async function init(flags: RawOptions): Promise<number> {
  const options = parseOptions(flags, flagLabel);
  const project = await survey(options);
  const before = await changesIn(project);
  const { files, commands: starting = [], advice, obstacle } = await chooseStart(project);
  const left = [...(await changesIn(project))].filter((path) => !before.has(path));
  // Commands that are already in `.duel.toml` stay there, because the workflow's would override them.
  const commands = options.commands ?? (project.settings.commands.length > 0 ? [] : starting);
  for (const [path, text] of Object.entries(files)) await print(create(resolve(options.project, path), text));
  const others = otherLanguages(project, commands);
  if (flags.gitlab) {
    const job = gitLabJob(project, commandLine([], { ...options, commands }, project.top), others);
    for (const [path, text] of Object.entries(job.files)) await print(create(path, text));
    others.advice.push(...job.advice);
  } else {
    const workflow = existingWorkflow(project);
    const text = workflowText(project, { commands, build: options.build, runners: options.runners }, others);
    await print(workflow ? kept(workflow) : create(workflowPath(project), text));
  }
  for (const path of left) await print(`Changed ${shown(path)}, as the application ran`);
  const again = flags.gitlab ? ["init", "--gitlab"] : "init";
  const next = obstacle
    ? [obstacle, "", `Mend that, and then run: ${commandLine(again, options)}`]
    : [
        `To try each benchmark, use: ${commandLine("check", { ...options, commands })}`,
        `To compare with ${project.mainBranch} now, run: ${commandLine("--force", { ...options, commands })}`,
      ];
  await print(linesOf(["", ...advice, ...others.advice, ...next].join("\n")).join("\n"));
  return obstacle ? 2 : 0;
}

/** The project's paths that git does not have as they are, ignored ones included, apart from Duel's own. */
async function changesIn({ git, top, directory }: Survey): Promise<Set<string>> {
  const status = await git.ask("--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--ignored");
  const paths = (status ?? "").split("\0").map((entry) => entry.replace(/^\s?\S+ +|\/$/g, ""));
  const state = join(directory, STATE);
  const own = paths.filter(
    (path) => path && isWithin(directory, path) && !isWithin(path, state) && !isWithin(state, path),
  );
  return new Set(own.map((path) => join(top, path)));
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

function commandLine(
  words: string | string[],
  { project, build, commands = [], runners = [] }: Pick<Options, "project" | "build" | "commands" | "runners">,
  from = ".",
): string {
  const folder = relative(from, project);
  return [
    ...["duel", words].flat(),
    ...(folder ? ["--candidate", folder] : []),
    ...(build ? ["--build", build] : []),
    ...(runners.length > 0 ? ["--runners", runners.join(",")] : []),
    ...commands.flatMap(({ name, command }) => ["--command", `${name}=${command}`]),
  ]
    .map(shellWord)
    .join(" ");
}
