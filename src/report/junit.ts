import type { Result } from "../result/result.ts";
import { linesOf, oneLine } from "../text/plain.ts";
import { allOf, type Finding, findingsOf, type Outcome, slowerAcross } from "./findings.ts";
import { driftedIn, driftLines } from "./history.ts";
import { type Content, html as xml } from "./html/markup.ts";
import { painter } from "./paint.ts";
import { plainReachSentences } from "./reach.ts";
import { acrossSentence, verdictOf } from "./sentences.ts";
import { account, indented } from "./terminal.ts";

type Element = "failure" | "error" | "skipped" | "system-out";

interface Case {
  name: string;
  file?: string | null;
  element: Element;
  lines: string[];
}

/** A benchmark that got no verdict is skipped, so that it is not counted among those that passed. */
const BY_OUTCOME: Partial<Record<Outcome, Element>> = {
  regressed: "failure",
  error: "error",
  broken: "skipped",
  dropped: "skipped",
  skipped: "skipped",
  unsettled: "skipped",
};

const BY_STATUS: Record<Result["status"], Element> = {
  passed: "system-out",
  failed: "failure",
  error: "error",
  nothing_to_compare: "skipped",
};

/** A test report with a case for each benchmark, and one for the run, which can fail though no benchmark does. */
export function renderJunit(result: Result): string {
  const findings = findingsOf(result);
  const across = slowerAcross(result).map((entry) => acrossSentence(...entry));
  const lines = [
    verdictOf(result, findings),
    result.message ?? [],
    across,
    driftedIn(result).flatMap(({ name, drift }) => [`drifted: ${oneLine(name)}`, ...indented(driftLines(drift))]),
    plainReachSentences(result),
    result.warnings,
  ];
  const whole = { name: "The comparison as a whole", element: BY_STATUS[result.status], lines: lines.flat() };
  const cases: Case[] = [whole, ...allOf(findings).map(caseOf)];
  const count = (kind: Element): number => cases.filter(({ element }) => element === kind).length;
  const counts = xml`tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
  const suite = xml`<testsuite name="Duel" ${counts} time="${result.seconds}">${cases.map(render)}</testsuite>`;
  // XML cannot hold these two, even as entities.
  const text = suite.source.replace(/[\ufffe\uffff]/g, "\ufffd");
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>${text}</testsuites>\n`;
}

function caseOf(finding: Finding): Case {
  const { name, file } = finding.benchmark;
  return {
    name,
    file,
    element: BY_OUTCOME[finding.outcome] ?? "system-out",
    lines: account([finding], painter(false)),
  };
}

/** GitLab shows an element's text, and none of its attributes. */
function render({ name, file, element, lines }: Case): Content {
  const text = lines.flatMap(linesOf).join("\n");
  const inner = (text !== "" || element !== "system-out") && xml`<${element}>${text}</${element}>`;
  return xml`<testcase classname="${oneLine(file ?? "Duel")}" name="${oneLine(name)}">${inner}</testcase>`;
}
