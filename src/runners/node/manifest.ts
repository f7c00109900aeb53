import { join } from "node:path";
import * as z from "zod";
import { entryAt, ifReadable, textOf, upFrom } from "../../system/files.ts";

export const MANIFEST = "package.json";

const strings = z.record(z.string(), z.string()).catch({});
const globs = z.array(z.string());

/** The fields that Duel reads. One of the wrong shape counts as absent, and is left to the package manager to refuse. */
const schema = z.looseObject({
  name: z.string().optional().catch(undefined),
  version: z.string().optional().catch(undefined),
  main: z.string().optional().catch(undefined),
  packageManager: z.string().catch(""),
  scripts: strings,
  dependencies: strings,
  devDependencies: strings,
  optionalDependencies: strings,
  peerDependencies: strings,
  workspaces: z.union([globs, z.object({ packages: globs }).transform(({ packages }) => packages)]).catch([]),
});

export type Manifest = z.output<typeof schema>;

export const NO_MANIFEST: Manifest = schema.parse({});

/** @throws if the text is not a JSON object. */
export function parseManifest(text: string): Manifest {
  return schema.parse(JSON.parse(text));
}

/** A folder's package.json. Undefined if there is none that can be read. */
export function manifestIn(folder: string): Manifest | undefined {
  const text = textOf(join(folder, MANIFEST));
  return text === undefined ? undefined : ifReadable(() => parseManifest(text));
}

/** The folders that have a package.json, from `folder` up to `top`. */
export function packagesAround(folder: string, top: string): string[] {
  return upFrom(folder, top).filter((each) => entryAt(join(each, MANIFEST)));
}

/** The dependencies that an installation must have, as name => range. */
export function requiredBy({ dependencies, devDependencies }: Manifest): Record<string, string> {
  return { ...devDependencies, ...dependencies };
}
