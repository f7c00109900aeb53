import { diffChars } from "diff";

/** The name that `typed` is most likely a misspelling of, or undefined if none shares enough of its letters. */
export function nearestName(typed: string, names: string[]): string | undefined {
  const shareOf = (name: string): number => {
    const common = diffChars(typed, name, { ignoreCase: true }).filter(({ added, removed }) => !added && !removed);
    return (2 * common.reduce((letters, { count }) => letters + count, 0)) / (typed.length + name.length);
  };
  // Comparing takes quadratic time, and a word that is three times as long as a name cannot be near it.
  const scored = names.filter((name) => typed.length < 3 * name.length).map((name) => ({ name, share: shareOf(name) }));
  return scored.filter(({ share }) => share >= 0.6).sort((one, other) => other.share - one.share)[0]?.name;
}
