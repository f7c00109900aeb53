import { expect, test } from "vitest";
import { namedMethods } from "../../src/causes/methods.ts";
import { changedSources, haveSameCode } from "../../src/reach/changed-code.ts";

const GO = `package shop

// Total adds up.
func (c *Cart[T]) Total() int {
	text := \`a
b // kept
\`
loop:
	for range text {
		break loop
	}
	return 1
}

func open() {}
`;

const JAVASCRIPT = `export class Cart {
  #items = [];
  /** Adds up. */
  async total(tax: number): Promise<number> {
    const add = (a, b) => {
      return a + b;
    };
    if (tax) {
      return this.#items.reduce(add);
    }
  }
}
export function open() {}
`;

const PYTHON = `class Cart:
    def total(self):
        """Adds up.

def not_one(): pass
        """
        for item in self.items:
            count(item)
            check(item)
`;

const spans = (file, text) => namedMethods(file, text).map(({ name, from, to }) => `${name} ${from}-${to}`);

test("functions are found in each language, whatever strings, labels and functions they hold", () => {
  expect(spans("a.go", GO)).toEqual(["Cart.Total 4-13", "open 15-15"]);
  expect(spans("a.ts", JAVASCRIPT)).toEqual(["Cart.total 4-11", "Cart.add 5-7", "open 13-13"]);
  expect(spans("a.py", PYTHON)).toEqual(["Cart.total 2-9"]);
});

test.each([
  ["a.go", GO, "Total adds up", "Total sums", true],
  ["a.go", GO, "// kept", "// edited", false],
  ["a.go", GO, "func open", "//go:noinline\nfunc open", false],
  ["a.ts", JAVASCRIPT, "Adds up", "Sums", true],
  ["a.ts", JAVASCRIPT, "#items = []", "#items = [1]", false],
  ["a.py", PYTHON, "Adds up", "Sums", true],
  ["a.py", PYTHON, "    check(item)", "check(item)", false],
])("%s, edit %#: only comments are cosmetic", (file, text, from, to, isSame) => {
  expect(haveSameCode(file, { baseline: text, candidate: text.replace(from, to) })).toBe(isSame);
});

test("a changed line is one that can run", () => {
  const edited = GO.replace("\treturn 1\n", "\t// Why.\n\tif len(text) > 9 {\n\t\treturn 2\n\t}\n\treturn 1\n");
  const [{ lines }] = changedSources({ baseline: new Map([["a.go", GO]]), candidate: new Map([["a.go", edited]]) });
  expect(lines).toEqual([13, 14]);
});
