import * as z from "zod";
import { differences } from "../result/breakdown.ts";
import type { Cause, Statement } from "../result/result.ts";
import { bySide, SIDES, type Sides } from "../sides.ts";
import { amount, counting } from "../text/units.ts";
import { entry } from "./account.ts";
import { compareFiles, type ScopedLine, type SourceChange } from "./change.ts";

/** What `Duel::Statements` recorded. A stack lists the project's lines, from the innermost. */
export const sentSchema = z.array(
  z.object({
    text: z.string(),
    cached: z.boolean(),
    count: z.number(),
    stack: z.array(z.tuple([z.string(), z.number()])),
  }),
);

export type Sent = z.output<typeof sentSchema>;

/** The statements that the sides sent a different number of times, each with its line. `roots` are the sides' folders. */
export function statementChanges(sent: Sides<Sent>, roots: Sides<string>): Statement[] {
  const counts = bySide(() => new Map<string, number>());
  for (const side of SIDES) {
    for (const { text, count } of sent[side]) counts[side].set(text, (counts[side].get(text) ?? 0) + count);
  }
  return withSenders(differences(counts), sent, roots);
}

/** Gives each statement the line that sent it. The statements may be spelt as a database server lists them. */
export function withSenders(statements: Statement[], sent: Sides<Sent>, roots: Sides<string>): Statement[] {
  const recorded = [...new Set(SIDES.flatMap((side) => sent[side].map(({ text }) => text)))];
  const spellings = statements.map(({ text }) => spellingsOf(text, recorded));
  const among = (texts: string[]): Sides<Sent> =>
    bySide((side) => sent[side].filter(({ text }) => texts.includes(text)));
  const files = Object.values(among(spellings.flat())).flatMap((all) =>
    all.flatMap(({ stack }) => stack.map(([file]) => file)),
  );
  const change = compareFiles(roots, [...new Set(files)]);
  return statements.map((statement, index) => {
    const direction = Math.sign(statement.candidate - statement.baseline);
    const place = senderOf(among(spellings[index] ?? []), direction, change);
    const sender = place ? { file: place.scope.file, line: place.number, changed: place.change !== null } : null;
    return { ...statement, sender };
  });
}

/** A cause for each line that sends a fair part of the added statements. It quotes the one that grew most. */
export function statementCauses(statements: Statement[]): Cause[] {
  const causes = new Map<string, Cause>();
  const least = Math.max(...statements.map(({ baseline, candidate }) => candidate - baseline)) / 4;
  for (const { text, baseline, candidate, sender } of statements) {
    if (!sender || candidate - baseline <= Math.max(0, least)) continue;
    // MySQL quotes names with backticks, which would end the span of code.
    const sentence = `Sends \`${text.replaceAll("`", "")}\` ${counting(candidate, "time")} (was ${amount(baseline)}).`;
    entry(causes, `${sender.file}:${sender.line}`, () => ({ ...sender, text: sentence }));
  }
  return [...causes.values()];
}

/**
 * Of the lines that send a statement, finds the one whose count moved furthest in `direction`. If that is not a changed
 * line, but most of the movement is under one, it finds the changed line.
 */
function senderOf(sent: Sides<Sent>, direction: number, change: SourceChange): ScopedLine | undefined {
  const stacks = SIDES.flatMap((side) =>
    sent[side].map(({ stack, count }) => ({
      places: stack.flatMap(([file, line]) => change.locate(side, file, line) ?? []),
      moved: (side === "candidate" ? count : -count) * direction,
    })),
  );
  const furthest = (pick: (places: ScopedLine[]) => ScopedLine | undefined): [ScopedLine, number] | undefined => {
    const totals = new Map<ScopedLine, number>();
    for (const { places, moved } of stacks) {
      const place = pick(places);
      if (place) totals.set(place, (totals.get(place) ?? 0) + moved);
    }
    return [...totals].sort((a, b) => b[1] - a[1])[0];
  };
  const innermost = furthest((places) => places[0]);
  const changed = furthest((places) => places.find((place) => place.change));
  return (changed && innermost && changed[1] >= innermost[1] / 2 ? changed : innermost)?.[0];
}

/**
 * The recorded texts that stand for a statement. A server has its own spacing, quotes and marks for values, so only the
 * words are compared. It may also have cut the list of columns, or the end, at another length.
 */
function spellingsOf(statement: string, recorded: string[]): string[] {
  const wordsOf = (text: string): string =>
    text
      .toLowerCase()
      .replace(/\/\*.*?(?:\*\/|$)|\w*…$/g, "")
      .replace(/\b(?:true|false|null|\d+)\b|\W/g, "");
  const withoutColumns = (text: string): string => wordsOf(text.replace(/^SELECT .+? FROM /i, "SELECT FROM "));
  const alike = (key: (text: string) => string): string[] =>
    recorded.filter((text) => {
      const begins = (cut: string, whole: string): boolean => cut.endsWith("…") && key(whole).startsWith(key(cut));
      return key(text) === key(statement) || begins(text, statement) || begins(statement, text);
    });
  if (recorded.includes(statement)) return [statement];
  const same = alike(wordsOf);
  return same.length > 0 ? same : alike(withoutColumns);
}
