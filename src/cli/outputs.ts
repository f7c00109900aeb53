import { existsSync, mkdirSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { CannotCompare, reasonOf } from "../failure.ts";
import type { Given } from "../settings/given.ts";
import { text } from "../settings/values.ts";
import { print, printRaw } from "./streams.ts";

export const FORMATS = ["json", "markdown", "html"] as const;
const STANDARD_OUTPUT = ["-", "/dev/stdout"];

type Format = (typeof FORMATS)[number] | "badge";

interface OutputFile {
  format: Format;
  path: string;
  label: string;
}

/** A command's report in each of its formats. Only the formats that were asked for are rendered. */
export interface Renderings {
  data: unknown;
  markdown(): string;
  html?(): string;
  badge?(): string;
  /** What is printed unless another form takes its place. */
  text(): string;
}

/** The places where `--json`, `--markdown` and `--html` send a report. */
export class Outputs {
  private files: OutputFile[] = [];
  private printed: Format | undefined;

  /** @param inputs Files that the command reads, and so must not write. */
  constructor(given: Given, inputs: string[] = [], formats: readonly Format[] = ["json", "markdown"]) {
    for (const format of formats) {
      const path = given.one(format, text);
      if (path === undefined) continue;
      if (!STANDARD_OUTPUT.includes(path)) this.addFile({ format, path, label: given.label(format) }, inputs);
      else if (this.printed)
        throw new CannotCompare(`Only one of --${this.printed} and --${format} can go to standard output.`);
      else this.printed = format;
    }
  }

  /** Whether standard output is free for the text that people read. */
  get printsText(): boolean {
    return this.printed === undefined;
  }

  wants(format: Format): boolean {
    return this.printed === format || this.files.some((file) => file.format === format);
  }

  /** Fails now if writing would fail later. An earlier result is emptied, so that it cannot pass for this run's. */
  claim(): void {
    this.eachFile(({ path }) => {
      const existed = existsSync(path);
      // Opening a pipe and closing it again would tell its reader that there is no more.
      if (existed && statSync(path).isFIFO()) return;
      writeFileSync(path, "");
      if (!existed) rmSync(realpathSync(path));
    });
  }

  /**
   * Refuses to overwrite an input. In `--json *.json`, the shell makes the first input the option's value.
   * @throws CannotCompare
   */
  async spare(kind: string, isInput: (path: string, format: Format) => Promise<boolean>): Promise<void> {
    for (const { path, label, format } of this.files) {
      if (!existsSync(path) || !statSync(path).isFile() || !(await isInput(path, format).catch(() => false))) continue;
      throw new CannotCompare(`${label} would overwrite ${path}, which is ${kind}. Give ${label} a file of its own.`);
    }
  }

  /**
   * Writes the files at once, as the process may be about to end. It prints even if that fails, so the report is not
   * lost.
   */
  async deliver(renderings: Renderings): Promise<void> {
    const render = (format: Format): string =>
      `${format === "json" ? JSON.stringify(renderings.data, null, 2) : (renderings[format]?.() ?? "").trimEnd()}\n`;
    try {
      this.eachFile(({ format, path }) => writeFileSync(path, render(format)));
    } finally {
      await (this.printed ? printRaw(render(this.printed)) : print(renderings.text()));
    }
  }

  private addFile(file: OutputFile, inputs: string[]): void {
    const { path, label } = file;
    if (path.startsWith("-")) throw new CannotCompare(`${label} must be followed by a file, not ${path}.`);
    if ([...inputs, ...this.files.map((other) => other.path)].map(placeOf).includes(placeOf(path))) {
      throw new CannotCompare(`${label} would overwrite ${path}, which this command also uses. Name another file.`);
    }
    this.files.push(file);
  }

  /** A file that fails is reported once and given up. The others are still written. */
  private eachFile(use: (file: OutputFile) => void): void {
    const failures: string[] = [];
    for (const file of this.files) {
      try {
        makeFolder(dirname(resolve(file.path)));
        use(file);
      } catch (error) {
        this.files = this.files.filter((other) => other !== file);
        failures.push(`Cannot write ${file.path}, the file for ${file.label}: ${reasonOf(error)}.`);
      }
    }
    if (failures.length > 0) throw new CannotCompare(failures.join("\n"));
  }
}

/** Node's recursive `mkdir` never returns where a folder exists but refuses children, as /proc does. */
function makeFolder(folder: string): void {
  if (existsSync(folder)) return;
  makeFolder(dirname(folder));
  try {
    mkdirSync(folder);
  } catch (error) {
    // Another shard may have just made it.
    if (!existsSync(folder)) throw error;
  }
}

function placeOf(path: string): string {
  return existsSync(path) && statSync(path).isFile() ? realpathSync(path) : resolve(path);
}
