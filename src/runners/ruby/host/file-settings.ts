import * as z from "zod";
import type { Settings } from "../../../settings/settings.ts";
import { RULES } from "../../../settings/values.ts";
import type { Request } from "./connection.ts";

/** Only what `.duel.rb` set. */
export type FileSettings = Partial<Settings>;

const list = z.array(z.string());

export const writtenSettings = z
  .object({
    benchmarks: list,
    scripts: list,
    watch: list,
    ignore: list,
    copy: list,
    releaseTags: list,
    build: z.string().nullable(),
    sharedBundle: z.boolean(),
    mainBranch: z.string(),
    /** True for a lambda, which only the Ruby process can call. */
    ruby: z.union([z.string(), z.literal(true)]),
    limit: z.number(),
    notice: z.number(),
    strict: z.boolean(),
    confidence: z.number(),
    timeout: z.number(),
    timeLimit: z.number(),
    warm: z.number(),
    jobs: z.number(),
    processes: z.number(),
    comment: RULES.comment,
    failOn: RULES.failOn,
    acceptLabel: z.string().nullable(),
    pushBase: RULES.pushBase,
  })
  .partial();

/** @param ask Reaches a process that has read the file. */
export function toFileSettings(
  { ruby, ...rest }: z.output<typeof writtenSettings>,
  seconds: number,
  ask: (request: Request<string>) => Promise<string>,
): FileSettings {
  if (ruby === undefined) return rest;
  const choose = (root: string): Promise<string> =>
    ask({ message: { do: "choose_ruby", root }, answer: z.string(), doing: "The lambda of c.ruby", seconds });
  return { ...rest, ruby: ruby === true ? choose : ruby };
}
