import * as z from "zod";
import { counting } from "../../text/units.ts";
import { rubyString } from "./templates.ts";

/** What `Duel::Rails::Survey` found. */
export const visited = z.object({
  /** Those that answer, to the user of `signIn` if there is one. */
  pages: z.array(z.object({ path: z.string(), queries: z.number() })),
  /** Paths that want a user, and were not seen to answer. */
  locked: z.array(z.string()),
  /** For each path with a record's id or the like, the pattern of its route, such as `/orders/:id`. */
  routes: z.record(z.string(), z.string()),
  /** The code of a `duel_sign_in` block that worked. */
  signIn: z.string().nullable(),
  /** The code to suggest if none did, and there is no form. */
  likelySignIn: z.string(),
  /** Where most locked pages redirect to, and the fields of its form. */
  door: z.string().nullable(),
  fields: z.array(z.string()),
  /** Null if no model of users was recognized. */
  hasUsers: z.boolean().nullable(),
});

export type Visited = z.output<typeof visited>;

/** Every request lengthens each comparison, so the pages with fewer queries are only offered. */
const MOST_MEASURED = 10;
const MOST_NAMED = 3;

export const DATA_FILE = "duel/rails_data.rb";

export const DATA_EXAMPLE = `# frozen_string_literal: true

# Both sides load this file after their fixtures and seeds. Your models and factories work here.
# An N+1 query shows with a few rows, and a dropped index with a few thousand.
#
# user = User.create!(email: "ann@example.com", password: "secret")
# create_list(:message, 50, user:)
`;

/** The benchmark file. All that is not commented out was seen to work. */
export function railsBenchmarks(found: Visited): string {
  const { signIn, locked } = found;
  const { measured, others } = choose(found);
  const request = (path: string): string =>
    `duel_request ${rubyString(`GET ${nameOf(path, found)}`)}, ${rubyString(`GET ${path}`)}`;
  const sections = [
    ["# frozen_string_literal: true"],
    [
      "# The time and memory that the application takes to boot.",
      'duel_process "boot", code: %(require "./config/environment")',
    ],
    signInLines(found),
    [
      "# Each request goes through the whole Rack stack. Its jobs are performed, and its writes undone.",
      '# duel_request "orders: place", "POST /orders", json: {sku: "A1"}, status: 201',
      ...measured.map(request),
    ],
    offered("These pages answer too, with fewer queries.", others.map(request)),
    offered(`These pages need ${signIn ? "another user" : "the sign-in"}.`, locked.map(request)),
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}

/** What was found, and what is left to write in the benchmark file at `path`. */
export function adviceOn(found: Visited, path: string, hasDatabase: boolean): string[] {
  const { pages, locked, signIn, door, hasUsers } = found;
  const { measured, others } = choose(found);
  const as = signIn ? `, signed in with \`${signIn}\`` : "";
  const some = others.length > 0 ? ` The ${measured.length} with the most queries are measured.` : "";
  const advice = [`Found ${counting(pages.length, "page")}${as}.${some}`];
  if (!signIn && locked.length > 0) {
    const names = locked.slice(0, MOST_NAMED).join(", ") + (locked.length > MOST_NAMED ? ", …" : "");
    advice.push(
      `${counting(locked.length, "more needs", "more need")} a sign-in${door ? ` at ${door}` : ""}: ${names}`,
      ...(hasUsers === false ? [`The data has no users. Create one in ${DATA_FILE}, where your factories work.`] : []),
      `Complete duel_sign_in in ${path}, and uncomment those of them that you want.`,
    );
  }
  return [...advice, `Add other requests to ${path}${hasDatabase ? `, and records for them to ${DATA_FILE}` : ""}.`];
}

function choose({ pages }: Visited): { measured: string[]; others: string[] } {
  const busiest = pages.toSorted((one, other) => other.queries - one.queries).slice(0, MOST_MEASURED);
  const paths = (chosen: boolean): string[] => pages.flatMap((it) => (busiest.includes(it) === chosen ? it.path : []));
  return { measured: paths(true), others: paths(false) };
}

function signInLines(found: Visited): string[] {
  if (found.signIn) return ["# The requests below are made as this user.", `duel_sign_in { ${found.signIn} }`];
  const heading = "To make the requests below as a user, complete and uncomment this line.";
  return found.locked.length > 0 ? offered(heading, [signInToComplete(found)]) : [];
}

function signInToComplete({ door, fields, likelySignIn }: Visited): string {
  if (!door || fields.length === 0) return `duel_sign_in { ${likelySignIn} }`;
  const values = fields.map((name) => `${/^[a-z_]\w*$/i.test(name) ? name : rubyString(name)}: "FILL IN"`);
  return `duel_sign_in ${[rubyString(door), ...values].join(", ")}`;
}

/** A page is named for its route, which outlasts the id of a record, unless two pages share that route. */
function nameOf(path: string, { routes }: Visited): string {
  const [route, ...others] = Object.values(routes).filter((it) => it === routes[path]);
  return route && others.length === 0 ? route : path;
}

function offered(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [heading, ...lines].map((line) => `# ${line}`) : [];
}
