import { bench } from "vitest";
import { changedSources } from "../src/reach/changed-code.ts";

const method = (index, rate) => `  def price_${index}(items)\n    items.sum { |item| item * ${rate} }\n  end\n`;
const shop = (edited) => {
  const methods = Array.from({ length: 200 }, (_, index) => method(index, index % 25 === 0 && edited ? 3 : 2));
  return new Map([["lib/shop.rb", `class Shop\n${methods.join("\n")}end\n`]]);
};
const texts = { baseline: shop(false), candidate: shop(true) };

bench("the changed lines of a file of 200 methods", () => changedSources(texts));
