import { join } from "node:path";
import * as z from "zod";
import { digest, entryAt, ifReadable, namesIn, textOf, writeWhole } from "../../../system/files.ts";
import type { Environment } from "../../../system/processes.ts";

const VARIABLE = /\bENV(?:\[|\.\w+\??[\s(]*)["'](\w+)["']/g;

const resolutionSchema = z.object({
  loadPath: z.array(z.string()),
  gems: z.array(z.object({ name: z.string(), version: z.string(), spec: z.string().nullable(), dir: z.string() })),
  /** The Gemfiles, the gemspecs on the disk, and what those required. */
  inputs: z.array(z.string()),
});

/** A gem of a resolved bundle. */
export interface BundledGem {
  name: string;
  version: string;
  /** A gemspec that is safe to load in a worker: null for a `path:` gem, whose own may load the library. */
  spec: string | null;
  /** The gem's folder. */
  dir: string;
}

/** What Bundler made of a Gemfile. */
export type Resolution = z.output<typeof resolutionSchema>;

/** Reads what `duel/describe_bundle.rb` wrote. */
export function parseResolution(text: string): Resolution {
  const rows = text.split("\0\0").map((row) => row.split("\0"));
  const of = (kind: string): string[][] => rows.filter(([first]) => first === kind).map((row) => row.slice(1));
  return {
    loadPath: of("path").flat(),
    gems: of("gem").map(([name = "", version = "", dir = "", spec]) => ({ name, version, dir, spec: spec ?? null })),
    inputs: of("input").flat(),
  };
}

/** The resolution that was saved in `folder`, unless a file or variable that it depends on has changed. */
export function keptResolution(folder: string, key: string, env: Environment): Resolution | undefined {
  const schema = z.object({ proof: z.string(), resolution: resolutionSchema });
  const kept = ifReadable(() => schema.parse(JSON.parse(textOf(join(folder, "resolution.json")) ?? "")));
  return kept && kept.proof === proofOf(folder, key, kept.resolution, env) ? kept.resolution : undefined;
}

export function keepResolution(folder: string, key: string, resolution: Resolution, env: Environment): void {
  writeWhole(
    join(folder, "resolution.json"),
    JSON.stringify({ proof: proofOf(folder, key, resolution, env), resolution }),
  );
}

/** The names of the environment variables that a piece of Ruby source reads. */
export function variablesIn(source: string | undefined): string[] {
  return [...(source ?? "").matchAll(VARIABLE)].map(([, name = ""]) => name);
}

function proofOf(folder: string, key: string, { inputs, gems, loadPath }: Resolution, env: Environment): string {
  const texts = [...inputs, ...["Gemfile", "Gemfile.lock", "config"].map((name) => join(folder, name))].map(textOf);
  const variables = texts.flatMap(variablesIn).map((name) => env[name]);
  const onDisk = gems.filter(({ spec }) => spec === null).map(({ dir }) => dir);
  // A gemspec may read its version from a VERSION file, which Bundler does not list among its inputs.
  const versions = onDisk.map((dir) => [
    textOf(join(dir, "VERSION")),
    namesIn(dir).filter((name) => name.endsWith(".gemspec")),
  ]);
  const installed = [...gems.flatMap(({ spec }) => spec ?? []), ...loadPath].filter(
    (path) => !onDisk.some((dir) => path.startsWith(`${dir}/lib`)),
  );
  return digest(
    key,
    texts,
    variables,
    versions,
    installed.map((path) => entryAt(path) !== undefined),
  );
}
