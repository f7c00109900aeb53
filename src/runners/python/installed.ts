import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ifReadable, namesIn, textOf } from "../../system/files.ts";
import { canonicalName } from "./requirements.ts";

/** A package as an installer recorded it. */
export interface Distribution {
  name: string;
  version: string;
  /** The folder on Python's search path that holds it. */
  dir: string;
  /** Its `.dist-info` folder. */
  record: string;
}

const RECORD_NAME = /^([^-]+)-([^-]+)(?:-py[\d.]+)?\.(?:dist|egg)-info$/;

/** The packages in some folders. Of two with one name, the first hides the other. */
export function installedIn(folders: string[]): Distribution[] {
  const all = folders.flatMap((dir) =>
    namesIn(dir).flatMap((entry) => {
      const [, name, version] = RECORD_NAME.exec(entry) ?? [];
      return name && version ? { name: canonicalName(name), version, dir, record: join(dir, entry) } : [];
    }),
  );
  return [...new Map(all.toReversed().map((it) => [it.name, it])).values()];
}

/** The folder that a package was installed from, if it was one. */
export function sourceOf({ record }: Distribution): string | undefined {
  return ifReadable(() => {
    const { url, dir_info } = JSON.parse(textOf(join(record, "direct_url.json")) ?? "{}");
    return dir_info && realpathSync(fileURLToPath(url));
  });
}

/**
 * A package's outermost modules, relative to its `dir`: `shop/__init__.py`, `six.py`, `google/shop/__init__.py`.
 * An editable install has none, apart from the hook that leads to its source.
 */
export function modulesOf({ record }: Distribution): string[] {
  const lines = (textOf(join(record, "RECORD")) ?? "").split("\n");
  const files = lines.flatMap((line) => /^(?!\.\.\/)[^,"]+\.(?:py|so)(?=,)/.exec(line) ?? []);
  const packages = files.filter((file) => file.endsWith("/__init__.py"));
  const isInner = (file: string): boolean => packages.some((it) => it !== file && file.startsWith(`${dirname(it)}/`));
  return files.filter((file) => !isInner(file) && !file.includes("editable"));
}

/** The absolute paths of the folders and files that hold a package's modules. */
export function modulePathsOf(distribution: Distribution): string[] {
  return modulesOf(distribution).map((module) => join(distribution.dir, module.replace(/\/__init__\.py$/, "")));
}
