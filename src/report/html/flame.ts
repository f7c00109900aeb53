import { posix } from "node:path";
import type { Cause, FlameFrame, FlameGraph } from "../../result/result.ts";
import type { Sides } from "../../sides.ts";
import { sum } from "../../stats/spread.ts";
import { amount, bytes, counting, duration, percent, rounded } from "../../text/units.ts";
import { type Box, boxesOf, boxesToPointOut, placeOf } from "./boxes.ts";
import { type Content, html, length, type Markup, short } from "./markup.ts";

// A flame graph is nested boxes. Each has a radio button, and CSS widens the one that is chosen, so zooming needs no
// script.

export const FLAME_STYLE = `
:root { --frame: #e6e9ed; --grew: #ff6a52; --fell: #7db4ff }
@media (prefers-color-scheme: dark) { :root { --frame: #2b323c; --grew: #c92f1e; --fell: #1d5db5 } }
.flame { margin: 1.2rem 0 }
.flame form { overflow: hidden; font-size: 12px }
.f { display: flex; flex-wrap: wrap; align-content: start; width: var(--w); min-width: 0; position: relative }
.f label { display: flex; width: 100%; height: 22px; line-height: 21px; overflow: hidden; white-space: nowrap;
  position: relative; cursor: zoom-in; container-type: inline-size; box-shadow: inset -1px -1px var(--page);
  background: color-mix(in srgb, var(--tint, var(--grew)) var(--c, 0%), var(--frame)) }
.f label.fell { --tint: var(--fell) }
.f label.changed::before { content: ""; position: absolute; inset: 0 1px 1px 0; border: 1.5px solid var(--ink) }
.f label:hover { filter: brightness(1.1) }
.f label:has(:focus-visible) { outline: 2px solid var(--blue); outline-offset: -2px }
.f input { position: absolute; opacity: 0; width: 1px; height: 1px; margin: 0 }
.f b { font-weight: 600; padding: 0 8px 0 4px; overflow: hidden;
  mask-image: linear-gradient(to left, transparent, #000 8px) }
.f small, .f span { font-size: inherit; font-weight: 400 }
.f code { flex: 1; overflow: hidden; text-overflow: ellipsis; font-size: 11px }
.f i { font-style: normal; font-weight: 600; padding-right: 6px; margin-left: auto }
@container (width < 260px) { .f small, .f code { display: none } }
@container (width < 170px) { .f i { display: none } }
@container (width < 80px) { .f span { display: none } }
@container (width < 24px) { .f b { display: none } }
@container (width < 10px) { .f label.changed::before { border-width: 0 0 1.5px } }
.f:has(:checked) { width: 100% }
.f:has(> .f :checked) > .f:not(:has(:checked)) { display: none }
.f:has(> .f :checked) > label { cursor: zoom-out; opacity: .65 }
.f .f > label:has(:checked) { flex-wrap: wrap; row-gap: 0; height: auto; cursor: auto }
.f .f > label:has(:checked)::after { content: attr(title); width: 100%; padding: 0 5px 3px; white-space: pre-wrap }
.f.cause::before { content: ""; position: absolute; z-index: 1; top: 0; left: 0; height: 3000px;
  border-left: 2px solid var(--ink); pointer-events: none }
.flame form:has(.cause) { padding-bottom: 10px }
.callout { display: block; padding: .4rem .7rem; border: 2px solid var(--ink); border-radius: 0 6px 6px;
  background: color-mix(in srgb, var(--grew) 16%, var(--page)); font-size: .9rem; cursor: zoom-in }
.callout code { display: block }
.key { display: flex; flex-wrap: wrap; gap: 0 1.2em; margin: .3rem 0 }
.key span::before { content: ""; display: inline-block; width: 1.3em; height: .85em; margin-right: .4em;
  vertical-align: -.1em; background: var(--swatch, var(--frame)) }
.key .changed::before { box-shadow: inset 0 0 0 2px var(--ink) }
`;

export const FLAME_KEY = html`<p class="key soft">
  <span style="--swatch:var(--grew)">grew</span>
  <span style="--swatch:var(--fell)">shrank</span>
  <span>same, or moved</span>
  <span class="changed">changed line</span>
</p>
<p class="soft">A box is a line of code, below its caller and as wide as its cost in the candidate. Select one to zoom.</p>`;

export type Kind = "time" | "allocations";

