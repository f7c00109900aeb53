import { basename, dirname, relative, resolve } from "node:path";
import { isDependency } from "../../build/programs.ts";
import { CannotCompare } from "../../failure.ts";
import { bySide, SIDES, type Side, type Sides } from "../../sides.ts";
import { entryAt, haveSameContent, isWithin } from "../../system/files.ts";
import type { Environment } from "../../system/processes.ts";
import { isTemplate } from "../../trees/roles.ts";
import type { Comparison } from "../comparison.ts";
import { isCode, isMachineCode, mayRun, sourceOf } from "./code-files.ts";
import { type Trace, type Traced, type Use, withDescendants } from "./trace.ts";

/** Traces one run of a side, with `env` added to its environment. */
export type TraceSide = (side: Side, env?: Environment) => Promise<Trace | undefined>;

/** A folder or file that is named for what measures the project, or for its inputs, outside a folder for code. */
const FOR_MEASURING =
  /^(?!(src|lib|app)\/)(.*\/)?[._]*(duels?|bench(es|marks?)?|perf(ormance)?|tests?|specs?|fixtures?|testdata|examples?|samples?|corpus)_*(\/|\.\w+$)/i;

/** Two files this short may be alike by chance, unless they also have the same name. */
const TELLING_BYTES = 24;

/**
 * Stops the run if the baseline's side runs the candidate's version of changed code, or if both run an installed copy.
 * @param subject What is traced, to begin a sentence.
 * @returns False if that could not be checked.
 */
export async function requireOwnCode(subject: string, comparison: Comparison, traceSide: TraceSide): Promise<boolean> {
  if (comparison.changed.length === 0 || comparison.baselineMissing) return true;
  const trace = await traceSide("baseline");
  if (!trace) return false;
  const trees = new Folders(comparison);
  const borrowed = await findBorrowed(trace, trees, traceSide);
  if (borrowed) {
    throw new CannotCompare(
      `${subject} runs the candidate's ${borrowed} on the baseline's side too, so a change to it cannot show. ` +
        "Have each side load the code in its own folder, which is its working directory. Use a relative path to it, " +
        "and not $DUEL_CANDIDATE_ROOT, an editable install or a link. If it must be built or installed, do that " +
        "inside the tree with --build or c.build.",
    );
  }
  const installed = await findInstalled(trace, trees, traceSide);
  if (installed) {
    throw new CannotCompare(
      `${subject} runs ${installed.copy} on both sides. That is a copy of one version of the candidate's ` +
        `${installed.name}, so a change to it cannot show. Call the code by a relative path, or have --build or ` +
        "c.build install it inside each side's tree.",
    );
  }
  return true;
}

/** The files of both sides. A name is a path relative to the project, and so stands for a file on each side. */
class Folders {
  readonly roots: Sides<string>;
  readonly changed: Set<string>;
  /** The tops of the repositories. A project in a subfolder has the same path below each. */
  private readonly tops: Sides<string>;

  constructor({ versions, changed }: Comparison) {
    this.roots = bySide((side) => versions[side].root);
    this.changed = new Set(changed);
    let tops = this.roots;
    while (basename(tops.baseline) === basename(tops.candidate) && tops.baseline !== tops.candidate) {
      tops = bySide((side) => dirname(tops[side]));
    }
    this.tops = tops;
  }

  pathOf(side: Side, name: string): string {
    return resolve(this.roots[side], name);
  }

  /** The name of a file that belongs to this side's version of the project. Dependencies do not. */
  nameOf(side: Side, path: string): string | undefined {
    const [top, source] = [this.tops[side], sourceOf(path)];
    const name = relative(this.roots[side], source);
    return this.changed.has(name) || (isWithin(top, source) && !isDependency(source, top)) ? name : undefined;
  }

  /** What these processes used in the baseline's tree, with what its build installed there. */
  usesInBaseline(processes: Traced[]): Use[] {
    return processes.flatMap(({ uses }) => uses.filter(({ path }) => isWithin(this.tops.baseline, path)));
  }

  /** The names of a side's files that these processes used. */
  usedBy(processes: Traced[], side: Side): Set<string> {
    const paths = new Set(processes.flatMap(({ uses }) => uses.map(({ path }) => path)));
    return new Set([...paths].flatMap((path) => this.nameOf(side, path) ?? []));
  }

  /** Whether the sides' files differ. One that the change adds does not count, as the baseline has none of its own. */
  differs(name: string): boolean {
    const { baseline, candidate } = bySide((side) => this.pathOf(side, name));
    return this.isOnBaseline(name) ? !haveSameContent(baseline, candidate) : !this.changed.has(name);
  }

  isOnBaseline(name: string): boolean {
    return entryAt(this.pathOf("baseline", name)) !== undefined;
  }

  /** Whether these processes used some of the baseline's code that is more than a benchmark's driver. */
  runsBaseline(processes: Traced[]): boolean {
    return this.usesInBaseline(processes).some(({ path, program }) => {
      if (path === program) return true;
      const name = this.nameOf("baseline", path);
      return name !== undefined && !FOR_MEASURING.test(name) && isCode(sourceOf(path));
    });
  }
}

