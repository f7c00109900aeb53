import { diffArrays } from "diff";
import { bySide, type Sides } from "../sides.ts";
import { entry } from "./account.ts";
import { codeOf, type Line, type MethodSource } from "./methods.ts";

/** If there are more possible pairs than this, as in generated code, their similarity is not worked out. */
const MOST_PAIRS = 40_000;
const MOST_EDITS = 500;

/** The signs that two methods are the same one, most reliable first. Each says how similar their code must also be. */
const SIGNS: { key(method: MethodSource): string; likeness: number }[] = [
  { key: (method) => `${method.file}\n${codeOf(method)}`, likeness: 0 },
  { key: (method) => `${method.file}\n${method.name}`, likeness: 0 },
  { key: codeOf, likeness: 0 },
  { key: (method) => method.name, likeness: 0.5 },
  { key: (method) => method.file, likeness: 0.6 },
];

/** Finds what each method of the baseline became, even if it was edited, renamed or moved to another file. */
export function matchMethods(methods: Sides<MethodSource[]>): Map<MethodSource, MethodSource> {
  const matched = new Map<MethodSource, MethodSource>();
  for (const sign of SIGNS) {
    const taken = new Set([...matched].flat());
    const groups = new Map<string, Sides<MethodSource[]>>();
    bySide((side) => {
      for (const method of methods[side].filter((each) => !taken.has(each))) {
        entry(groups, sign.key(method), () => bySide((): MethodSource[] => []))[side].push(method);
      }
    });
    for (const group of groups.values()) {
      for (const [before, after] of pairAlike(group, codeOf, sign.likeness)) matched.set(before, after);
    }
  }
  return matched;
}

export interface LineMatch {
  /** For each baseline line, the candidate's that stands for it. For a removed line, that is the one after the gap. */
  became: Map<Line, Line>;
  edited: Set<Line>;
  /** Unchanged lines that stand where code was removed. */
  afterRemoval: Set<Line>;
}

export function matchLines(before: MethodSource, after: MethodSource): LineMatch {
  const match: LineMatch = { became: new Map(), edited: new Set(after.lines), afterRemoval: new Set() };
  let done = bySide(() => 0);
  for (const kept of [...keptLines(before, after), { baseline: before.lines.length, candidate: after.lines.length }]) {
    const removed = before.lines.slice(done.baseline, kept.baseline);
    const added = after.lines.slice(done.candidate, kept.candidate);
    const [old, same] = [before.lines[kept.baseline], after.lines[kept.candidate]];
    const standIn = added[0] ?? same ?? after.lines.at(-1) ?? after.lines[0];
    const rewritten = new Map(pairAlike({ baseline: removed, candidate: added }, (line) => line.text, 0));
    for (const line of removed) match.became.set(line, rewritten.get(line) ?? standIn);
    if (removed.length > 0 && added.length === 0) match.afterRemoval.add(standIn);
    if (old && same) {
      match.became.set(old, same);
      match.edited.delete(same);
    }
    done = bySide((side) => kept[side] + 1);
  }
  return match;
}

/** The positions on both sides of each line that the change left alone. */
function keptLines(before: MethodSource, after: MethodSource): Sides<number>[] {
  const texts = (method: MethodSource): string[] => method.lines.map((line) => line.text);
  const kept: Sides<number>[] = [];
  const at = bySide(() => 0);
  for (const part of diffArrays(texts(before), texts(after), { maxEditLength: MOST_EDITS }) ?? []) {
    for (const _ of part.value) {
      if (!part.added && !part.removed) kept.push({ ...at });
      if (!part.added) at.baseline++;
      if (!part.removed) at.candidate++;
    }
  }
  return kept;
}

/** Pairs the most similar items first. Items that are equally similar, or too many to compare, are paired in order. */
function pairAlike<T>(items: Sides<T[]>, textOf: (item: T) => string, least: number): [T, T][] {
  const count = items.baseline.length * items.candidate.length;
  if (count === 0 || (count > MOST_PAIRS && least > 0)) return [];
  if (least === 0 && (count === 1 || count > MOST_PAIRS)) {
    return items.baseline.slice(0, items.candidate.length).map((item, index) => [item, items.candidate[index] as T]);
  }
  const worded = bySide((side) => items[side].map((item) => ({ item, words: wordsOf(textOf(item)) })));
  const taken = new Set<T>();
  return worded.baseline
    .flatMap((a) => worded.candidate.map((b) => ({ a: a.item, b: b.item, likeness: likeness(a.words, b.words) })))
    .filter((pair) => pair.likeness >= least)
    .sort((one, other) => other.likeness - one.likeness)
    .filter(({ a, b }) => !taken.has(a) && !taken.has(b) && taken.add(a).add(b))
    .map(({ a, b }) => [a, b]);
}

function wordsOf(text: string): Set<string> {
  return new Set(text.match(/\w+/g)?.filter((word) => word !== "def" && word !== "end"));
}

/** Dice's coefficient: from 0 for no word in common to 1 for all. */
function likeness(a: Set<string>, b: Set<string>): number {
  return (2 * [...a].filter((word) => b.has(word)).length) / (a.size + b.size || 1);
}
