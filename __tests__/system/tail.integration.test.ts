import { execFileSync, spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { RUBY_LIBRARY } from "../../src/system/installation.ts";
import { Tail } from "../../src/system/tail.ts";
import { scratch, write } from "../support/projects.ts";

const NOISE = "a line of the log\n".repeat(500);
const DEEP = '300.times { |k| eval("def step#{k}(&) = step#{k + 1}(&)", nil, "/gems/deep.rb") }\ndef step300 = yield\n';

function printed(program, source) {
  const cwd = scratch();
  write(cwd, { boot: source });
  return spawnSync("sh", ["-c", `ulimit -c 0; ${program} boot 2>&1`], { cwd, encoding: "utf8", maxBuffer: 1e8 }).stdout;
}

function byTail(log) {
  const tail = new Tail();
  const bytes = Buffer.from(log);
  for (let at = 0; at < bytes.length; at += 997) tail.add(bytes.subarray(at, at + 997));
  return tail.text;
}

const inRuby = (code, input) =>
  execFileSync("ruby", ["-Ku", "-I", RUBY_LIBRARY, "-rduel", "-e", code], { input, encoding: "utf8" });

const byExcerpt = (log) => inRuby("print Duel::Resource::Excerpt.new($stdin.read)", log);

describe.each([
  ["the engine", byTail],
  ["a prepare block", byExcerpt],
])("what %s shows of a log", (_, shorten) => {
  test("is all of a short one, and the end of a long one", () => {
    expect(shorten("one\n\n\tfrom a.rb:1:in 'b'\ntwo é")).toBe("one\n\n\tfrom a.rb:1:in 'b'\ntwo é");
    expect(shorten(`${NOISE}the end\n`)).toBe(`${"a line of the log\n".repeat(29)}the end`);
  });

  test.each([
    ["ruby", `${DEEP}def mine = step0 { raise "one\\ntwo" }\nstep0 { mine }`, /one.*\ntwo\n.*boot:3:in .mine/s],
    ["ruby", `${DEEP}step0 { begin; step0 { raise "inner" }; rescue; raise "outer"; end }`, /outer.*inner/s],
    ["ruby", `${DEEP}step0 { Process.kill(:SEGV, $$); sleep }`, /\[BUG\] Segmentation fault/],
    ["ruby", `${DEEP}step0 { raise "start#{"x" * 100_000}end" }`, /startx+ … x+end/],
    ["ruby", 'def a = a\nbegin; a; rescue Exception => e; puts "aborted!", e, e.backtrace; end', /level too deep/],
    [
      "node",
      'Error.stackTraceLimit = 999; (function a(n) { if (n) a(n - 1); throw Error("no cart") })(500)',
      /Error: no cart/,
    ],
    ["python3", "def a(n): b(n)\ndef b(n): a(n - 1) if n else {}['cart']\na(200)", /KeyError: 'cart'/],
  ])("keeps the message when %s runs %j", (program, source, message) => {
    const log = printed(program, source);
    for (const text of [shorten(NOISE + log), shorten(NOISE + log + NOISE)]) {
      expect(text).toMatch(message);
      expect(text.length).toBeLessThan(3500);
    }
  });

  test("keeps a panic above many goroutines, and the last of many errors", () => {
    const goroutine = "\ngoroutine 7 [running]:\nmain.work(0x1)\n\t/app/main.go:9 +0x1d\n";
    expect(shorten(`${NOISE}panic: no cart\n${goroutine.repeat(500)}`)).toContain("panic: no cart");
    const thrown = (text) =>
      `java.lang.IllegalStateException: ${text}\n${"\tat shop.Cart.add(Cart.java:3)\n".repeat(99)}`;
    expect(shorten(thrown("retrying").repeat(50) + thrown("no cart"))).toContain("no cart");
  });
});

test("an exception is described with its causes, and the project's frames below a framework's", () => {
  const described = inRuby(`${DEEP}
    eval("def wrap = begin; yield; rescue; raise 'outer'; end; def deep = step0 { wrap { raise 'inner' } }", nil, "/gems/a.rb")
    eval("def mine = deep", nil, "/app/shop.rb")
    begin; mine; rescue => error; print Duel::Backtrace.new(error, "/app"); end`);
  expect(described).toMatch(/^outer \(RuntimeError\)\n.*\n {2}shop.rb:1:in .*\nCaused by: inner \(RuntimeError\)/s);
});
