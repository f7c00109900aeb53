import { LEAST_RANGE } from "../report/history.ts";
import { type Content, code, html, type Markup, short, within } from "../report/html/markup.ts";
import { page } from "../report/html/page.ts";
import { shortCommit } from "../report/links.ts";
import { change, counting } from "../text/units.ts";
import { bySeries, driftText, ESTIMATE, spanOf } from "./tables.ts";
import type { Trend, Trends } from "./trends.ts";

const STYLE = `
.trends { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(22rem, 100%), 1fr)); gap: 1rem; margin: 1rem 0 }
article { padding: .7rem .9rem; border: 1px solid var(--line); border-radius: 6px }
article h3 { font-size: 1rem; margin: 0 }
article p { margin: .2rem 0 }
.chart { display: flex; gap: .5rem; margin: .5rem 0 }
.axis { display: flex; flex-direction: column; justify-content: space-between; white-space: nowrap; line-height: 1;
  font-size: .75rem; color: var(--soft); text-align: right; width: 3rem; flex: none }
svg { flex: 1; min-width: 0; height: 6rem; overflow: visible }
svg path { fill: none; vector-effect: non-scaling-stroke; stroke: var(--blue); stroke-width: 2 }
svg .zero { stroke: var(--soft); stroke-width: 1; stroke-dasharray: 3 3 }
svg rect { fill: var(--amber); opacity: .18 }
.drift { color: var(--amber) }
`;

const PAGE_BYTES = 4_500_000;

/** A smaller step than this is mostly noise. */
const NOTABLE = 1.01;
const STEPS_NAMED = 3;

/** The height of a chart, in its own units. Each push is one unit wide. */
const HEIGHT = 200;

type Commits = Map<string, Trends["commits"][number]>;

/** A page with a chart for each trend. Those with open drift come first. */
export function trendsPage(trends: Trends): string {
  const commits: Commits = new Map(trends.commits.map((it) => [it.commit, it]));
  const isOpen = ({ drifts }: Trend): number => Number(drifts.some(({ open }) => open));
  const all = bySeries(trends);
  const sections = all.map(([series, own]) => {
    const ordered = own.toSorted((one, other) => isOpen(other) - isOpen(one));
    const cards = within(PAGE_BYTES / all.length, "chart", ordered, (trend) => card(trend, commits));
    return html`${series && html`<h2>${short(series)}</h2>`}<div class="trends">${cards}</div>`;
  });
  const about = all.length > 0 ? `${spanOf(trends)}. ${ESTIMATE}` : "Nothing has been recorded.";
  return page("Duel: history", [html`<h1>History</h1><p class="soft">${about}</p>`, sections], STYLE);
}

function card(trend: Trend, commits: Commits): Markup {
  const { name, measure, ratio, pushes, drifts } = trend;
  const largest = pushes.filter(({ step }) => step >= NOTABLE).sort((one, other) => other.step - one.step);
  const steps = largest.slice(0, STEPS_NAMED).map(({ commit, step }): Content => {
    return html`<p class="soft">${change(step)} from ${code(shortCommit(commit))} ${short(commits.get(commit)?.subject ?? "")}</p>`;
  });
  return html`<article>
    <h3>${short(name)}</h3>
    <p>${code(measure)} about ${change(ratio)} over ${counting(pushes.length, "push", "pushes")}</p>
    ${chart(trend)}
    ${drifts.map((drift) => html`<p class="drift">Drift: ${driftText(drift)}</p>`)}
    ${steps}
  </article>`;
}

/** The cost after each push on a logarithmic scale, with a dashed line at the first cost and a band for each drift. */
function chart({ pushes, drifts, ratio }: Trend): Markup {
  const ratios = [1, ...pushes.map((push) => push.ratio)];
  const [least, most] = [Math.min(...ratios), Math.max(...ratios)];
  const slack = Math.max(1, Math.sqrt(LEAST_RANGE / (most / least)));
  const [bottom, top] = [least / slack, most * slack];
  const y = (value: number): number => Math.round((HEIGHT * Math.log(top / value)) / Math.log(top / bottom));
  const x = (commit: string): number => pushes.findIndex((push) => push.commit === commit) + 1;
  const bands = drifts.map(
    ({ since, commit }) =>
      html`<rect x="${x(since)}" width="${Math.max(0, x(commit) - x(since))}" height="${HEIGHT}"/>`,
  );
  return html`<div class="chart">
    <div class="axis"><span>${change(top)}</span><span>${change(bottom)}</span></div>
    <svg viewBox="0 0 ${pushes.length} ${HEIGHT}" preserveAspectRatio="none" role="img" aria-label="A line that ends at ${change(ratio)}">
      ${bands}
      <path class="zero" d="M0 ${y(1)}H${pushes.length}"/>
      <path d="M${ratios.map((value, index) => `${index} ${y(value)}`).join(" ")}"/>
    </svg>
  </div>`;
}
