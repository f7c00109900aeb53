/** The source of a regular expression that matches just this text. */
export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** A pattern that matches each of these texts as a whole, and nothing else. */
export function matchingExactly(texts: string[]): RegExp {
  return new RegExp(`^(?:${texts.map(literally).join("|")})$`);
}
