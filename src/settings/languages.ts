/** The languages whose benchmarks Duel runs. A name is also the `kind` of those benchmarks, and a value of `runners`. */
export const LANGUAGES = ["ruby", "node", "go", "python"] as const;

export type LanguageName = (typeof LANGUAGES)[number];

export function isLanguage(name: string): name is LanguageName {
  return LANGUAGES.some((language) => language === name);
}
