import { join } from "node:path";
import { parse } from "yaml";
import { ifReadable, textOf } from "../../system/files.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";

/** The `database:` of the plugin, by the name of an adapter, a URL's scheme or a gem. Servers come first. */
const DATABASES = { postgresql: /^(pg|postg)/, trilogy: /^trilogy/, mysql2: /^mysql/, sqlite: /^sqlite/ };

const ADAPTER = /^[ \t]*(?:adapter|url):[ \t]*["']?(\w+)/gm;
const GEM = /^[ \t]*gem[ \t(]*["'](pg|trilogy|mysql2|sqlite3)["']/gm;
const LOCKED_GEM = /^ {4}(pg|trilogy|mysql2|sqlite3) \(/gm;

/**
 * The database that the application uses in production, as far as its files say. It is undefined only if there is no
 * sign of any. An unknown adapter must not count as none, because DATABASE_URL would then lead to the user's own data.
 */
export function databaseOf(project: string): string | undefined {
  const read = (file: string): string => textOf(join(project, file)) ?? "";
  const [example] = matchFiles(project, ["config/database*.*"]);
  const yaml = read("config/database.yml") || (example ? read(example) : "");
  const locked = namesIn(read("Gemfile.lock"), LOCKED_GEM);
  const gems = databasesOf(locked.length > 0 ? locked : namesIn(read("Gemfile"), GEM));
  const written = databasesOf(namesIn(yaml, ADAPTER));
  // Where production has only DATABASE_URL, a server's gem says more than the SQLite of development does.
  const known = Object.keys(DATABASES);
  const likeliest = [
    ...databasesOf([productionAdapter(yaml)]),
    ...written.filter((database) => database !== "sqlite"),
    ...known.filter((database) => gems.includes(database)),
    ...written,
  ];
  return likeliest.find((database) => gems.includes(database)) ?? likeliest[0] ?? (example && "sqlite");
}

/** The adapter of the primary database, whatever those of a queue or a cache are. It is empty if ERB decides it. */
function productionAdapter(yaml: string): string {
  const plain = yaml.replace(/<%.*?%>/gs, "");
  const options = { merge: true, uniqueKeys: false, logLevel: "error" } as const;
  const section = ifReadable(() => parse(plain, options))?.production ?? {};
  const all = Object.values(section);
  const primary = section.primary ?? (all.every((it) => it && typeof it === "object") ? all[0] : section);
  return String(primary?.url || primary?.adapter || "");
}

function namesIn(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, name = ""]) => name);
}

function databasesOf(names: string[]): string[] {
  return names.flatMap((name) =>
    Object.entries(DATABASES).flatMap(([database, its]) => (its.test(name) ? database : [])),
  );
}
