import { differences, listOf } from "../result/breakdown.ts";
import type { Count } from "./measures.ts";
import type { Observation } from "./observation.ts";

// A lost index multiplies the work of one statement, which a busy page's other statements can dilute below the limit.
// So each statement that both sides send is also judged alone, with much more room than their total has.

const WORK = /^(postgres_blocks|mysql_rows_examined|sqlite_steps)$/;

/** How many times the measure's limit, and its tolerance, one statement gets. */
const ROOM = { limit: 4, tolerance: 5 };

/** The worst statement's work over the most that it may do. It is zero unless the total grew considerably too. */
export function worstStatement(
  { total, limit, tolerance, allowance }: Count,
  { values, n, details }: Pick<Observation, "values" | "n" | "details">,
): number {
  const slack = ROOM.tolerance * tolerance + allowance / n;
  if (!WORK.test(total) || limit === null || (values.candidate - values.baseline) / n <= slack) return 0;
  const [baseline, candidate] = [listOf(details.baseline ?? ""), listOf(details.candidate ?? "")];
  if (!baseline || !candidate) return 0;
  const ratios = differences({ baseline: baseline.amounts, candidate: candidate.amounts })
    .filter((it) => it.baseline > 0)
    .map((it) => it.candidate / Math.max(it.baseline * limit * ROOM.limit, it.baseline + slack));
  return Math.max(0, ...ratios);
}
