// The Ruby that `init` writes.

export const EXAMPLE_COMMAND = { name: "example", command: "awk 'BEGIN { for (i = 0; i < 200000; i++) sum += i }'" };

export function rubyString(text: string): string {
  return JSON.stringify(text).replace(/#(?=[{$@])/g, "\\#");
}

/** A path that `glob` matches, with `name` for its stars. */
export function exampleOf(glob: string, name: string): string {
  return glob
    .replaceAll("**/", "")
    .replace(/\{([^,}]*)[^}]*\}/g, "$1")
    .replace(/\*+/g, name);
}

/** @param lines The body of the block, in which the configuration is `c`. */
export function configuration(lines: string[]): string {
  return `# frozen_string_literal: true

Duel.configure do |c|
${lines.map((line) => line && `  ${line}`).join("\n")}
end
`;
}

/** @param library The name to `require` the project by, if it is a gem. */
export function firstBenchmarks(library: string | undefined): string {
  const example = `# frozen_string_literal: true

# Duel calls this block many times on both versions, and compares its time and allocations.
duel "example" do
  # Setup that is not measured.
  once { @words = Array.new(100) { |index| "word #{index}" } }

  @words.map(&:upcase).sort
end
`;
  if (!library) return example;
  return `${example}
# The time and memory that a new Ruby takes to load the library.
duel_process "load", code: %(require ${rubyString(library)})
`;
}
