import { type Span, Spellings } from "../text/spellings.ts";
import { credentialsIn, type Shown, secretsOf, type Variable } from "./secrets.ts";

/** No real token is shorter, and a short stand-in for one would match ordinary words. */
const SHORTEST_TOKEN = 9;

/** Matches any token as git sends it to GitHub. The user name fills whole groups of Base64, so the start never varies. */
const ANY_CREDENTIAL = new RegExp(`${Buffer.from("x-access-token:").toString("base64")}[\\w+/=]*`, "g");

/** Keys of a result whose values come from a fixed list, or from git. They are never blanked. */
const FIXED = /^(status|verdict|kind|unprepared|commit|comment|fail_on|push_base)$/;

/** Keys of a result whose values name something. */
const NAMING =
  /^(name|file|directory|base|ruby|node|go|python|plugins|removed|edited_settings|accept_label|measure|regressed|noticed|unit|plural|benchmark|framework)$/;

/** Nothing relies on a method's name, so it must not save a secret that it contains from being blanked. */
const METHODS = "methods";

/** Keys of a result that hold an entry for each measure, under a name that the project may have chosen. */
const BY_MEASURE = /^(timed|counted|details|statements|across|rounds)$/;

const withdrawn = new Set<string>();

/** Makes every later `redact` blank a token that is about to be taken out of the environment. */
export function alwaysBlank(token: string): void {
  withdrawn.add(token);
}

/** A copy of JSON data in which `change` has replaced each text. It is also told the key that the text is under. */
function mapTexts(data: unknown, change: (text: string, key: string) => string, key = ""): unknown {
  if (typeof data === "string") return change(data, key);
  if (Array.isArray(data)) return data.map((item) => mapTexts(item, change, key));
  if (data === null || typeof data !== "object") return data;
  return Object.fromEntries(
    Object.entries(data).map(([inner, value]) =>
      BY_MEASURE.test(key)
        ? [change(inner, "measure"), mapTexts(value, change)]
        : [inner, mapTexts(value, change, key === METHODS ? key : inner)],
    ),
  );
}

function shownIn(data: unknown): Shown {
  const shown: Shown = { texts: [], names: [], commits: [] };
  mapTexts(data, (text, key) => {
    if (key === "commit") shown.commits.push(text);
    if (NAMING.test(key)) shown.names.push(text);
    shown.texts.push(text);
    return text;
  });
  return { ...shown, texts: [...new Set(shown.texts)] };
}

function blank(text: string, spans: Span[]): string {
  let kept = "";
  let done = -1;
  for (const [from, to] of spans.sort(([one], [other]) => one - other)) {
    if (from > done) kept += `${text.slice(Math.max(done, 0), from)}***`;
    done = Math.max(done, to);
  }
  return kept + text.slice(Math.max(done, 0));
}

/**
 * A copy of JSON data without the token, the secrets in `env` or the passwords of URLs, in any spelling. A failing
 * build may print one, and CI systems mask secrets only in their logs, not in files or comments.
 * @param more Variables that are set elsewhere, such as in a file.
 */
export function redact<T>(data: T, env: NodeJS.ProcessEnv, token = "", more: Variable[] = []): T {
  const shown = shownIn(data);
  const secrets = new Spellings();
  for (const known of [token, ...withdrawn]) if (known.length >= SHORTEST_TOKEN) secrets.add(known, true);
  for (const { value, random } of secretsOf(env, shown, more)) secrets.add(value, random);
  const blanked = new Map(
    shown.texts.map((text) => {
      const rest = text.replace(ANY_CREDENTIAL, "***");
      return [text, blank(rest, [...secrets.findIn(rest), ...credentialsIn(rest)])];
    }),
  );
  return mapTexts(data, (text, key) => (FIXED.test(key) ? text : (blanked.get(text) ?? text))) as T;
}
