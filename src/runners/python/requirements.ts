import { basename, join } from "node:path";
import { parse } from "smol-toml";
import * as z from "zod";
import { ifReadable, textOf, upFrom } from "../../system/files.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";
import type { Location } from "../../trees/version.ts";

/** One thing that a side asks to have installed. */
export interface Requirement {
  name: string;
  /** As pip takes it, such as `idna>=3; python_version < "3.12"`. */
  text: string;
  /** Whether the code itself needs it, and not only some tool or an optional feature. */
  isEssential: boolean;
}

type Reader = (text: string, file: string) => Requirement[];

/** Lockfiles come first, since a side's first word on a package is the one that counts. */
const READERS: [RegExp, Reader][] = [
  [/(^|\/)((uv|poetry|pdm)\.lock|pylock(\.[^./]+)?\.toml)$/, fromLockfile],
  [/(^|\/)Pipfile\.lock$/, fromPipfileLock],
  [/(^|\/)([^/]*(requirements|constraints)[^/]*|requirements\/[^/]+)\.txt$/, fromRequirementsFile],
  [/(^|\/)pyproject\.toml$/, fromPyproject],
  [/(^|\/)setup\.(cfg|py)$/, fromSetup],
];

/** A name, and then only what may follow one. That leaves out options, paths and bare URLs. */
const REQUIREMENT = /^([a-z\d][\w.-]*)\s*(?:$|[[(<>=!~;@])/i;

export function canonicalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

export function declaresRequirements(path: string): boolean {
  return READERS.some(([name]) => name.test(path));
}

/** The absolute paths of a side's manifests and lockfiles. A workspace keeps its lockfile above its projects. */
export function manifestsOf({ root, tree }: Location): string[] {
  const inFolder = (folder: string): string[] =>
    matchFiles(folder, folder === root ? ["*", "requirements/*"] : ["*.lock"]).map((file) => join(folder, file));
  const files = upFrom(root, tree).flatMap(inFolder);
  return READERS.flatMap(([name]) => files.filter((file) => name.test(file)));
}

/** All that a side's files ask for. A file that cannot be parsed asks for nothing, and is left to the project's tools. */
export function requirementsOf(location: Location): Requirement[] {
  return manifestsOf(location).flatMap((file) => {
    const read = READERS.find(([name]) => name.test(file))?.[1];
    return ifReadable(() => read?.(textOf(file) ?? "", file)) ?? [];
  });
}

export function requirementsIn(texts: unknown[], isEssential = false): Requirement[] {
  return texts.flatMap((text) => {
    const name = typeof text === "string" && REQUIREMENT.exec(text.trim())?.[1];
    return name ? { name: canonicalName(name), text: text.trim(), isEssential } : [];
  });
}

const list = z.array(z.unknown()).default([]);
const lists = z.record(z.string(), list).default({});

const pyproject = z.object({
  project: z.object({ name: z.string().optional(), dependencies: list, "optional-dependencies": lists }).prefault({}),
  "dependency-groups": lists,
  tool: z
    .object({
      poetry: z
        .object({ name: z.string().optional(), dependencies: z.record(z.string(), z.unknown()).default({}) })
        .prefault({}),
    })
    .prefault({}),
});

/** A folder's `pyproject.toml`, which is empty if there is none that can be read. */
export function pyprojectIn(folder: string): z.output<typeof pyproject> {
  return ifReadable(() => pyproject.parse(parse(textOf(join(folder, "pyproject.toml")) ?? ""))) ?? pyproject.parse({});
}

/** The name under which the project in a folder is installed. */
export function projectNameIn(folder: string): string | undefined {
  const { project, tool } = pyprojectIn(folder);
  const setup = ["setup.cfg", "setup.py"].map((file) => textOf(join(folder, file)) ?? "").join("\n");
  const [, inCfg, inPy] = /^name\s*=\s*([\w.-]+)\s*$|\bsetup\([\s\S]*?\bname\s*=\s*["']([\w.-]+)/m.exec(setup) ?? [];
  const name = project.name ?? tool.poetry.name ?? inCfg ?? inPy;
  return name && canonicalName(name);
}

function fromPyproject(text: string): Requirement[] {
  const { project, tool, "dependency-groups": groups } = pyproject.parse(parse(text));
  // Poetry has ranges of its own, and its lockfile gives the versions.
  const ofPoetry = Object.keys(tool.poetry.dependencies).filter((name) => name !== "python");
  return [
    ...requirementsIn([...project.dependencies, ...ofPoetry], true),
    ...requirementsIn([project["optional-dependencies"], groups].flatMap((it) => Object.values(it).flat())),
  ];
}

const locked = z.object({
  name: z.string(),
  version: z.string().optional(),
  source: z.record(z.string(), z.unknown()).default({}),
  // Each tool has its own name for the condition under which a package is installed.
  "resolution-markers": z.array(z.string()).optional(),
  markers: z.unknown().optional(),
  marker: z.unknown().optional(),
});

function fromLockfile(text: string): Requirement[] {
  const table = parse(text);
  const packages = z.array(locked).parse(table.package ?? table.packages ?? []);
  const texts = packages.map(({ name, version, source, ...conditions }) => {
    const condition = conditions["resolution-markers"]?.join(" or ") ?? conditions.markers ?? conditions.marker;
    // Extras and groups are not known here, so a package that is installed counts whichever asked for it.
    const when = typeof condition === "string" && !/extra|group/.test(condition) ? ` ; ${condition}` : "";
    const git = source.type === "git" ? `${source.url}#${source.resolved_reference}` : source.git;
    if (typeof git === "string") return `${name} @ git+${git.replace(/(\?[^#]*)?#/, "@")}${when}`;
    const isLocal = source.editable ?? source.virtual ?? source.directory ?? source.type === "directory";
    return version && !isLocal && `${name}==${version}${when}`;
  });
  return requirementsIn(texts);
}

function fromPipfileLock(text: string): Requirement[] {
  const section = z.record(z.string(), z.object({ version: z.string().optional() })).default({});
  const sections = z.object({ default: section, develop: section }).parse(JSON.parse(text));
  return Object.entries(sections).flatMap(([which, packages]) => {
    const texts = Object.entries(packages).map(([name, { version }]) => version && name + version);
    return requirementsIn(texts, which === "default");
  });
}

function fromRequirementsFile(text: string, file: string): Requirement[] {
  const lines = text.replace(/\\\r?\n/g, " ").split(/\r?\n/);
  return requirementsIn(
    lines.map((line) => line.replace(/\s(#|--).*/, "")),
    basename(file) === "requirements.txt",
  );
}

/** `install_requires`, where it is a plain list. */
function fromSetup(text: string, file: string): Requirement[] {
  if (file.endsWith(".cfg")) {
    const lines = /^install_requires\s*=(.*(?:\r?\n[ \t]+.*)*)/m.exec(text)?.[1]?.split(/\r?\n/) ?? [];
    return requirementsIn(
      lines.map((line) => line.replace(/\s#.*/, "")),
      true,
    );
  }
  const items = /\binstall_requires\s*=\s*\[((?:"[^"]*"|'[^']*'|#.*|[\s,])*)\]/.exec(text)?.[1] ?? "";
  return requirementsIn(
    [...items.matchAll(/#.*|(["'])(.*?)\1/g)].map(([, , item]) => item),
    true,
  );
}
