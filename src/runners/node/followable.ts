import { join } from "node:path";
import { namedMethods } from "../../causes/methods.ts";
import type { Version } from "../../trees/version.ts";
import type { FollowableFiles } from "../workers/workers.ts";
import { SOURCE } from "./imports.ts";
import { runtimeOf } from "./provision/runtime.ts";
import type { FollowedModule } from "./worker/inspect/reach.ts";

/** Which changed files the tracer can follow, and what its worker must know of each. */
export function followableModules(candidate: Version): FollowableFiles {
  const outputs = [
    ...runtimeOf(candidate).provided.outputs.map((path) => join(candidate.tree, path)),
    // Output may also be committed, or be imported by a computed name.
    ...["dist/", "build/", "out/"].map((folder) => join(candidate.root, folder)),
  ];
  return {
    canFollow: ({ file }) => SOURCE.test(file),
    detailsOf: ({ file, text }): Omit<FollowedModule, "path" | "lines"> => ({
      functions: namedMethods(file, text).map(({ from, to }) => [from, to]),
      outputs,
    }),
  };
}