const TITLES: Record<Kind, string> = { time: "Time", allocations: "Allocations" };

const UNITS: Record<FlameGraph["unit"], { show(value: number): string; noun: string }> = {
  ns: { show: duration, noun: "" },
  objects: { show: (count) => amount(rounded(count)), noun: " objects" },
  bytes: { show: (count) => bytes(rounded(count)), noun: "" },
};

/** A box has moved if less than this share of its growth shows in its callers. */
const MOVED = 0.25;
/** Below this share, the note under the graph says that its figure is not all new. */
const PARTLY_MOVED = 0.5;

/** @param id Unique in the page. */
export function flameGraph(id: string, kind: Kind, graph: FlameGraph, causes: Cause[]): Markup {
  const { show, noun } = UNITS[graph.unit];
  const signed = (growth: number): string => (growth < 0 ? "−" : "+") + show(Math.abs(growth));
  const fromTo = ({ baseline, candidate }: Sides<number>): string => `${show(baseline)} → ${show(candidate)}${noun}`;
  const boxes = boxesOf(graph);
  const blamed = boxesToPointOut(boxes, causes);
  const cause = blamed[0]?.frame;
  const grown = sum(blamed.map(({ growth }) => growth));
  const hasPartlyMoved = sum(blamed.map(({ net }) => net)) < PARTLY_MOVED * grown;

  const draw = (row: Box[], whole: number): Content =>
    row.map(({ frame, callees, growth, net, share }) => {
      const hasMoved = growth > 0 && net < MOVED * growth;
      const facts = [
        `${placeAndChange(frame)}: ${fromTo(frame)}`,
        `${percent(Number((frame.candidate / graph.candidate).toPrecision(2)))} of all`,
        ...(hasMoved ? ["mostly moved here from other lines"] : []),
      ];
      const classes = [frame.changed && "changed", growth < 0 && "fell"].filter(Boolean).join(" ");
      // Widths are rounded down, so that a row never wraps.
      const width = length(Math.floor((1e4 * frame.candidate) / whole) / 1e4);
      const hint = `${facts.join(", ")}\n${short(frame.code)}`;
      return html`<div class="f${frame === cause && " cause"}" style="--w:${width}">
        <label class="${classes}" style="--c:${length(Math.sqrt(Math.abs(share)))}" title="${hint}">
          <input type="radio" name="f"${frame === cause && html` id="${id}"`}>
          <b>${labelOf(frame)}</b><code>${short(frame.code)}</code>
          ${growth !== 0 && !hasMoved && html`<i>${signed(growth)}</i>`}
        </label>
        ${draw(callees, frame.candidate)}
      </div>`;
    });

  return html`<figure class="flame">
    <figcaption><b>${TITLES[kind]}</b> ${graph.empty_cache && "with an empty cache: "}${fromTo(graph)}</figcaption>
    <form>
      <div class="f" style="--w:100%">
        <label><input type="radio" name="f" checked><b>Everything</b></label>
        ${draw(boxes, graph.candidate)}
      </div>
    </form>
    ${
      cause &&
      html`<label class="callout" for="${id}">
        <b>${signed(grown)}${noun}</b> at ${placeAndChange(cause)}
        ${cause.method && `, in ${short(cause.method)}`}
        ${blamed.length > 1 && `, on ${counting(blamed.length, "stack")}`}
        ${hasPartlyMoved && ". Much of that only moved here"}<code>${short(cause.code)}</code>
      </label>`
    }
  </figure>`;
}

function placeAndChange(frame: FlameFrame): string {
  return short(placeOf(frame)) + (frame.changed ? " (changed)" : "");
}

/** `Cart#total:12`, or `carts/show.erb:3` outside methods. A narrow frame shows only `total`, or `show:3`. */
function labelOf({ method, path, line }: FlameFrame): Markup {
  if (method === null) {
    const { dir, base } = posix.parse(short(path));
    const [, name, extension] = /^(.[^.]*)(.*)/.exec(base) ?? [];
    return html`<small>${dir && `${posix.basename(dir)}/`}</small>${name}<small>${extension}</small>:${line}`;
  }
  const name = short(method.split("::").at(-1) ?? "");
  const owner = /^.*[#.](?=.)/.exec(name)?.[0] ?? "";
  return html`${owner && html`<small>${owner}</small>`}${name.slice(owner.length)}<span>:${line}</span>`;
}
