import { oneLine } from "../text/plain.ts";

// Globs for the names of benchmarks. Names are not paths, so `*` matches the slash in `GET /items`, and the brackets in
// `Hash#[]` are ordinary characters.

const TOKEN = /\\u[\da-f]{4}|\\.|./gsu;

const NAMED: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

function tokenSource(token: string): string {
  if (token === "*") return "*";
  if (token === "?") return ".";
  if (/^\\u./.test(token)) return `\\u{${token.slice(2)}}`;
  const escaped = token.replace(/^\\(?=.)/s, "");
  const character = escaped === token ? token : (NAMED[escaped] ?? escaped);
  return `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

/** `*` is any text and `?` one character. A backslash makes the next one plain, or starts `\n`, `\t` or `\u001b`. */
export function compileGlob(glob: string): RegExp {
  const [first, ...rest] = (glob.match(TOKEN) ?? []).map(tokenSource).join("").split("*");
  const last = rest.length > 0 ? `.*${rest.pop()}` : "";
  // A lookahead is never re-entered, so many stars cannot make a match take exponential time.
  const middle = rest.map((piece, index) => `(?=(.*?${piece}))\\${index + 1}`);
  return new RegExp(`^${first}${middle.join("")}${last}$`, "su");
}

/** The glob that matches this name and no other. It can stand in double quotes, and opens no comment or fence. */
export function globFor(name: string): string {
  return oneLine(name.replace(/[\\*?"`]|(?<=<)!/g, "\\$&"));
}
