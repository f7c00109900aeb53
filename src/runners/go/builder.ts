import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { entryAt } from "../../system/files.ts";
import type { Version } from "../../trees/version.ts";
import { type LinkCommand, linkCommandIn, SHOW_COMMANDS } from "./linker.ts";
import type { Overlay } from "./overlay.ts";
import { prune } from "./pruning.ts";
import { runGo, runTool, type Toolchain, toolchainOf, withWorker } from "./toolchain.ts";

/** A package has nothing to build if build constraints leave out its tests. */
export type Built = { state: "built"; path: string } | { state: "empty" } | { state: "failed"; error: string };

const ALL_EXCLUDED = /^package \S+: build constraints exclude all Go files/m;
const NO_ERROR = /^(#|FAIL|go: downloading)/;
const MOST_LINES = 12;

/** By the folder of their package, which is "." for the project's own, some files in the project. */
export function byPackage(files: string[]): Map<string, string[]> {
  const packages = new Map<string, string[]>();
  for (const file of files) packages.set(dirname(file), [...(packages.get(dirname(file)) ?? []), file]);
  return packages;
}

/** Builds the test binary of one package on one side. */
export class Builder {
  readonly folder: string;
  /** Why some of the test files' declarations were left out, if any were. */
  omission?: string;
  private readonly replaced: Overlay = new Map();
  private link?: LinkCommand;

  /** @param mayPrune Whether its test files may be the other side's, so that parts of them need not compile. */
  constructor(
    readonly version: Version,
    readonly name: string,
    private readonly mayPrune: boolean,
  ) {
    this.folder = join(version.root, name);
  }

  /** @param more Files of the project to replace. */
  async build(path: string, linkerFlags: string[] = [], more: Overlay = new Map()): Promise<Built> {
    if (!entryAt(this.folder)) return { state: "failed", error: `The ${this.version.side} has no ${this.name}.` };
    const toolchain = toolchainOf(this.version);
    const compile = (...flags: string[]): ReturnType<typeof runGo> => {
      // Without the directive, the compiler's errors would name the overlay's copy of a file.
      const pruned = [...this.replaced].map(([file, text]) => [file, `//line ${file}:1:1\n${text}`] as const);
      const overlay = withWorker(toolchain, new Map([...pruned, ...more]));
      const args = [...buildFlags(toolchain, linkerFlags), ...flags, overlay, "-o", path];
      return runGo(this.version, this.folder, ["test", "-c", ...args]);
    };
    for (;;) {
      const { ok, stderr } = await compile(...SHOW_COMMANDS);
      if (ok && entryAt(path)) {
        this.link = linkCommandIn(stderr);
        return { state: "built", path };
      }
      if (ok || ALL_EXCLUDED.test(stderr)) return { state: "empty" };
      const mended = this.mayPrune ? prune(this.replaced, stderr, this.folder) : [];
      if (mended.length === 0) break;
      this.omission ??= notCompiling(mended);
    }
    if (this.omission) return { state: "failed", error: this.omission };
    // This time the errors are not mixed with the commands.
    const lines = (await compile()).stderr.split("\n");
    return { state: "failed", error: notCompiling(lines.filter((line) => line && !NO_ERROR.test(line))) };
  }

  /** Makes the binary that was last built once more, with other flags. */
  async relink(path: string, linkerFlags: string[]): Promise<Built> {
    mkdirSync(dirname(path), { recursive: true });
    const command = this.link?.([...linkerFlags, "-o", path]);
    const isLinked = command && (await runTool(this.version, this.folder, command)).ok;
    return isLinked ? { state: "built", path } : this.build(path, linkerFlags);
  }

  /** The folders of the packages that go into the binary, apart from the standard library's. */
  async sourceFolders(): Promise<string[]> {
    if (!entryAt(this.folder)) return [];
    const args = ["list", "-e", "-deps", "-test", "-f", "{{if not .Standard}}{{.Dir}}{{end}}"];
    return (await runGo(this.version, this.folder, args)).stdout.split("\n").filter(Boolean);
  }
}

function buildFlags({ flags }: Toolchain, linkerFlags: string[]): string[] {
  const given = (name: string): string | undefined =>
    flags.findLast((flag) => flag.replace(/^--?/, "").startsWith(`${name}=`))?.replace(/^.*?=/, "");
  return [
    "-vet=off",
    // Profiles need whole paths.
    "-trimpath=false",
    // With all of the compiler's errors, pruning takes fewer tries.
    ...(given("gcflags") ? [] : ["-gcflags=-e"]),
    // Leaving out the information for debuggers makes linking quicker.
    `-ldflags=${[given("ldflags") ?? [], "-s", "-w", linkerFlags].flat().join(" ")}`,
  ];
}

function notCompiling(errors: string[]): string {
  return ["It does not compile.", ...errors.slice(0, MOST_LINES)].join("\n");
}
