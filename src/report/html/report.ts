import type { Result } from "../../result/result.ts";
import { LANGUAGES } from "../../settings/languages.ts";
import { duration } from "../../text/units.ts";
import { allOf, type Finding, type Findings, findingsOf, type Outcome } from "../findings.ts";
import { groupsOf } from "../groups.ts";
import { baseOf, type Links, shortCommit } from "../links.ts";
import { nameList } from "../names.ts";
import { plainReachSentences } from "../reach.ts";
import { caveatsOf, differencesOf, settingsEdit, unsettledAdvice, verdictOf } from "../sentences.ts";
import { STATUSES } from "../terminal.ts";
import { DIFF_STYLE, diffSection } from "./diff.ts";
import { FINDING_STYLE, findingSection } from "./finding.ts";
import { FLAME_STYLE } from "./flame.ts";
import { driftSections } from "./history.ts";
import { block, type Content, html, type Markup, paragraph, prose, short, within } from "./markup.ts";
import { page } from "./page.ts";
import { PLOT_STYLE } from "./plots.ts";
import { acrossRow, benchmarkRow, GAUGE_KEY, ROW_STYLE } from "./rows.ts";

/** The outcomes that get a section. */
const EXPLAINED: Outcome[] = ["regressed", "error", "accepted", "noticed", "broken", "dropped"];

/** With the diff, these keep the page of 2,000 benchmarks under 5 MB. */
const ROWS_BYTES = 2_500_000;
const FINDINGS_BYTES = 1_500_000;
const WARNINGS_BYTES = 50_000;

/** The HTML report: one page that needs no other file and no script. */
export function renderHtml(result: Result, links: Links = {}): string {
  const findings = findingsOf(result);
  const anchors = new Map(allOf(findings, EXPLAINED).map((finding, index) => [finding, `b${index}`]));
  const anchorOf = (finding: Finding): string => anchors.get(finding) ?? "";
  const groups = EXPLAINED.flatMap((outcome) => groupsOf(findings, outcome));
  const sections = within(FINDINGS_BYTES, "finding", groups, (group) => findingSection(group, result, anchorOf));
  const present = new Set(sections.source.match(/(?<= id=")b\d+(?=")/g));
  const linked = (finding: Finding): string | undefined =>
    present.has(anchorOf(finding)) ? anchorOf(finding) : undefined;
  const [colour, status] = STATUSES[result.status];
  const verdict = verdictOf(result, findings);
  const [reach, ...aboutReach] = plainReachSentences(result);
  const diff = diffSection(result, paragraph(aboutReach.join(" ")));
  const body = [
    html`<h1><span style="color:var(--${colour})">${status}:</span> ${verdict}</h1>`,
    provenance(result, links),
    context(result),
    reach && html`<p>${prose(reach)}${diff && html` <a href="#change">See the change</a>.`}</p>`,
    !diff && paragraph(aboutReach.join(" ")),
    sections,
    driftSections(result),
    allResults(result, findings, linked),
    diff,
  ];
  return page(`Duel: ${verdict}`, body, ROW_STYLE, PLOT_STYLE, FINDING_STYLE, FLAME_STYLE, DIFF_STYLE);
}

function provenance(result: Result, { run }: Links): Markup {
  const { baseline, candidate, shard, seconds } = result;
  const base = baseOf(result);
  const facts = [
    base && `Baseline ${shortCommit(base)}`,
    candidate.commit && `Candidate ${shortCommit(candidate.commit)}`,
    ...LANGUAGES.map((it) => candidate[it] === baseline[it] && candidate[it]),
    shard && `Shard ${shard.index}/${shard.count}`,
    seconds > 0 && `Took ${duration(seconds * 1e9)}`,
  ].flatMap((fact) => (fact ? short(fact) : []));
  return html`<p class="soft">${["Duel", ...facts].join(" · ")}${run && html` · <a href="${run}">See the run</a>`}</p>`;
}

function context(result: Result): Content {
  const { message, removed, warnings } = result;
  return [
    message && block(message),
    paragraph(settingsEdit(result, short)),
    removed.length > 0 && html`<p>Removed by this change: ${nameList(removed, short)}</p>`,
    within(WARNINGS_BYTES, "remark", [...warnings, ...differencesOf(result)], paragraph),
  ];
}

function allResults(result: Result, findings: Findings, anchorOf: (finding: Finding) => string | undefined): Content {
  if (result.benchmarks.length === 0) return undefined;
  const isTimed = result.benchmarks.some(({ timed }) => Object.keys(timed).length > 0);
  const advice = findings.unsettled.length > 0 ? [unsettledAdvice(findings.unsettled)] : [];
  const rows = (isBrief: boolean): Markup =>
    html`${allOf(findings).map((finding) => benchmarkRow(finding, anchorOf(finding), isBrief))}`;
  const full = rows(false);
  const fits = Buffer.byteLength(full.source) <= ROWS_BYTES;
  return html`<h2 id="benchmarks">All benchmarks</h2>
    ${isTimed && html`<p class="soft">${GAUGE_KEY}</p>`}
    ${Object.entries(result.across).map((entry) => acrossRow(...entry))}
    ${!fits && html`<p class="soft">This page has room for only two measures of each. The JSON result has all.</p>`}
    ${fits ? full : rows(true)}
    <div class="soft">${paragraph([...caveatsOf(result, findings), ...advice].join(" "))}</div>`;
}
