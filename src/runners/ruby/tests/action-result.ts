import { statementCauses, statementChanges } from "../../../causes/statements.ts";
import { unmeasured } from "../../../engine/benchmark-result.ts";
import type { Count } from "../../../engine/measures.ts";
import type { BenchmarkResult, Statement } from "../../../result/result.ts";
import { bySide, type Sides } from "../../../sides.ts";
import { clip } from "../../../text/plain.ts";
import { counting } from "../../../text/units.ts";
import type { Sent } from "./protocol.ts";
import { type Repeat, total } from "./repeats.ts";
import { mostTypical, rankedReadings } from "./suspects.ts";
import { lastRun, QUERY_COUNTS, severityOf, type Visit } from "./visit.ts";

const REPEATED = "repeated_queries";
const LONGEST_NAME = 200;

const OTHER_SETUP =
  "The change also edits this test's setup, fixtures or helpers. The growth may come from those, so it does not fail.";

/** One result for all the visits to an action. Its figures are those of one request, and its place is that test's. */
export function actionResult(visits: Visit[], measures: Count[], roots: Sides<string>): BenchmarkResult {
  const warm = visits.filter(({ runs }) => runs.length > 1);
  const worst = measures.map((measure) => {
    const ranked = rankedReadings(warm, measure);
    const grown = ranked.find(({ state }) => state === "regressed") ?? ranked.find(({ state }) => state === "noticed");
    return { measure, grown };
  });
  const repeating = visits.find(({ repeats }) => repeats?.length);
  const findings = worst.flatMap(({ grown }) => grown ?? []);
  const leading = findings.find(({ state }) => state === "regressed") ?? findings[0];
  const example = (repeating ?? leading?.visit ?? mostTypical(warm)[0] ?? visits[0]) as Visit;
  const result = unmeasured({ ...example.test, name: example.action, kind: "test" }, null);
  const statements: Record<string, Statement[]> = {};
  if (repeating?.repeats) statements[REPEATED] = addRepeats(result, repeating.repeats, roots);

  for (const { measure, grown } of worst) {
    // The example's own figures are shown, unless it lacks what another visit found.
    const [own] = rankedReadings([example], measure);
    const reading = grown && own?.state !== grown.state ? grown : own;
    if (!reading) continue;
    result.counted[measure.name] = reading.counted;
    if (reading.state !== "regressed" && reading.state !== "noticed") continue;
    result[reading.state].push(measure.name);
    if (reading.state === "noticed" && measure.fails && severityOf(reading) > 1 && !reading.visit.test.hasSameSetup) {
      result.notes.push(OTHER_SETUP);
    }
    const countOf = QUERY_COUNTS[measure.name];
    const sent = bySide((side) => lastRun(reading.visit)[side].statements);
    // Beside a repeat, these would list the same statements again.
    if (countOf && !repeating) statements[measure.name] = changes(sent, roots, countOf);
  }

  const hasFinding = result.regressed.length + result.noticed.length > 0;
  const tests = counting(new Set(visits.map(({ test }) => test)).size, "test");
  const name = clip(example.test.name.replaceAll("`", "'"), LONGEST_NAME);
  return {
    ...result,
    ...(hasFinding && { statements }),
    passed: result.regressed.length === 0,
    n: 1,
    calls: visits.length,
    causes: statementCauses(Object.values(statements)[0] ?? []),
    notes: [...(hasFinding ? [`Seen in \`${name}\` (this action has ${tests}).`] : []), ...new Set(result.notes)],
  };
}

/** Returns the statements that repeat. */
function addRepeats(result: BenchmarkResult, repeats: Repeat[], roots: Sides<string>): Statement[] {
  const sent = bySide((side) => repeats.flatMap((repeat) => repeat.sent[side]));
  const exact = { n: 1, tolerance: 0, allowance: 0, limit: null, notice: null, fails: true };
  result.counted[REPEATED] = { ...bySide((side) => total(sent[side])), ...exact, unit: "query", plural: "queries" };
  result.regressed.push(REPEATED);
  for (const { unpreloaded } of repeats) {
    if (!unpreloaded) continue;
    const table = unpreloaded.replace(/["`]/g, "");
    result.notes.push(`The baseline preloads \`${table}\`, and the candidate queries it for each record.`);
  }
  return changes(sent, roots, ({ count }) => count);
}

function changes(sent: Sides<Sent[]>, roots: Sides<string>, countOf: (sent: Sent) => number): Statement[] {
  return statementChanges(
    bySide((side) => sent[side].map((it) => ({ ...it, count: countOf(it), cached: it.cached > 0 }))),
    roots,
  );
}