/** The name of changed code that the baseline's side takes from the candidate, other than as a driver or an input. */
async function findBorrowed(trace: Trace, trees: Folders, traceSide: TraceSide): Promise<string | undefined> {
  const own = trees.usedBy(trace, "baseline");
  const borrowed = new Set(
    [...trees.usedBy(trace, "candidate")].filter(
      (name) => !own.has(name) && (isTemplate(name) || isCode(trees.pathOf("candidate", name))) && trees.differs(name),
    ),
  );
  if (borrowed.size === 0 || trees.usesInBaseline(trace).length === 0) return [...borrowed].at(-1);

  const runsOwn = trees.runsBaseline(trace);
  const hasOwnCode = [...own].some((name) => isCode(trees.pathOf("baseline", name)));
  const unclear = new Set<string>();
  for (const process of trace) {
    let leadsToOwn: boolean | undefined;
    for (const use of process.uses) {
      const name = trees.nameOf("candidate", use.path);
      if (name === undefined || !borrowed.has(name)) continue;
      if (FOR_MEASURING.test(name) && (runsOwn || trees.changed.has(name))) continue;
      // An ignored file that only the candidate's folder has may be an installed dependency.
      const mayBeDependency = !trees.isOnBaseline(name);
      if (mayBeDependency && hasOwnCode && !isMachineCode(use.path)) continue;
      if (!runsOwn) return name;
      if (!mayRun(use)) continue;
      leadsToOwn ??= trees.runsBaseline(withDescendants(process));
      if (!leadsToOwn) return name;
      if (mayBeDependency || isNamed(use, process)) continue;
      if (isImported(use, name, process, trees)) return name;
      unclear.add(name);
    }
  }
  if (unclear.size === 0) return undefined;
  // One process read both sides' code. To see whether that was deliberate, point DUEL_CANDIDATE_ROOT at the baseline. A
  // command that uses the variable then reads the baseline's file instead.
  const redirected = await traceSide("baseline", { DUEL_CANDIDATE_ROOT: trees.roots.baseline });
  const followed = redirected ? trees.usedBy(redirected, "baseline") : undefined;
  return [...unclear].find((name) => (followed ? !followed.has(name) : !isInNamedFolder(name, trace, trees)));
}

/** Whether the file is the process's program, or one of its arguments. */
function isNamed({ path, program }: Use, { commands }: Traced): boolean {
  return path === program || commands.flat().some((argument) => argument.endsWith(path));
}

/** Whether the file was read as bytecode, or lies on a load path that leads to the candidate's copy alone. */
function isImported({ path }: Use, name: string, { commands, searchPath }: Traced, trees: Folders): boolean {
  const included = commands.flatMap((words) =>
    words.flatMap((word, index) => (word === "-I" ? (words[index + 1] ?? []) : (word.match(/^-I(.+)/)?.[1] ?? []))),
  );
  const folders = [...searchPath, ...included].filter(Boolean).map((folder) => trees.pathOf("baseline", folder));
  const leadsTo = (side: Side): boolean => folders.some((folder) => isWithin(folder, trees.pathOf(side, name)));
  return sourceOf(path) !== path || (leadsTo("candidate") && !leadsTo("baseline"));
}

function isInNamedFolder(name: string, trace: Trace, trees: Folders): boolean {
  const path = trees.pathOf("candidate", name);
  return trace.some(({ commands }) => commands.flat().some((word) => word.startsWith("/") && isWithin(word, path)));
}

/** A file outside the project's code that both sides run in place of a changed one, of which it is a copy. */
async function findInstalled(
  trace: Trace,
  trees: Folders,
  traceSide: TraceSide,
): Promise<{ name: string; copy: string } | undefined> {
  const own = trees.usedBy(trace, "baseline");
  const unused = [...trees.changed].filter(
    (name) => !own.has(name) && !FOR_MEASURING.test(name) && trees.differs(name),
  );
  const originals = unused
    .flatMap((name) => SIDES.map((side) => ({ name, path: trees.pathOf(side, name) })))
    .map((original) => ({ ...original, size: entryAt(original.path)?.size ?? 0 }));
  const copies = [...usedOutside(trace, trees)].flatMap(([copy, use]) => {
    const size = entryAt(copy)?.size;
    if (!size) return [];
    const original = originals
      .filter((file) => file.size === size && (size >= TELLING_BYTES || basename(file.path) === basename(copy)))
      .find(({ path }) => haveSameContent(path, copy));
    return original && mayRun(use) ? [{ name: original.name, copy }] : [];
  });
  const candidate = copies.length > 0 ? await traceSide("candidate") : undefined;
  if (!candidate) return undefined;
  const [outside, inside] = [usedOutside(candidate, trees), trees.usedBy(candidate, "candidate")];
  return copies.find(({ name, copy }) => outside.has(copy) && !inside.has(name));
}

/** The last use of each file that belongs to neither side, by the path of its source. */
function usedOutside(trace: Trace, trees: Folders): Map<string, Use> {
  const uses = new Map(trace.flatMap((process) => process.uses.map((use) => [sourceOf(use.path), use] as const)));
  return new Map([...uses].filter(([path]) => SIDES.every((side) => trees.nameOf(side, path) === undefined)));
}
