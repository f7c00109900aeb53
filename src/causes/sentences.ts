import type { Cause } from "../result/result.ts";
import { sum } from "../stats/spread.ts";
import { amount, bytes, counting, duration, listed } from "../text/units.ts";
import type { Account, Named } from "./account.ts";
import { editedDefinition, type ScopedLine, type SourceChange } from "./change.ts";
import type { RankedSuspect } from "./ranking.ts";

const MOST_NAMED = 2;

/** Puts a finding into words for a reviewer. `whole` holds the costs of the whole benchmark. */
export function causeOf(finding: RankedSuspect, whole: Account, change: SourceChange, when = "per iteration"): Cause {
  const { scope } = finding.suspect;
  const definition = scope.state === "same" ? editedDefinition(change, scope) : undefined;
  const place = definition?.place ?? scope.registeredAt ?? finding.place;
  const method = change.nameOf(scope);
  const subject = definition ? `Code that uses \`${definition.name}\` ` : method ? `\`${method}\` ` : "";
  const first = `${subject}${listed(claims(finding, whole))} ${when}${elsewhere(finding, place)}.`;
  const sentences = [
    first.charAt(0).toUpperCase() + first.slice(1),
    calls(finding),
    place.change === "after removal" && "The change removed code here.",
  ];
  const text = sentences.filter(Boolean).join(" ");
  return { file: place.scope.file, line: place.number, text, changed: place.change !== null };
}

function claims(finding: RankedSuspect, whole: Account): string[] {
  const { growth } = finding;
  const found = [
    growth.time > 0 && `takes about ${roughDuration(growth.time)} more`,
    growth.objects > 0 && `allocates ${counting(rough(growth.objects), "more object")}${classes(finding, whole)}`,
    growth.bytes > 0 && `takes ${bytes(rough(growth.bytes))} more memory`,
  ].filter((claim) => claim !== false);
  return found.length > 0
    ? found
    : [`runs ${counting(rough(growth.steps), "more line or call", "more lines and calls")}`];
}

/**
 * A census of the heap has no call stacks, and misses Ruby's hidden objects. So classes are named only if their growth,
 * in the method or overall, is close to the method's. Their numbers are given only if they add up to it.
 */
function classes({ suspect, growth }: RankedSuspect, whole: Account): string {
  const gap = (account: Account): number => Math.abs(account.growth("instances") / growth.objects - 1);
  const nearer = gap(whole) < gap(suspect.all) ? whole : suspect.all;
  const shown = gap(nearer) < 0.5 ? nearer.grown("instances").slice(0, MOST_NAMED + 1) : [];
  const total = sum(shown.map((each) => rough(each.growth)));
  if (total <= growth.objects / 2) return "";
  if (amount(total) === amount(rough(growth.objects))) {
    return ` (${shown.map((each) => `${amount(rough(each.growth))} \`${each.name}\``).join(", ")})`;
  }
  const chief = shown.filter((each) => each.growth >= total / 5);
  return ` (mostly ${chief.map((each) => `\`${each.name}\``).join(" and ")})`;
}

/** Ruby takes a sample as a method returns, so an `end` line collects time that is not its own. It is never named. */
function elsewhere({ origin }: RankedSuspect, place: ScopedLine): string {
  if (!origin || origin === place || origin.text === "end") return "";
  const { file } = origin.scope;
  return `, mostly at ${file === place.scope.file ? `line ${origin.number}` : `\`${file}:${origin.number}\``}`;
}

/** The calls of the line that is shown or, if it makes no more than before, of its method. */
function calls({ suspect, place }: RankedSuspect): string | false {
  const ofMethod = suspect.own.grown("calls").flatMap(asWritten);
  const ofLine = new Set(
    suspect.origins
      .get(place)
      ?.grown("calls")
      .flatMap(asWritten)
      .map(({ name }) => name),
  );
  const both = ofMethod.filter(({ name }) => ofLine.has(name));
  const grown = both.length > 0 ? both : ofMethod;
  // `Array.new` and `Array#initialize` are written alike.
  const distinct = grown.filter(({ name }, index) => grown.findIndex((other) => other.name === name) === index);
  const shown = distinct.filter(({ growth }) => growth >= (grown[0]?.growth ?? 0) / 10).slice(0, MOST_NAMED);
  const named = shown.map(({ name, baseline, candidate }) => {
    return `\`${name}\` ${counting(rough(candidate), "time")} (was ${amount(rough(baseline))})`;
  });
  return named.length > 0 && `Calls ${named.join(" and ")}.`;
}

/** A sampled profile is accurate to two digits at best. */
function roughDuration(nanoseconds: number): string {
  return duration(Number(nanoseconds.toPrecision(2))).replace(/\.0 |(\.\d)0 /, "$1 ");
}

/** An average of a few iterations has no meaningful fraction, unless it is small. */
function rough(count: number): number {
  return count >= 3 ? Math.round(count) : count;
}

/** `Set.new` runs as `Class#new` and `Set#initialize`, of which only the second says what was made. */
function asWritten(call: Named): Named[] {
  if (call.name === "Class#new" || call.name === "BasicObject#initialize") return [];
  return [{ ...call, name: call.name.replace(/#initialize$/, ".new") }];
}
