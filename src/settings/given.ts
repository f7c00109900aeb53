import type * as z from "zod";
import { check } from "./values.ts";

/** Flags or inputs as they were typed, by flag name. */
export type RawOptions = Record<string, string | string[] | boolean | undefined>;

/** Looks for an option among the flags or inputs, and then in its `DUEL_<NAME>` variable. Empty means absent. */
export class Given {
  constructor(
    private readonly raw: RawOptions,
    private readonly labelOf: (name: string) => string,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  /** Names the flag, input or variable that gave the option's value, for use in a message. */
  label(name: string): string {
    return isEmpty(this.raw[name]) ? variableOf(name) : this.labelOf(name);
  }

  one<T>(name: string, schema: z.ZodType<T>): T | undefined {
    const value = this.find(name);
    if (value === undefined) return undefined;
    return check(schema, value, this.label(name));
  }

  /** The option's value as it was typed. */
  find(name: string): RawOptions[string] {
    const value = [this.raw[name], this.env[variableOf(name)]].find((value) => !isEmpty(value));
    return Array.isArray(value) ? value.filter((item) => !isEmpty(item)) : value;
  }
}

function variableOf(name: string): string {
  return `DUEL_${name.toUpperCase().replaceAll("-", "_")}`;
}

function isEmpty(value: RawOptions[string]): boolean {
  return String(value ?? "").trim() === "";
}
