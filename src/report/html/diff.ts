import type { Cause, FileDiff, Result } from "../../result/result.ts";
import { counting } from "../../text/units.ts";
import { nameList } from "../names.ts";
import { rangeTexts } from "../reach.ts";
import { type Content, code, html, type Markup, short, within } from "./markup.ts";

export const DIFF_STYLE = `
.diff { margin: .8rem 0; border: 1px solid var(--line); border-radius: 6px; overflow: hidden }
.diff summary { padding: .4rem .7rem; background: var(--panel) }
.diff table { width: 100%; border-collapse: collapse; font: 12px/1.6 var(--mono) }
.diff summary + table tbody { border-top: 1px solid var(--line) }
.diff th { width: 4em; padding: 0 .7em; color: var(--soft); font-weight: 400; text-align: right; vertical-align: top;
  white-space: nowrap }
.diff td { white-space: pre-wrap; tab-size: 4 }
.diff .added { background: color-mix(in srgb, var(--green) 14%, var(--page)) }
.diff .removed { background: color-mix(in srgb, var(--red) 12%, var(--page)) }
.diff .missed { background: color-mix(in srgb, var(--amber) 22%, var(--page)); --mark: var(--amber) }
.diff .cause { --mark: var(--red) }
.diff .cause th, .diff .missed th { box-shadow: inset 4px 0 var(--mark) }
.diff tr:target { outline: 2px solid var(--ink); outline-offset: -2px; scroll-margin: 30vh }
.diff em { float: right; padding: 0 .7em; color: var(--mark, var(--soft)); font: 600 12px/1.6 system-ui, sans-serif }
`;

const MOST_BYTES = 700_000;
/** The lines that an excerpt has on each side of a cause. */
const EXCERPT_REACH = 2;
const SIGNS: Record<string, string> = { "+": "added", "-": "removed" };

type Hunk = NonNullable<FileDiff["hunks"]>[number];

interface Row {
  text: string;
  number?: number;
}

/** The id of a line of the candidate, if the diff has it. Only likely causes are given theirs. */
export function anchorInDiff({ diff = [] }: Result, file: string, line: number): string | undefined {
  const index = diff.findIndex(({ path }) => path === file);
  const isShown = diff[index]?.hunks?.some((hunk) => numbered(hunk).some(({ number }) => number === line));
  return isShown ? `d${index}-${line}` : undefined;
}

/** The diff, with what the benchmarks ran of it. For a result that has none, it lists the lines that they did not run. */
export function diffSection(result: Result, preface: Content): Content {
  const { diff = [], reach } = result;
  const quoted = diff.filter(({ hunks }) => hunks);
  const named = diff.filter(({ hunks }) => !hunks).map(({ path }) => path);
  const missed = (reach?.missed ?? []).filter(({ file }) => !quoted.some(({ path }) => path === file));
  if (diff.length + missed.length === 0) return undefined;
  const ranges = rangeTexts(result, missed, short);
  return html`<h2 id="change">The change</h2>${preface}
    ${within(MOST_BYTES, "file", quoted, (file) => fileDiff(file, result))}
    ${named.length > 0 && html`<p class="soft">Changed, and not shown: ${nameList(named, short)}.</p>`}
    ${ranges.length > 0 && html`<p>Not seen to run: ${nameList(ranges, short)}.</p>`}`;
}

function fileDiff({ path, hunks }: FileDiff, result: Result): Markup {
  const seen = result.changed_files?.find(({ file }) => file === path);
  const [ran, missed] = [new Set(seen?.ran), new Set(seen?.missed)];
  const blamed = new Set(
    result.benchmarks.flatMap(({ causes }) => causes.flatMap((it) => (it.file === path ? it.line : []))),
  );
  const marked = ({ text, number }: Row): Markup => {
    const line = number ?? -1;
    const [mark, note] = blamed.has(line)
      ? ["cause", "likely cause"]
      : missed.has(line)
        ? ["missed", "not run"]
        : ["", ran.has(line) && "ran"];
    const id = blamed.has(line) && html` id="${anchorInDiff(result, path, line)}"`;
    return row({ text, number }, mark, note, id);
  };
  return html`<details class="diff" open>
    <summary>${code(path)} <span class="soft">${missed.size > 0 && `${counting(missed.size, "line")} not run`}</span></summary>
    <table>${hunks?.map((hunk) => html`<tbody>${numbered(hunk).map(marked)}</tbody>`)}</table>
  </details>`;
}

/** The few changed lines around a likely cause. There are none if the diff does not have its line. */
export function excerptOf({ diff = [] }: Result, { file, line }: Cause): Content {
  const hunks = diff.find(({ path }) => path === file)?.hunks ?? [];
  const rows = hunks.map(numbered).find((each) => each.some(({ number }) => number === line)) ?? [];
  const at = rows.findIndex(({ number }) => number === line);
  const near = rows.slice(Math.max(0, at - EXCERPT_REACH), at + EXCERPT_REACH + 1);
  const shown = near.map((it) => row(it, it.number === line ? "cause" : ""));
  return near.some(({ text }) => SIGNS[text.charAt(0)]) && html`<div class="diff"><table>${shown}</table></div>`;
}

function row({ text, number }: Row, mark: string, note?: Content, id?: Content): Markup {
  return html`<tr class="${`${SIGNS[text.charAt(0)] ?? ""} ${mark}`.trim()}"${id}>
    <th>${number}</th><td>${note && html`<em>${note}</em>`}${text.split("\t").map(short).join("\t")}</td>
  </tr>`;
}

/** A hunk's lines with their numbers in the candidate. A removed line has none. */
function numbered({ candidate, lines }: Hunk): Row[] {
  let next = candidate;
  return lines.map((text) => (text.startsWith("-") ? { text } : { text, number: next++ }));
}
