import { join } from "node:path";
import { bySide, type Side, type Sides } from "../sides.ts";
import { textOf } from "../system/files.ts";
import { matchLines, matchMethods } from "./matching.ts";
import { codeOf, type Line, type MethodSource, methodsOf, namedMethods } from "./methods.ts";

/** A method of the candidate, and what the change did to it. */
export interface Scope {
  file: string;
  state: "same" | "edited" | "new";
  places: ScopedLine[];
  /** For a method whose code is the same, the changed line that makes it a callback. It then counts as edited. */
  registeredAt?: ScopedLine;
}

/** A line of the candidate, with its method. A line of the baseline is represented by the line that it became. */
export interface ScopedLine extends Line {
  scope: Scope;
  change: "edited" | "after removal" | null;
}

export interface SourceChange {
  scopes: Scope[];
  /** Finds the candidate's line for a line of either side. It returns undefined in a method that the change removed. */
  locate(side: Side, file: string, line: number): ScopedLine | undefined;
  /** The full name of a method, such as `Shop#refund`. A statement outside methods has none. */
  nameOf(scope: Scope): string | undefined;
}

/** Compares each side's sources, given as path => text. `split` cuts a file into the pieces to match. */
export function compareSources(sources: Sides<Map<string, string>>, split: typeof methodsOf = methodsOf): SourceChange {
  const methods = bySide((side) => [...sources[side]].flatMap(([file, text]) => split(file, text)));
  const origins = new Map([...matchMethods(methods)].map(([before, after]) => [after, before]));
  const index = bySide((side) => new Map([...sources[side].keys()].map((file): [string, ScopedLine[]] => [file, []])));
  const scopes = methods.candidate.map((method) =>
    scopeOf(method, origins.get(method), (side, file, line, place) => {
      const places = index[side].get(file);
      if (places) places[line.number] = place;
    }),
  );
  markCallbacks(scopes, methods.candidate);
  return {
    scopes,
    locate: (side, file, line) => index[side].get(file)?.[line],
    nameOf: ({ file, places }) =>
      namedMethods(file, sources.candidate.get(file) ?? "").find(({ from }) => from === places[0]?.number)?.name,
  };
}

/** Compares some files of two folders. A file that a side lacks is read as empty. */
export function compareFiles(roots: Sides<string>, files: string[]): SourceChange {
  return compareSources(bySide((side) => new Map(files.map((file) => [file, textOf(join(roots[side], file)) ?? ""]))));
}

type Note = (side: Side, file: string, line: Line, place: ScopedLine) => void;

function scopeOf(method: MethodSource, origin: MethodSource | undefined, note: Note): Scope {
  const state = !origin ? "new" : codeOf(origin) === codeOf(method) ? "same" : "edited";
  const scope: Scope = { file: method.file, state, places: [] };
  const match = origin && matchLines(origin, method);
  const places = new Map<Line, ScopedLine>();
  for (const line of method.lines) {
    const change = !match || match.edited.has(line) ? "edited" : match.afterRemoval.has(line) ? "after removal" : null;
    const place: ScopedLine = { number: line.number, text: line.text, scope, change };
    scope.places.push(place);
    places.set(line, place);
    note("candidate", method.file, line, place);
  }
  for (const [before, after] of match?.became ?? []) {
    const place = places.get(after);
    if (origin && place) note("baseline", origin.file, before, place);
  }
  return scope;
}

const CALLBACK = /^(?:(?:prepend_|append_)?(?:before|after|around)_\w+|validate)[ (]+((?::[\w?!]+[, ]*)+)/;

/** A line such as `before_action :load_menu` is on no stack, though it is why the method runs. */
function markCallbacks(scopes: Scope[], methods: MethodSource[]): void {
  for (const place of scopes.flatMap(({ places }) => places).filter(({ change }) => change === "edited")) {
    const names: string[] = CALLBACK.exec(place.text)?.[1]?.match(/[\w?!]+/g) ?? [];
    for (const [index, scope] of names.length > 0 ? scopes.entries() : []) {
      if (scope.state !== "same" || !names.includes(methods[index]?.name ?? "")) continue;
      Object.assign(scope, { state: "edited", registeredAt: place });
    }
  }
}

const CONSTANT = /^([A-Z]\w*)\s*(?:\|\|)?=(?![=~>])/;
/** The same in JavaScript, where any name will do. A function is no such definition, as it is on the stack itself. */
const DECLARED = /^(?:export\s+)?(?:const|let|var)\s+([\w$]+)(?=\s*[:=])(?!.*(?:=>|\bfunction\b|\brequire\())/;
const VARIABLE = /^@@?(\w+)\s*(?:\|\|)?=(?![=~>])/;

/** An edited line that sets a constant or an instance variable which `user` reads, as when a Set became an Array. */
export function editedDefinition(change: SourceChange, user: Scope): { place: ScopedLine; name: string } | undefined {
  const words = new Set(user.places.flatMap((place) => place.text.match(/\w+/g) ?? []));
  for (const scope of change.scopes.filter((each) => each.state === "edited")) {
    const first = scope.places[0]?.text ?? "";
    const constant = CONSTANT.exec(first) ?? DECLARED.exec(first);
    for (const place of scope.places.filter((each) => each.change)) {
      const set = constant ?? (scope.file === user.file ? VARIABLE.exec(place.text) : null);
      if (set?.[1] && words.has(set[1])) return { place, name: set[0].replace(/[\s|=]+$/, "").replace(/.*\s/, "") };
    }
  }
  return undefined;
}
