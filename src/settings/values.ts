import * as z from "zod";
import { CannotCompare, messageOf } from "../failure.ts";

// The rules for settings' values. Each accepts text as well as its own type, because flags and inputs are always text.
// A rule's error completes the sentence "--limit must be …".

const DECIMAL = /^\+?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

function number(error: string, valid: (value: number) => boolean): z.ZodType<number> {
  return z.preprocess(
    (value) => (typeof value === "string" && DECIMAL.test(value) ? Number(value) : value),
    z.number({ error }).refine(valid, { error }),
  );
}

export function count(most: number): z.ZodType<number> {
  return number(`a whole number from 1 to ${most}`, (value) => Number.isInteger(value) && value >= 1 && value <= most);
}

/** Accepts a choice in any letter case, and with underscores for dashes, as Ruby's symbols have them. */
export function choice<const Choices extends readonly string[]>(...choices: Choices): z.ZodType<Choices[number]> {
  return z.preprocess(
    (value) => (typeof value === "string" ? value.toLowerCase().replaceAll("_", "-") : value),
    z.enum(choices, { error: `one of ${choices.join(", ")}` }),
  );
}

export const seconds = number("a number of seconds above 0", (value) => value > 0);
export const secondsOrNone = number("a number of seconds, 0 or more", (value) => value >= 0);

export const ratio = number("a ratio of at least 1, such as 1.02 for 2%", (value) => value >= 1);

export const confidence = number("at least 0.5 and below 1, such as 0.99", (value) => value >= 0.5 && value < 1);

export const share = number("a number, 0 or more, such as 0.05 for 5%", (value) => value >= 0);

export const text = z.string({ error: "text in quotes" }).min(1, "text that is not empty");

/** Only `.duel.rb` can give a function, which takes a version's folder and returns the path of its Ruby. */
export const ruby: z.ZodType<string | ((root: string) => Promise<string>)> = z
  .string({ error: 'version-file, or a path or a version in quotes, such as "3.4"' })
  .pipe(text)
  .transform((value) => (value === "version_file" ? "version-file" : value));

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

const NAMED_COMMAND = "NAME=SHELL COMMAND, such as 'export=bin/export --all'";
const commandPart = z.string({ error: NAMED_COMMAND }).trim().min(1, NAMED_COMMAND);

export const namedCommand = z.preprocess(
  (value) => {
    if (typeof value !== "string") return value;
    const [name, ...rest] = value.split("=");
    return { name, command: rest.join("=") };
  },
  z.strictObject({ name: commandPart, command: commandPart }, { error: NAMED_COMMAND }),
);

/** A value that its rule refuses. */
export class BadValue extends CannotCompare {
  /** @param wanted What the rule accepts, such as "true or false". */
  constructor(
    label: string,
    readonly wanted: string,
    value: unknown,
  ) {
    super(`${label} must be ${wanted}, not ${quoted(value)}.`);
  }
}

/** @param label Says where the user gave the value, such as `--limit`. */
export function check<T>(rule: z.ZodType<T>, given: unknown, label: string): T {
  const value = typeof given === "string" ? given.trim() : given;
  const parsed = rule.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new BadValue(label, parsed.error.issues[0]?.message ?? "valid", value);
}

const LONGEST_QUOTE = 200;

/** A user's value on one line of a message, cut short if it is long. */
export function quoted(value: unknown): string {
  const written = typeof value === "number" ? String(value) : JSON.stringify(value);
  return written.length > LONGEST_QUOTE ? `${written.slice(0, LONGEST_QUOTE)}…` : written;
}
