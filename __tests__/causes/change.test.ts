import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compareSources, editedDefinition } from "../../src/causes/change.ts";
import { methodsOf } from "../../src/causes/methods.ts";

const CART = `class Cart
  KINDS = Set[
    :a
  ]

  def total
    return @total if @total
    sum = items.sum(&:price)
    sum + tax(sum)
  rescue KeyError
    0
  end

  private def tax(amount) = KINDS.size * amount
end
`;

const compare = (baseline, candidate) =>
  compareSources({ baseline: new Map(Object.entries(baseline)), candidate: new Map(Object.entries(candidate)) });
const editing = (from, to) => compare({ "cart.rb": CART }, { "cart.rb": CART.replace(from, to) });
const changed = (change) =>
  change.scopes.flatMap(({ places }) => places.filter((place) => place.change).map((p) => [p.number, p.change]));

test("splits source into methods and statements", () => {
  expect(methodsOf("cart.rb", CART).map(({ name, lines }) => [name, lines[0].number, lines.at(-1).number])).toEqual([
    ["class Cart", 1, 1],
    ["KINDS", 2, 4],
    ["total", 6, 12],
    ["tax", 14, 14],
    ["end", 15, 15],
  ]);
});

describe("matching lines", () => {
  test("comments, blank lines, indentation, CRLF and a byte order mark change nothing", () => {
    const gaps = fc.array(fc.constantFrom("", "\n", "# note\n", "      # def no\n\n"), {
      minLength: 16,
      maxLength: 16,
    });
    const property = fc.property(
      gaps,
      fc.constantFrom("\n", "\r\n"),
      fc.constantFrom("", "\uFEFF"),
      (gap, eol, mark) => {
        const lines = CART.split("\n").map((line, index) => gap[index] + line.replaceAll("  ", "\t"));
        const text = mark + lines.join("\n").replaceAll("\n", eol);
        const change = compare({ "cart.rb": CART }, { "cart.rb": text });
        expect(changed(change)).toEqual([]);
        expect(text.split("\n")[change.locate("baseline", "cart.rb", 8).number - 1]).toContain("items.sum");
      },
    );
    fc.assert(property, { seed: 1 });
  });

  test("a rewritten line is the one most like it", () => {
    const change = editing("    sum = items.sum(&:price)", "    log(:start)\n    sum = items.map(&:price).sum");
    expect(changed(change)).toEqual([
      [8, "edited"],
      [9, "edited"],
    ]);
    expect(change.locate("baseline", "cart.rb", 8)).toBe(change.locate("candidate", "cart.rb", 9));
  });

  test("a removed line is known by the line after the gap", () => {
    const change = editing("    return @total if @total\n", "");
    expect(changed(change)).toEqual([[7, "after removal"]]);
    expect(change.locate("baseline", "cart.rb", 7).text).toBe("sum = items.sum(&:price)");
  });

  test("a renamed method keeps its past", () => {
    expect(changed(editing("def total", "def grand_total"))).toEqual([[6, "edited"]]);
  });

  test("a method keeps its past in another file", () => {
    const change = compare({ "cart.rb": CART }, { "basket.rb": `\n${CART.replace("tax(sum)", "tax(sum.dup)")}` });
    expect(changed(change)).toEqual([[10, "edited"]]);
    expect(change.locate("baseline", "cart.rb", 8)).toMatchObject({ number: 9, scope: { file: "basket.rb" } });
  });

  test("methods of one name are told apart, in any order", () => {
    const [a, b] = ["def run\n  walk(far, away)\nend\n", "def run\n  swim(deep, down)\nend\n"];
    const change = compare({ "x.rb": a + b }, { "x.rb": b.replace("down", "up") + a.replace("away", "off") });
    expect(change.locate("baseline", "x.rb", 2).number).toBe(5);
  });

  test("a removed method is nowhere", () => {
    expect(editing(/ {2}private.*/, "").locate("baseline", "cart.rb", 14)).toBeUndefined();
  });
});

test("finds the edited constant that a method reads", () => {
  const change = editing("Set[", "[");
  const definitionFor = (line) => editedDefinition(change, change.locate("candidate", "cart.rb", line).scope);
  expect(definitionFor(14)).toMatchObject({ name: "KINDS", place: { number: 2 } });
  expect(definitionFor(8)).toBeUndefined();
});
