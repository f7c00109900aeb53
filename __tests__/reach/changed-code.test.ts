import { expect, test } from "vitest";
import { changedSources, haveSameCode } from "../../src/reach/changed-code.ts";
import { changedFileOf } from "../../src/reach/changed-file.ts";

/** By file, the text of each changed line. */
function changed(baseline, candidate) {
  const texts = { baseline: new Map(Object.entries(baseline)), candidate: new Map(Object.entries(candidate)) };
  const textsOf = ({ file, lines }) => lines.map((line) => candidate[file].split("\n")[line - 1].trim());
  return Object.fromEntries(changedSources(texts).map((source) => [source.file, textsOf(source)]));
}

const SHOP = `class Shop
  def total
    sum = 0
    # Prices include tax.
    items.each do |item|
      check(item)
      sum += item.price
    end
    log(sum)
  end

  def empty? = items.empty?

  def refund
    pay(-total)
  end

  def size = items.size
end
`;
const REFUND = "  def refund\n    pay(-total)\n  end\n\n";

test.each([
  ["an edit", "sum = 0", "sum = 1", ["sum = 1"]],
  ["a new branch", "    log(sum)", "    log(sum)\n    if a\n\n      b\n    else\n      c\n    end", ["if a", "b", "c"]],
  ["a deletion", "    sum = 0\n", "", ["def total", "items.each do |item|"]],
  ["a deletion before an end", "      sum += item.price\n", "", ["check(item)"]],
  ["a deletion between two ends", "    log(sum)\n", "", ["items.each do |item|"]],
  ["a line that became a comment", "check(item)", "# check(item)", ["items.each do |item|", "sum += item.price"]],
  ["a line put in a block", "    log(sum)", "    9.times do\n      log(sum)\n    end", ["9.times do", "log(sum)"]],
  ["a deleted comment", "    # Prices include tax.\n", "", []],
  ["a new block comment", "    log(sum)", "=begin\nlog(0)\n=end\n    log(sum)", []],
  ["data after the code", /$/, "__END__\nwords\n", []],
  ["a deleted method", REFUND, "", []],
  ["new line endings", /\n/g, "\r\n", []],
  ["a byte order mark", /^/, "\uFEFF", []],
])("%s", (_, from, to, lines) => {
  const texts = { baseline: SHOP, candidate: new TextDecoder().decode(Buffer.from(SHOP.replace(from, to))) };
  expect(changed({ "shop.rb": texts.baseline }, { "shop.rb": texts.candidate })).toEqual({ "shop.rb": lines });
  if (lines.length > 0) expect(haveSameCode("shop.rb", texts)).toBe(false);
});

test("a renamed file changes only the lines that were edited, and a method that moves to another file changes", () => {
  expect(changed({ "a.rb": SHOP }, { "b.rb": SHOP.replace("= 0", "= 1") })).toEqual({ "b.rb": ["sum = 1"] });
  const split = { "a.rb": SHOP.replace(REFUND, ""), "b.rb": `module Refunds\n${REFUND}end\n` };
  expect(changed({ "a.rb": SHOP }, split)).toEqual({
    "a.rb": [],
    "b.rb": ["module Refunds", "def refund", "pay(-total)"],
  });
});

test("a template has neighbours at its top level, and comments of its own", () => {
  const page = "<h1>Shop</h1>\n<%= banner %>\n<%= list %>\n<%= footer %>\n";
  const after = (text, file = "a.erb") => changed({ "a.erb": page }, { [file]: text })[file];
  expect(after(page.replace("<%= banner %>\n", ""))).toEqual(["<h1>Shop</h1>", "<%= list %>"]);
  expect(after(`<%# One\ntwo %>\n<% # Three %>\n${page}`)).toEqual([]);
  expect(after(`${page}<% if a %>\n<%- else -%>\n<% end %>\n`, "b.erb")).toEqual(["<% if a %>"]);
  expect(changed({}, { "a.haml": "-# Note\n%p= a\n" })).toEqual({ "a.haml": ["%p= a"] });
});

test("a missed line is given its method's full name", () => {
  const text = `module Store
  class Shop::Cart < Base
    def self.open = 1
    class << self
      def shut = 2
    end
  private
    def refund
      3
    end
  end
  def helper = 4
end
def main = 5
`;
  const lines = [3, 5, 9, 12, 14];
  const { methods, blank } = changedFileOf({ file: "a.rb", text, lines }, { ran: [], missed: lines });
  expect(methods.map(({ name }) => name)).toEqual([
    ...["Store::Shop::Cart.open", "Store::Shop::Cart.shut", "Store::Shop::Cart#refund", "Store#helper", "main"],
  ]);
  expect([methods[2].from, methods[2].to, blank]).toEqual([8, 10, [10, 11, 13]]);
});
