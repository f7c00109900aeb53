import type { Cause, FlameFrame, FlameGraph } from "../../result/result.ts";
import { sum } from "../../stats/spread.ts";
import { amount, counting, duration, percent, rounded } from "../../text/units.ts";
import { groupBy } from "../groups.ts";
import { placeText } from "../links.ts";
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
  cursor: zoom-in; container-type: inline-size; box-shadow: inset -1px -1px var(--page);
  background: color-mix(in srgb, var(--tint, var(--grew)) var(--c, 0%), var(--frame)) }
.f label.fell { --tint: var(--fell) }
.f label.changed { box-shadow: inset 0 0 0 2px var(--ink) }
.f label:hover { filter: brightness(1.1) }
.f label:has(:focus-visible) { outline: 2px solid var(--blue); outline-offset: -2px }
.f input { position: absolute; opacity: 0; width: 1px; height: 1px; margin: 0 }
.f b { font-weight: 600; padding: 0 8px 0 4px; overflow: hidden;
  mask-image: linear-gradient(to left, transparent, #000 8px) }
.f small { font-size: inherit; font-weight: 400 }
.f code { flex: 1; overflow: hidden; text-overflow: ellipsis; font-size: 11px }
.f i { font-style: normal; font-weight: 600; padding-right: 6px; margin-left: auto }
@container (width < 260px) { .f small, .f code { display: none } }
@container (width < 130px) { .f i { display: none } }
@container (width < 24px) { .f b { display: none } }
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
  <span>no clear change</span>
  <span class="changed">changed line</span>
</p>
<p class="soft">
  Each line of the project is below its caller, and as wide as its cost in the candidate, with all that it calls. Select one to zoom.
</p>`;

export type Kind = "time" | "allocations";

const KINDS: Record<Kind, { title: string; show(value: number): string; unit: string }> = {
  time: { title: "Time", show: duration, unit: "" },
  allocations: { title: "Allocations", show: (count) => amount(rounded(count)), unit: " objects" },
};

/** Browsers stop nesting elements at some depth, and a taller graph would not be read. */
const DEEPEST = 100;
/** A sampled growth is coloured only if it is this many standard errors. */
const ERRORS = 2.5;
/** If the whole hardly grew, a frame gets the full colour for growing by this share of it. */
const LEAST_SCALE = 0.02;

/** A line is pointed out only if it explains this share of the growth. */
const LEAST_EXPLAINED = 0.15;

interface Box {
  frame: FlameFrame;
  callees: Box[];
}

/** @param id Unique in the page. */
export function flameGraph(id: string, kind: Kind, graph: FlameGraph, causes: Cause[]): Markup {
  const { title, show, unit } = KINDS[kind];
  const signed = (growth: number): string => (growth < 0 ? "−" : "+") + show(Math.abs(growth));
  const scale = Math.max(Math.abs(graph.candidate - graph.baseline), LEAST_SCALE * graph.candidate);
  const boxes = boxesOf(graph.frames);
  const blamed = framesToPointOut(boxes, causes, scale);
  const [cause] = blamed;

  const draw = (row: Box[], whole: number): Content =>
    row.toSorted(grownFirst).map(({ frame, callees }) => {
      const growth = clearGrowth(frame);
      const figures = `${show(frame.baseline)} → ${show(frame.candidate)}${unit}`;
      const share = percent(Number((frame.candidate / graph.candidate).toPrecision(2)));
      const hint = `${short(placeOf(frame))}${frame.changed ? " (changed)" : ""}: ${figures}, ${share} of all\n${short(frame.code)}`;
      const classes = [frame.changed && "changed", growth < 0 && "fell"].filter(Boolean).join(" ");
      // Widths are rounded down, so that a row never wraps.
      const width = length(Math.floor((1e4 * frame.candidate) / whole) / 1e4);
      return html`<div class="f${frame === cause && " cause"}" style="--w:${width}">
        <label class="${classes}" style="--c:${length(Math.sqrt(Math.abs(growth) / scale))}" title="${hint}">
          <input type="radio" name="f"${frame === cause && html` id="${id}"`}>
          <b>${labelOf(frame)}</b><code>${short(frame.code)}</code>${growth !== 0 && html`<i>${signed(growth)}</i>`}
        </label>
        ${draw(callees, frame.candidate)}
      </div>`;
    });

  const total = `${show(graph.baseline)} → ${show(graph.candidate)}${unit}`;
  return html`<figure class="flame">
    <figcaption><b>${title}</b> ${total}</figcaption>
    <form>
      <div class="f" style="--w:100%">
        <label><input type="radio" name="f" checked><b>Everything</b></label>
        ${draw(boxes, graph.candidate)}
      </div>
    </form>
    ${
      cause &&
      html`<label class="callout" for="${id}">
        <b>${signed(growthOf(blamed))}${unit}</b> at ${short(placeOf(cause))}${cause.changed && " (changed)"}
        ${blamed.length > 1 && `, on ${counting(blamed.length, "stack")}`}<code>${short(cause.code)}</code>
      </label>`
    }
  </figure>`;
}

/** `Cart#total:12`, or `carts/show.erb:3` outside methods. A narrow frame shows only `total`, or `show.erb`. */
function labelOf({ method, path, line }: FlameFrame): Markup {
  const name = short(method?.split("::").at(-1) ?? path.split("/").slice(-2).join("/"));
  const owner = (method === null ? /^.*\// : /^.*[#.](?=.)/).exec(name)?.[0] ?? "";
  return html`${owner && html`<small>${owner}</small>`}${name.slice(owner.length)}<small>:${line}</small>`;
}

function placeOf({ path, line }: FlameFrame): string {
  return placeText({ file: path, line });
}

function growthOf(frames: FlameFrame[]): number {
  return sum(frames.map(({ baseline, candidate }) => candidate - baseline));
}

function clearGrowth({ baseline, candidate, error }: FlameFrame): number {
  return Math.abs(candidate - baseline) > ERRORS * error ? candidate - baseline : 0;
}

/** What grew is at the left, so that the way to the cause runs straight down. */
function grownFirst({ frame: one }: Box, { frame: other }: Box): number {
  return Math.max(0, clearGrowth(other)) - Math.max(0, clearGrowth(one)) || other.candidate - one.candidate;
}

/**
 * The frames of one line, the most grown first. It is the likeliest cause that grew in this graph, or else the changed
 * line that grew most.
 * @param scale The growth that there is to explain.
 */
function framesToPointOut(boxes: Box[], causes: Cause[], scale: number): FlameFrame[] {
  // A recursive call's cost is already in that of the outer one.
  const outermost = (row: Box[], around: string[]): FlameFrame[] =>
    row.flatMap(({ frame, callees }) => [
      ...(around.includes(placeOf(frame)) ? [] : [frame]),
      ...outermost(callees, [...around, placeOf(frame)]),
    ]);
  const frames = outermost(boxes, []).sort((one, other) => clearGrowth(other) - clearGrowth(one));
  const lines = groupBy(frames, placeOf)
    .filter((line) => clearGrowth(line[0]) > 0 && growthOf(line) >= LEAST_EXPLAINED * scale)
    .sort((one, other) => growthOf(other) - growthOf(one));
  const [blamed] = causes.flatMap((cause) => lines.filter(([first]) => placeOf(first) === placeText(cause)));
  return blamed ?? lines.find(([first]) => first.changed) ?? [];
}

function boxesOf(frames: FlameFrame[]): Box[] {
  const rows: Box[][] = [[]];
  for (const frame of frames.filter(({ depth }) => depth < DEEPEST)) {
    const box: Box = { frame, callees: [] };
    rows[frame.depth]?.push(box);
    rows[frame.depth + 1] = box.callees;
  }
  return rows[0] ?? [];
}
