import { allowedGrowth, FOLLOW_CPU } from "../../result/growth.ts";
import type { BenchmarkResult, Cause, Result } from "../../result/result.ts";
import { detailsOf } from "../details.ts";
import { changedReadings, type Finding, grew } from "../findings.ts";
import { failureOf, type Group, namesOf } from "../groups.ts";
import { placeText } from "../links.ts";
import { nameList } from "../names.ts";
import type { Reading } from "../readings.ts";
import { reproduction } from "../reproduce.ts";
import { groupTitle, MEANINGS, remarksOn } from "../sentences.ts";
import { anchorInDiff, excerptOf } from "./diff.ts";
import { FLAME_KEY, flameGraph, type Kind } from "./flame.ts";
import { pastLine } from "./history.ts";
import { block, type Content, code, folded, html, type Markup, paragraph, prose, short, within } from "./markup.ts";
import { type Rounds, roundsPlot } from "./plots.ts";
import { readingRow } from "./rows.ts";

export const FINDING_STYLE = `
section { margin: 1.5rem 0; padding: .8rem clamp(.5rem, 2vw, 1.2rem); border: 1px solid var(--line);
  border-top: 3px solid var(--mark, var(--soft)); border-radius: 6px }
section > details { border-top: 1px solid var(--line) }
.tag { text-transform: capitalize }
`;

/** The room for the other benchmarks that have one cause with the first. */
const GROUP_BYTES = 500_000;

const MEMORY = ["allocations", "allocated_bytes", "peak_memory"];

/** All about one finding. Its first benchmark is shown, and any others are folded. */
export function findingSection(group: Group, result: Result, anchorOf: (finding: Finding) => string): Markup {
  const [first, ...others] = group;
  const { benchmark, outcome } = first;
  const failure = failureOf(benchmark);
  const member = (finding: Finding): Markup => {
    const changes = changedReadings(finding).map(({ measure, change }) => `${measure} ${change}`);
    const summary = html`${short(finding.benchmark.name)} <span class="soft">${short(changes.join(", "))}</span>`;
    return folded(summary, html`<div id="${anchorOf(finding)}">${evidence(finding, result, anchorOf(finding))}</div>`);
  };
  const body =
    failure === null
      ? [
          evidence(first, result, anchorOf(first)),
          others.length > 0 && html`<h4>${groupTitle(group)}. The others:</h4>`,
          within(GROUP_BYTES, "benchmark", others, member),
          folded("To reproduce it", block(reproduction(result, namesOf(group)))),
        ]
      : [
          others.length > 0 && html`<p>${groupTitle(group)}: ${nameList(namesOf(group), short)}</p>`,
          paragraph(MEANINGS[outcome] ?? ""),
          block(failure),
        ];
  return html`<section class="${outcome}" id="${anchorOf(first)}">
    <h3><span class="tag">${outcome}:</span> ${short(benchmark.name)}</h3>${body}
  </section>`;
}

function evidence(finding: Finding, result: Result, id: string): Content {
  const { benchmark } = finding;
  const { causes, flame_graphs: graphs = {} } = benchmark;
  const readings = changedReadings(finding);
  const ofMemory = MEMORY.some(
    (measure) => benchmark.regressed.includes(measure) || (!grew(benchmark, "cpu") && grew(benchmark, measure)),
  );
  const kinds: Kind[] = ofMemory ? ["allocations", "time"] : ["time", "allocations"];
  const drawn = kinds.flatMap((kind) => (graphs[kind] ? flameGraph(`${id}-${kind}`, kind, graphs[kind], causes) : []));
  return [
    readings.map(readingRow),
    causes.map((cause, index) => [causeLine(cause, result), index === 0 && excerptOf(result, cause)]),
    drawn.length > 0 && FLAME_KEY,
    drawn,
    detailsOf(benchmark, (measure) => grew(benchmark, measure)).map(block),
    readings.map((reading) => {
      const rounds = roundsOf(benchmark, reading);
      return rounds && roundsPlot(reading, rounds);
    }),
    !benchmark.drift && pastLine(benchmark),
    paragraph([...new Set([...remarksOn(finding), ...benchmark.notes])].join(" ")),
  ];
}

/** A timing that is only noticed along with `cpu` is left out, as its rounds would look the same. */
function roundsOf(benchmark: BenchmarkResult, { measure, state, timed, ratio }: Reading): Rounds | undefined {
  if (timed) return state === "noticed" && FOLLOW_CPU.includes(measure) && grew(benchmark, "cpu") ? undefined : timed;
  const count = benchmark.counted[measure];
  if (!count?.ratios) return undefined;
  const limit = count.fails ? 1 + allowedGrowth(count) / count.baseline : null;
  return { ratios: count.ratios, median: ratio, interval: null, notice: null, limit };
}

function causeLine(cause: Cause, result: Result): Markup {
  const anchor = anchorInDiff(result, cause.file, cause.line);
  const place = code(placeText(cause));
  return html`<p>
    <b>Likely cause:</b> ${anchor ? html`<a href="#${anchor}">${place}</a>` : place}${cause.changed && " (changed)"}
    ${": "}${prose(cause.text)}
  </p>`;
}
