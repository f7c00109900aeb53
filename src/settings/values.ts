import * as z from "zod";
import { CannotCompare, messageOf } from "../failure.ts";

// Each schema takes a value typed as text. Its error completes the sentence "--limit must be …".

const DECIMAL = /^\+?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

function number(error: string, valid: (value: number) => boolean): z.ZodType<number> {
  return z.preprocess(
    (value) => (typeof value === "string" && DECIMAL.test(value) ? Number(value) : value),
    z.number({ error }).refine(valid, { error }),
  );
}

function count(most: number): z.ZodType<number> {
  return number(`a whole number from 1 to ${most}`, (value) => Number.isInteger(value) && value >= 1 && value <= most);
}

/** In any letter case, and with Ruby's underscores for dashes. */
function choice<const Choices extends readonly string[]>(...choices: Choices): z.ZodType<Choices[number]> {
  return z.preprocess(
    (value) => (typeof value === "string" ? value.toLowerCase().replaceAll("_", "-") : value),
    z.enum(choices, { error: `one of ${choices.join(", ")}` }),
  );
}

const seconds = number("a number of seconds above 0", (value) => value > 0);
export const secondsOrNone = number("a number of seconds, 0 or more", (value) => value >= 0);

/** The settings that both an option and `.duel.rb` can give as one plain value. */
export const RULES = {
  limit: number("a ratio of at least 1, such as 1.02 for 2%", (value) => value >= 1),
  confidence: number("at least 0.5 and below 1, such as 0.99", (value) => value >= 0.5 && value < 1),
  timeout: seconds,
  timeLimit: seconds,
  warm: secondsOrNone,
  jobs: count(256),
  processes: count(1000),
  comment: choice("changes", "failures", "results", "always", "never"),
  failOn: choice("every-run", "pull-requests", "never"),
  pushBase: choice("before", "last-passed"),
};

export const share = number("a number, 0 or more, such as 0.05 for 5%", (value) => value >= 0);

export const text = z.string({ error: "text" });

export const flag = z.union([z.boolean(), z.stringbool()], { error: "true or false" });

const RUBY_ANCHORS: Record<string, string> = { "\\A": "^", "\\z": "$", "\\Z": "$" };

/** JavaScript would silently read Ruby's anchors as letters, so they are translated. */
export const pattern = text.transform((source, context) => {
  try {
    return new RegExp(source.replace(/\\./g, (escaped) => RUBY_ANCHORS[escaped] ?? escaped));
  } catch (error) {
    context.addIssue(`a regular expression (${messageOf(error).split(": ").at(-1)?.toLowerCase()})`);
    return z.NEVER;
  }
});

const SHARD = "K/N with K from 1 to N and N at most 9,999, such as 2/4";

export const shard = text
  .regex(/^\d{1,4} *\/ *\d{1,4}$/, SHARD)
  .transform((value) => ({ index: Number(value.split("/")[0]), count: Number(value.split("/")[1]) }))
  .refine(({ index, count }) => index >= 1 && index <= count, SHARD);

export const namedCommand = text
  .transform((value) => {
    const [name = "", ...rest] = value.split("=");
    return { name: name.trim(), command: rest.join("=").trim() };
  })
  .refine(({ name, command }) => name && command, "NAME=SHELL COMMAND, such as 'export=bin/export --all'");

/** @param label Where the user gave the value, such as `--limit`. */
export function check<T>(schema: z.ZodType<T>, value: unknown, label: string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new CannotCompare(`${label} must be ${parsed.error.issues[0]?.message}, not ${JSON.stringify(value)}.`);
}

/** Runs every reader, so that all the mistakes are reported at once. What is undefined is left out. */
export function readAll<T extends object>(readers: { [Key in keyof T]: () => T[Key] | undefined }): Partial<T> {
  const values: Partial<T> = {};
  const mistakes = new Set<string>();
  for (const key of Object.keys(readers) as (keyof T)[]) {
    try {
      const value = readers[key]();
      if (value !== undefined) values[key] = value;
    } catch (error) {
      if (!(error instanceof CannotCompare)) throw error;
      mistakes.add(error.message);
    }
  }
  if (mistakes.size > 0) throw new CannotCompare([...mistakes].join("\n"));
  return values;
}
