import type { Across } from "../../result/result.ts";
import { change, counting } from "../../text/units.ts";
import { shareOfGauge } from "../gauge.ts";
import { intervalText, type Reading } from "../readings.ts";
import { type Content, code, folded, html, length, type Markup } from "./markup.ts";

// Pictures of a timing against its limits. They take the colour of the text around them.

const [ZERO, LIMIT] = [1, 2].map((ratio) => length(shareOfGauge(ratio, 2)));

export const PLOT_STYLE = `
svg { display: block; width: 100%; overflow: visible; fill: currentColor }
.gauge { height: 20px; background:
  linear-gradient(var(--soft) 0 0) ${ZERO} / 1px 100% no-repeat,
  linear-gradient(var(--red) 0 0) ${LIMIT} / 1px 100% no-repeat,
  linear-gradient(90deg, var(--panel) ${LIMIT}, color-mix(in srgb, var(--red) 10%, var(--page)) 0) }
.gauge line { stroke: currentColor; stroke-width: 3 }
svg .notice { stroke: var(--blue); stroke-width: 1; stroke-dasharray: 2 2 }
.rounds svg { height: 70px; width: calc(100% - 7.5em); margin: 1em 0 .8em 7.5em; font-size: 12px }
.rounds figcaption { color: var(--ink) }
.rounds rect { opacity: .15 }
.rounds text { fill: var(--soft); text-anchor: end; dominant-baseline: middle }
.rounds .zero { stroke: var(--soft) }
.rounds .limit { stroke: var(--red) }
`;

/** Labels that are nearer than this share of the height would overlap. */
const LABEL_HEIGHT = 0.19;
const MOST_DOTS = 1000;

/** A change and its interval, on the scale of the other reports' gauges. */
export function gaugePlot(timing: Pick<Across, "median" | "interval" | "limit" | "notice">): Markup {
  const { median, interval, limit, notice } = timing;
  const at = (ratio: number): string => length(shareOfGauge(ratio, limit));
  return html`<svg class="gauge" aria-hidden="true">
    ${notice !== null && notice < limit && html`<line class="notice" x1="${at(notice)}" x2="${at(notice)}" y2="20"/>`}
    ${interval && html`<line x1="${at(interval[0])}" x2="${at(interval[1])}" y1="10" y2="10"/>`}
    <circle cx="${at(median)}" cy="10" r="4"/>
  </svg>`;
}

/** A measure's rounds, with its limits as ratios. */
export interface Rounds extends Pick<Across, "median" | "interval" | "notice"> {
  ratios?: number[];
  limit: number | null;
}

/** Each round's ratio in the order played, over the interval and the limits. */
export function roundsPlot({ measure, state }: Reading, rounds: Rounds): Content {
  const { interval, limit, notice } = rounds;
  const ratios = (rounds.ratios ?? []).filter((ratio) => ratio > 0).slice(0, MOST_DOTS);
  if (ratios.length === 0) return undefined;
  const title = html`<b>${counting(ratios.length, "round")}</b> of ${code(measure)}`;
  const [result, another] = new Set(ratios.map(change));
  if (!another) return html`<p>${title} all gave ${result}.</p>`;
  const [low, high] = [Math.min(1, ...ratios), Math.max(limit ?? 1, ...ratios)];
  const share = (ratio: number): number => Math.log(high / ratio) / Math.log(high / low);
  const y = (ratio: number): string => length(share(ratio));
  const rule = (name: string, ratio: number): Markup =>
    html`<line class="${name}" x2="100%" y1="${y(ratio)}" y2="${y(ratio)}"/>`;
  const labels = [
    ...(limit === null ? [] : [{ ratio: limit, text: `limit ${change(limit)}` }]),
    ...[1, high, low, rounds.median].map((ratio) => ({ ratio, text: ratio === 1 ? "no change" : change(ratio) })),
  ].filter(({ ratio }, index, all) =>
    all.slice(0, index).every((earlier) => Math.abs(share(earlier.ratio) - share(ratio)) > LABEL_HEIGHT),
  );
  const dots = ratios.map((ratio, round) => {
    const x = length((round + 0.5) / ratios.length);
    return html`<circle cx="${x}" cy="${y(ratio)}" r="3.5"><title>${change(ratio)}</title></circle>`;
  });
  return html`<figure class="rounds ${state}">
    <figcaption>
      ${title}${interval && html`<span class="soft"> · the band is the interval, ${intervalText(rounds)}</span>`}
    </figcaption>
    <svg>
      ${interval && html`<rect width="100%" y="${y(interval[1])}" height="${length(share(interval[0]) - share(interval[1]))}"/>`}
      ${rule("zero", 1)}${notice !== null && rule("notice", notice)}${limit !== null && rule("limit", limit)}
      ${labels.map(({ ratio, text }) => html`<text x="-8" y="${y(ratio)}">${text}</text>`)}${dots}
    </svg>
    <div class="soft">${folded("Each round", ratios.map(change).join(", "))}</div>
  </figure>`;
}
