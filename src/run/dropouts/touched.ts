import { join } from "node:path";
import { codeOf, methodsOf } from "../../causes/methods.ts";
import type { BenchmarkResult } from "../../result/result.ts";
import type { Definition } from "../../runners/definition.ts";
import { bySide, type Side, type Sides } from "../../sides.ts";
import { entryAt, isWithin, textOf } from "../../system/files.ts";
import { literally } from "../../text/pattern.ts";
import { pathsIn } from "../../text/shell.ts";
import type { Prepared } from "../preparation.ts";
import type { OwnBenchmarks } from "./own-suite.ts";

/** What is needed to tell whether a change touched a benchmark. The baseline's tree must have its own files back. */
export interface Clues {
  prepared: Prepared;
  own: OwnBenchmarks;
  candidates: Definition[];
  /** The file that gives this run its settings, relative to the project. */
  workflow?: string;
}

/** Whether the change adds this benchmark, or adds the file that failed to load. */
export function isNew(benchmark: BenchmarkResult, clues: Clues): boolean {
  const { name, file } = benchmark;
  const { own, prepared } = clues;
  if (own.definitions.some((definition) => definition.name === name)) return false;
  if (file !== null) return !own.unloaded.includes(formerPath(file, clues));
  if (own.commands?.every((command) => command.name !== name)) return true;
  const isAdded = (named: string): boolean =>
    prepared.changed.some((path) => isWithin(named, path)) && !prepared.originals.has(named);
  // A command is written NAME=COMMAND, but a name that comes from a workflow's matrix has no `=` after it.
  const spellings = [`${literally(name)}\\s*=`, `${literally(name)}(?![\\w-])`];
  return spellings.some((it) => workflowGains(`(?<![\\w-])${it}`, clues)) || pathsNamed(benchmark, clues).some(isAdded);
}

/** Whether the change edits the benchmark's own text, or a file that its command names. */
export function isEdited(benchmark: BenchmarkResult, clues: Clues): boolean {
  const { name, file, line } = benchmark;
  const { own, prepared } = clues;
  if (pathsNamed(benchmark, clues).some((path) => prepared.changed.includes(path))) return true;
  if (file === null) {
    const command = commandOf(benchmark, clues);
    const isRewritten = own.commands?.some((it) => it.name === name && it.command !== command);
    return isRewritten || workflowGains(literally(command), clues);
  }
  const before = own.definitions.find((definition) => definition.name === name);
  // Without both lines, only the whole files can be compared.
  const from = line && before?.line ? { baseline: before.line, candidate: line } : undefined;
  return differInCode({ baseline: before?.file ?? formerPath(file, clues), candidate: file }, prepared, from);
}

/** Where the baseline has a benchmark file that does not load there. That is `file` itself, unless it was moved. */
export function formerPath(file: string, { own, prepared }: Clues): string {
  if (prepared.originals.has(file)) return file;
  const gone = own.unloaded.filter((path) => !entryAt(join(prepared.versions.candidate.root, path)));
  return gone.find((path) => !differInCode({ baseline: path, candidate: file }, prepared)) ?? file;
}

/** @param from The lines at which one statement starts, to compare that and not the whole files. */
function differInCode(files: Sides<string>, prepared: Prepared, from?: Sides<number>): boolean {
  const texts = textsOf(files, prepared);
  const code = bySide((side) => {
    const rest = texts[side].split("\n").slice((from?.[side] ?? 1) - 1);
    return methodsOf(files[side], rest.join("\n"))
      .slice(0, from && 1)
      .map(codeOf)
      .join("\n");
  });
  return code.baseline !== code.candidate;
}

function workflowGains(pattern: string, { workflow, prepared }: Clues): boolean {
  if (!workflow || !prepared.changed.includes(workflow)) return false;
  const texts = textsOf({ baseline: workflow, candidate: workflow }, prepared);
  const has = (side: Side): boolean => new RegExp(pattern).test(texts[side]);
  return has("candidate") && !has("baseline");
}

function textsOf(paths: Sides<string>, { versions }: Prepared): Sides<string> {
  return bySide((side) => textOf(join(versions[side].root, paths[side])) ?? "");
}

/** The words of a benchmark's command, as paths from the project. */
function pathsNamed(benchmark: BenchmarkResult, clues: Clues): string[] {
  return pathsIn(commandOf(benchmark, clues));
}

/** Empty unless the benchmark is a process. */
function commandOf({ name }: BenchmarkResult, { prepared, candidates }: Clues): string {
  const definition = candidates.find((candidate) => candidate.name === name);
  if (definition?.kind === "process") return definition.argv?.join(" ") ?? definition.code ?? "";
  return prepared.settings.commands.find((command) => command.name === name)?.command ?? "";
}
