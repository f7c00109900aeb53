import { passwordsIn, randomPartsOf, SECRET_NAME, secretsOf, type Variable } from "./secrets.ts";

// Reads a private file of settings as variables, which are then judged like those of the environment.

/** A name and the rest of its line, in a shell, YAML, JSON, TOML or Ruby. */
const ASSIGNED = /(?<![\w-])([\w-]+)["'\]]*[ \t]*(?:=>|\|\|=|[=:])[ \t]*(?=(.{0,4096}))/g;
const QUOTED = /"((?:\\.|[^"\\])*)"|'((?:''|[^'])*)'/g;
/** YAML's way to give a value on the lines below its name. */
const BLOCK = /^([ \t]*)([\w-]+):[ \t]*[|>][-+]?\n((?:\1[ \t]+.*(?:\n|$))+)/gm;
const COMMENT = /^[ \t]*#.*/gm;
const VARIABLE_NAME = /^[A-Z][A-Z\d_]*$/;

/** A run of letters and digits that is this long is taken for a token, whatever its name. */
const SHORTEST_TOKEN = 16;
const SHORTEST_DISTINCT = 6;
/** A larger file holds data, and no settings. */
const MOST_CHARACTERS = 200_000;

/** All of a key, of `.env` and of a file named for secrets. In other files, tokens and the values with a secret's name. */
export function variablesInFile(name: string, written: string): Variable[] {
  if (written.length > MOST_CHARACTERS || written.includes("\0") || name.endsWith(".enc")) return [];
  const text = written.replace(/\r\n?/g, "\n");
  if (/\.(key|pem)$/.test(name)) return [["KEY", text.replace(/^-----.*/gm, "").trim()]];
  const isPrivate = /^\.env|secret|credential/i.test(name) && !name.endsWith(".rb");
  const assigned = [...text.replace(COMMENT, "").matchAll(ASSIGNED)].flatMap(([, key = "", rest = ""]) =>
    valuesIn(rest, name.endsWith(".rb"), name.startsWith(".env")).map((value): Variable => [key, value]),
  );
  const blocks = [...text.matchAll(BLOCK)].map(([, , key = "", value = ""]): Variable => [key, value.trim()]);
  return [
    ...[...assigned, ...blocks].filter(([key]) => isPrivate || SECRET_NAME.test(key) || VARIABLE_NAME.test(key)),
    ...passwordsIn(text),
    ...tokensIn(text).map((token): Variable => ["", token]),
  ];
}

/** The values that are surely secret, and too long to occur in a build's output by chance. */
export function distinctSecrets(variables: Variable[]): string[] {
  const sure = variables.filter(([name]) => name === "" || SECRET_NAME.test(name));
  const secrets = secretsOf({}, { texts: [], names: [], commits: [] }, sure);
  return secrets.map(({ value }) => value).filter(({ length }) => length >= SHORTEST_DISTINCT);
}

function tokensIn(text: string): string[] {
  return randomPartsOf(text).filter((part) => part.length >= SHORTEST_TOKEN && /\d/.test(part));
}

/** Code yields its strings, as `ENV.fetch("PASSWORD", "tiger")` does `tiger`. */
function valuesIn(rest: string, isRuby: boolean, isShell: boolean): string[] {
  const strings = [...rest.matchAll(QUOTED)].map(([, double, single = ""]) => double ?? single.replaceAll("''", "'"));
  if (/^["']/.test(rest) && strings.length > 0) return strings.slice(0, 1);
  if (isRuby || rest.includes("<%")) return strings.filter((string) => !VARIABLE_NAME.test(string));
  const plain = rest.replace(/[ \t]#.*/, "").trim();
  // In YAML these start a symbol, an anchor, an alias, a block or a collection.
  if (!isShell && /^[:&*|>[{]/.test(plain)) return [];
  return [...new Set([plain, plain.replace(/(, .*|\s*\})$/, "")])];
}
