/** A library whose one method allocates `objects` objects, so that a change to it is judged by an exact count. */
export const library = (objects) => ({
  "lib/shop.rb": `module Shop\n  def self.total\n    Array.new(${objects}) { Object.new }\n  end\nend\n`,
});

export const benchmarks = (...names) => ({
  "duel/shop_duel.rb": `require_relative "../lib/shop"\n${names
    .map((name) => `duel(${JSON.stringify(name).replaceAll("#", "\\#")}, only: :count) { Shop.total }\n`)
    .join("")}`,
});

export const shop = { ...library(2), ...benchmarks("total") };

/** A change to a watched file that changes no count. */
export const harmless = (note = "harmless") => ({ "lib/notes.rb": `# ${note}\n` });
