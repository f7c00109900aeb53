import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { renderJunit } from "../../src/report/junit.ts";
import { oneLine } from "../../src/text/plain.ts";
import { awkwardNames } from "../support/gfm.ts";
import { benchmark, failing, result, skipped, slower, slowerAcross } from "../support/results.ts";

const READ = `puts JSON.generate(REXML::Document.new($stdin.read.force_encoding("UTF-8")).get_elements("testsuites/testsuite/testcase")
  .map { |it| [it.attributes["name"], it.elements[1]&.name, it.elements[1]&.text] })`;

/** The name, element and text of each case, as a real XML parser reads them. */
const casesOf = (found) =>
  JSON.parse(execFileSync("ruby", ["-rjson", "-rrexml", "-e", READ], { input: renderJunit(found) }));

test("each benchmark is a case, and users' text stays text", () => {
  const error = "</error> ]]> & \0 \uffff\nsecond line";
  const others = awkwardNames.map((name) => benchmark(name));
  expect(casesOf(result([slower("slow"), failing("raises", error), skipped("new", "It is new."), ...others]))).toEqual([
    ["The comparison as a whole", "failure", expect.stringContaining("1 regression")],
    ["slow", "failure", expect.stringContaining("+8")],
    ["raises", "error", expect.stringContaining("</error> ]]> & \\u0000 \ufffd\n  second line")],
    ["new", "skipped", expect.stringContaining("It is new.")],
    ...awkwardNames.map((name) => [oneLine(name), null, null]),
  ]);
});

test("a run that fails only across the board has a failing case", () => {
  const [whole] = casesOf(result([benchmark("a")], { across: slowerAcross }));
  expect(whole).toEqual([expect.any(String), "failure", expect.stringContaining("across the board")]);
});

test("drift is named, and fails nothing", () => {
  const drift = { measure: "cpu", ratio: 1.06, since: { commit: "a".repeat(40) }, pushes: 4, commits: [] };
  const [whole] = casesOf(result([benchmark("parse", { drift })]));
  expect(whole.slice(1)).toEqual(["system-out", expect.stringContaining("drifted: parse\n  cpu +6.0% in 4 pushes")]);
});
