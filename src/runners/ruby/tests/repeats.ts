import { bySide, type Side, type Sides } from "../../../sides.ts";
import { sum } from "../../../stats/spread.ts";
import type { Request, Sent } from "./protocol.ts";

// Tells a statement that now repeats for each record from one that is merely new. Statements are compared by their verb
// and table, so a loop that the baseline already had is recognized even if its statement gained a condition or a column.

/** A loop over something other than records, such as ids, is known only by its statement's changing values. */
const FEWEST_VARIANTS = 3;

const WRITE = /^(INSERT|UPDATE|DELETE) /i;

/** The statements of one verb and table that the candidate sends for each record, in more places than the baseline. */
export interface Repeat {
  /** What each side sends of them in loops. */
  sent: Sides<Sent[]>;
  /** The table, if the baseline loaded it ahead and the candidate does not. */
  unpreloaded: string | null;
}

/** The kinds of statement that may now repeat, each with how many more were sent. This needs no knowledge of loops. */
export function suspectedRepeats(requests: Sides<Request>): Map<string, number> {
  const suspects = kindsIn(requests).filter(
    ({ sent, growth, unpreloaded }) => unpreloaded || (growth > 0 && sent.candidate.some(({ count }) => count > 1)),
  );
  return new Map(suspects.map(({ name, growth }) => [name, growth]));
}

/**
 * Finds the new repeats of a request whose loops were observed.
 * @param isChanged Given only if the sides' data may differ. More rows could then wake a loop that was always there, so
 *   a repeat counts only if it lost its preload or is sent from under a changed line.
 */
export function newRepeats(requests: Sides<Request>, isChanged?: (file: string, line: number) => boolean): Repeat[] {
  // A statement that was sent once in a loop may be memoized there. Or the loop had only one record that needs it.
  const wasLoop = (it: Sent): boolean => repeats(it) || it.records === 1 || (it.records > 1 && !!isChanged);
  // A new callback or validation costs one statement for each save, which is no N+1 where the saves were already many.
  const savedMany = requests.baseline.statements.some((it) => it.saving && WRITE.test(it.text) && repeats(it));
  const kinds = kindsIn(requests).map((kind) => {
    const isLoop = (it: Sent): boolean => repeats(it) || (it.records > 0 && kind.unpreloaded !== null);
    const judged = bySide((side) => kind.sent[side].filter((it) => kind.unpreloaded || !(savedMany && it.saving)));
    const sent = { baseline: judged.baseline.filter(wasLoop), candidate: judged.candidate.filter(isLoop) };
    return { ...kind, sent, added: sent.candidate.length - sent.baseline.length };
  });
  // A loop that only went from one table to another, as when that is renamed, is not new.
  const gone = kinds.filter(({ sent }) => sent.candidate.length === 0 && sent.baseline.some(repeats)).length;
  const isBlamed = ({ stack }: Sent): boolean => !isChanged || stack.some((place) => isChanged(...place));
  const found = kinds.filter(
    ({ sent, added, growth, unpreloaded }) =>
      added > 0 && (unpreloaded !== null || (growth > 0 && sent.candidate.some(isBlamed))),
  );
  const isNew = found.length > gone || found.some(({ unpreloaded }) => unpreloaded !== null);
  return isNew ? found.map(({ sent, unpreloaded }) => ({ sent, unpreloaded })) : [];
}

/** Records that share a parent give identical statements, which the query cache answers. Those count too. */
function repeats({ count, records, variants, preloads }: Sent): boolean {
  return (count > 1 && records > 1) || (variants >= FEWEST_VARIANTS && preloads.length === 0);
}

interface Kind extends Repeat {
  name: string;
  /** How many more the candidate sent, in loops or not. */
  growth: number;
}

function kindsIn(requests: Sides<Request>): Kind[] {
  const nameOf = ({ text, table }: Sent): string => (table ? `${text.split(" ", 1)[0]} ${table}` : text);
  const all = [...requests.baseline.statements, ...requests.candidate.statements];
  return [...new Map(all.map((it) => [nameOf(it), it.table]))].map(([name, table]) => {
    const sent = bySide((side) => requests[side].statements.filter((it) => nameOf(it) === name));
    const preloads = (side: Side): number =>
      total(requests[side].statements.filter((it) => table !== null && it.preloads.includes(table)));
    const isLost = /^SELECT /i.test(name) && sent.candidate.length > 0 && preloads("baseline") > preloads("candidate");
    return { name, sent, growth: total(sent.candidate) - total(sent.baseline), unpreloaded: isLost ? table : null };
  });
}

export function total(sent: Sent[]): number {
  return sum(sent.map(({ count }) => count));
}
