import { dirname, join } from "node:path";
import { entryAt } from "../../system/files.ts";
import type { Version } from "../../trees/version.ts";
import type { Overlay } from "./overlay.ts";
import { prune } from "./pruning.ts";
import { runGo, toolchainOf, withWorker } from "./toolchain.ts";

/** A package has nothing to build if build constraints leave out its tests. */
export type Built = { state: "built"; path: string } | { state: "empty" } | { state: "failed"; error: string };

const ALL_EXCLUDED = /^package \S+: build constraints exclude all Go files/m;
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
    const given = toolchain.flags.findLast((flag) => /^--?ldflags=/.test(flag))?.replace(/^.*?=/, "") ?? [];
    // Leaving out the information for debuggers makes linking quicker, and profiles do not need it.
    const ldflags = `-ldflags=${[given, "-s", "-w", linkerFlags].flat().join(" ")}`;
    for (;;) {
      const overlay = withWorker(toolchain, new Map([...this.replaced, ...more]));
      const { ok, stderr } = await runGo(this.version, this.folder, [
        "test",
        "-c",
        "-vet=off",
        overlay,
        ldflags,
        "-o",
        path,
      ]);
      if (ok && entryAt(path)) return { state: "built", path };
      if (ok || ALL_EXCLUDED.test(stderr)) return { state: "empty" };
      const lines = stderr.split("\n").filter((line) => line && !/^(#|FAIL|go: downloading)/.test(line));
      const error = ["It does not compile.", ...lines.slice(0, MOST_LINES)].join("\n");
      this.omission ??= error;
      if (!this.mayPrune || !prune(this.replaced, stderr, this.folder))
        return { state: "failed", error: this.omission };
    }
  }

  /** The folders of the packages that go into the binary, apart from the standard library's. */
  async sourceFolders(): Promise<string[]> {
    if (!entryAt(this.folder)) return [];
    const args = ["list", "-e", "-deps", "-test", "-f", "{{if not .Standard}}{{.Dir}}{{end}}"];
    return (await runGo(this.version, this.folder, args)).stdout.split("\n").filter(Boolean);
  }
}
