import type { BenchmarkResult, Result } from "../../result/result.ts";
import { bars, DRIFT_MEANING, driftedIn, driftLines, driftReproduction, pastChange } from "../history.ts";
import { block, type Content, code, folded, html, paragraph, short, within } from "./markup.ts";

const DRIFT_BYTES = 100_000;

/** A small chart of the benchmark's earlier pushes, if the result has them. */
export function pastLine({ past }: BenchmarkResult): Content {
  if (!past) return undefined;
  return html`<p><b>History</b> of ${code(past.measure)}: ${code(bars(past.ratios))} ${pastChange(past.ratios)}</p>`;
}

export function driftSections(result: Result): Content {
  const drifted = driftedIn(result);
  const sections = within(DRIFT_BYTES, "drift", drifted, (benchmark) => {
    const { name, drift } = benchmark;
    return html`<section class="drifted">
      <h3><span class="tag">drifted:</span> ${short(name)}</h3>
      ${block(driftLines(drift).join("\n"))}${pastLine(benchmark)}
      ${folded("To reproduce it", block(driftReproduction(result, benchmark)))}
    </section>`;
  });
  return drifted.length > 0 && [sections, paragraph(DRIFT_MEANING)];
}
