import type { Profiler } from "node:inspector";
import type { FollowedFile } from "../../../workers/reach/protocol.ts";
import { post } from "./inspector.ts";
import { type Script, scriptsOf } from "./scripts.ts";

/** What the code was doing when it ran. */
export type Moment = "loading" | "hook" | "measured";

/** A changed line, and what is known of it. */
export interface Mark {
  line: number;
  moments: Set<Moment>;
}

/** The offsets, in one script, of the words that come from a changed line. */
type Probes = Map<Mark, number[]>;

/** Follows changed lines through V8's counts of blocks. It must be made before the project's code is compiled. */
export class Coverage {
  /** By the path of each followed file. */
  readonly marks: Map<string, Mark[]>;
  /** For each followed file that is part of a loaded script, the lines that have code there. A type has none. */
  readonly code = new Map<string, Set<number>>();
  /** The loaded scripts that do not say what they were made from. */
  readonly unmapped: string[] = [];
  private readonly probes = new Map<Script, Probes>();

  constructor(files: FollowedFile[]) {
    const markOf = (line: number): Mark => ({ line, moments: new Set() });
    this.marks = new Map(files.map(({ path, lines }) => [path, lines.map(markOf)]));
    post("Profiler.enable");
    post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  }

  /** Returns the lines that ran since the last call, each with its moment. */
  take(moment: Moment): [Mark, Moment][] {
    const { result } = post<Profiler.TakePreciseCoverageReturnType>("Profiler.takePreciseCoverage");
    const scripts = scriptsOf(result);
    return result.flatMap(({ scriptId, functions }) => {
      const script = scripts.get(scriptId);
      return [...(script ? this.probesOf(script) : [])].flatMap(([mark, offsets]): [Mark, Moment][] => {
        const places = offsets.map((offset) => placeOf(offset, functions));
        const run = places.filter(({ count }) => count > 0);
        // Defining a function does not run the line that holds it.
        if (run.length === 0 || (moment === "loading" && places.some(({ isUncalled }) => isUncalled))) return [];
        // A module may be loaded by a benchmark's first call.
        return [[mark, run.every(({ isAtTop }) => isAtTop) ? "loading" : moment]];
      });
    });
  }

  private probesOf(script: Script): Probes {
    const known = this.probes.get(script);
    if (known) return known;
    const probes: Probes = new Map();
    this.probes.set(script, probes);
    const { path, sources, rows } = script;
    if (sources.length === 0) this.unmapped.push(path);
    const followed = [path, ...sources].filter((file) => this.marks.has(file));
    if (followed.length === 0) return probes;

    for (const file of followed) this.code.set(file, this.code.get(file) ?? new Set());
    const byLine = new Map(followed.map((file) => [file, new Map(this.marks.get(file)?.map((it) => [it.line, it]))]));
    let offset = 0;
    for (const [line, row] of rows.entries()) {
      for (const { index } of row.startsWith("//") ? [] : row.matchAll(/[^\s{}()[\],;]+/g)) {
        for (const origin of script.origins(line, index)) {
          this.code.get(origin.path)?.add(origin.line + 1);
          const mark = byLine.get(origin.path)?.get(origin.line + 1);
          if (!mark) continue;
          if (!probes.get(mark)?.push(offset + index)) probes.set(mark, [offset + index]);
        }
      }
      offset += row.length + 1;
    }
    return probes;
  }
}

/** V8 lists a function or a block only if its count differs from what is around it, so the innermost one decides. */
function placeOf(offset: number, functions: Profiler.FunctionCoverage[]) {
  const holds = (range?: Profiler.CoverageRange): boolean =>
    range !== undefined && range.startOffset <= offset && offset < range.endOffset;
  const own = functions.findLast(({ ranges }) => holds(ranges[0]));
  const [whole] = own?.ranges ?? [];
  return {
    count: own?.ranges.findLast(holds)?.count ?? 0,
    isUncalled: whole?.count === 0,
    isAtTop: own === functions[0] && own?.functionName === "" && whole?.startOffset === 0,
  };
}
