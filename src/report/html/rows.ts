import type { Across } from "../../result/result.ts";
import { change, counting } from "../../text/units.ts";
import { briefCounts, type Finding, listedTimings, type Outcome } from "../findings.ts";
import { gistOf } from "../groups.ts";
import { intervalText, limitText, type Reading, valuesText } from "../readings.ts";
import { type Content, html, type Markup, short } from "./markup.ts";
import { gaugePlot } from "./plots.ts";

// The figures of benchmarks, as rows that break in two on a narrow screen.

export const ROW_STYLE = `
.regressed, .error { --mark: var(--red) }
.noticed { --mark: var(--blue) }
.improved { --mark: var(--green) }
.accepted, .broken, .drifted, .unsettled { --mark: var(--amber) }
.row { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 3.6fr); gap: 0 1rem; padding: .35rem 0;
  border-top: 1px solid var(--line); content-visibility: auto; contain-intrinsic-size: auto 3.5rem }
.m { display: grid; grid-template-columns: 1.5fr 1.3fr minmax(13rem, 1.5fr) 1.7fr; gap: 0 .8rem; align-items: center; --mark: var(--ink) }
.m > :last-child { display: flex; align-items: center; gap: .6em; min-width: 0 }
.m svg { min-width: 0 }
.m svg + small { flex: 0 0 6em }
.m.regressed { --mark: var(--red) } .m.noticed { --mark: var(--blue) }
.m.improved { --mark: var(--green) } .m.unsettled { --mark: var(--amber) }
.m b, .m svg, .row em, .rounds, .tag { color: var(--mark) }
.row em { font-size: .8rem; font-style: normal; font-weight: 600 }
.m small, .row p { color: var(--soft); font-size: .8rem; margin: 0 }
@media (max-width: 1000px) { .row { grid-template-columns: minmax(0, 1fr) } }
@media (max-width: 760px) {
  .m { display: flex; flex-wrap: wrap; gap: 0 .6rem; margin: .3rem 0; font-size: .9rem }
  .m > :has(svg) { width: 100% }
}
`;

export const GAUGE_KEY =
  "The dot is the change and the bar its interval. The grey line is no change, the dotted one is where a change is noticed, and the red one is the limit.";

export function readingRow({ measure, state, values, change, limit, noisy, timed }: Reading): Markup {
  return html`<div class="m ${state}">
    ${measureName(measure)}<span>${short(valuesText({ values }))}</span>
    <span><b>${change}</b>${noisy && " ⚠"} <small>${timed && intervalText(timed)}</small></span>
    <span>${timed && gaugePlot(timed)}${limit && html`<small>limit ${limit}</small>`}</span>
  </div>`;
}

/**
 * A benchmark's timings and the counts that changed, with its other counts in a line below.
 * @param isBrief Leaves out all but the main timing and the first measure that grew.
 */
export function benchmarkRow(finding: Finding, anchor: string | undefined, isBrief: boolean): Markup {
  const { benchmark, outcome, readings } = finding;
  const counts = briefCounts(finding);
  const steady = isBrief ? [] : counts.filter(({ state }) => state === "same");
  const all = [...listedTimings(finding), ...counts.filter(({ state }) => state !== "same")];
  const grown = all.find(({ state }) => state === "regressed") ?? all.find(({ state }) => state === "noticed");
  const shown = isBrief ? all.filter((reading, index) => index === 0 || reading === grown) : all;
  const rest = readings.length > 0 ? steady.map((it) => `${it.measure} ${valuesText(it)}`) : [gistOf(benchmark)];
  const name = short(benchmark.name);
  return row(outcome, anchor ? html`<a href="#${anchor}">${name}</a>` : name, [
    shown.map(readingRow),
    rest.length > 0 && html`<p>${short(rest.join(" · "))}</p>`,
  ]);
}

export function acrossRow(measure: string, across: Across): Markup {
  const isSlower = across.verdict === "slower";
  const state = isSlower ? "regressed" : across.noticed ? "noticed" : "same";
  return row(
    isSlower && across.accepted ? "accepted" : state,
    html`<b>Across the board</b>`,
    html`<div class="m ${state}">
      ${measureName(measure)}<span>${counting(across.benchmarks, "benchmark")}</span>
      <span><b>${change(across.median)}</b> <small>${intervalText(across)}</small></span>
      <span>${gaugePlot(across)}<small>limit ${limitText(across)}</small></span>
    </div>`,
  );
}

/** A long name may break after an underscore. */
function measureName(measure: string): Markup {
  const words = short(measure).split(/(?<=_)/);
  return html`<code>${words.map((word, index) => [index > 0 && html`<wbr>`, word])}</code>`;
}

function row(outcome: Outcome, name: Content, figures: Content): Markup {
  return html`<div class="row ${outcome}">
    <div>${name}${outcome !== "same" && html` <em>${outcome}</em>`}</div><div>${figures}</div>
  </div>`;
}
