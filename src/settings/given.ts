import type * as z from "zod";
import { check } from "./values.ts";

/** Flags or inputs as they were typed, by flag name. */
export type RawOptions = Record<string, string | string[] | boolean | undefined>;

/** Looks an option up among a front's own, and then in its `DUEL_<NAME>` variable. An empty value is an absent one. */
export class Given {
  constructor(
    private readonly raw: RawOptions,
    private readonly labelOf: (name: string) => string,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  /** Where the option's value came from, for a message. */
  label(name: string): string {
    return isEmpty(this.raw[name]) ? variableOf(name) : this.labelOf(name);
  }

  one<T>(name: string, schema: z.ZodType<T>): T | undefined {
    const value = this.find(name);
    if (value === undefined) return undefined;
    return check(schema, typeof value === "string" ? value.trim() : value, this.label(name));
  }

  /** A repeatable option, given as a list or as text with an item on each line. */
  many<T>(name: string, schema: z.ZodType<T>): T[] | undefined {
    const value = this.find(name);
    if (value === undefined) return undefined;
    return (Array.isArray(value) ? value : String(value).split(/[\r\n]/))
      .filter((item) => !isEmpty(item))
      .map((item) => check(schema, item.trim(), this.label(name)));
  }

  private find(name: string): RawOptions[string] {
    return [this.raw[name], this.env[variableOf(name)]].find((value) => !isEmpty(value));
  }
}

function variableOf(name: string): string {
  return `DUEL_${name.toUpperCase().replaceAll("-", "_")}`;
}

function isEmpty(value: RawOptions[string]): boolean {
  return String(value ?? "").trim() === "";
}
