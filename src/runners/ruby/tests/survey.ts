import type { Comparison } from "../../comparison.ts";
import type { Databases } from "./databases.ts";
import { type NamedTest, namedTest } from "./matching.ts";
import { type Request, SKIPPED } from "./protocol.ts";
import { TestSuite } from "./test-suite.ts";
import { visitorsOf } from "./uncompared.ts";

/** What the candidate's tests do when they run alone. */
export interface Surveyed {
  /** Each action, at the place of a test that visits it, with that test's request. */
  actions: (NamedTest & { request: Request })[];
  /** The files that did not load. */
  unloaded: { file: string; error: string }[];
  failing: (NamedTest & { failure: string })[];
}

/** Runs each of the candidate's tests once. An action's request is its last, which is the likeliest to be warm. */
export async function surveyTests(comparison: Comparison, files: string[], databases: Databases): Promise<Surveyed> {
  const { root } = comparison.versions.candidate;
  const suite = new TestSuite(comparison, "candidate", databases, files);
  try {
    const { tests, failures } = await suite.load();
    const named = tests.map((test) => namedTest(test, root));
    const runs = await suite.run(new Map(tests.map((_, index) => [index, index])));
    const actions = [...visitorsOf(runs)].flatMap(([name, visitors]) => {
      const index = visitors.at(-1) ?? -1;
      const request = runs.get(index)?.requests.findLast(({ action }) => action === name);
      return named[index] && request ? { ...named[index], name, request } : [];
    });
    const failing = named.flatMap((test, index) => {
      const failure = runs.get(index)?.failure;
      return failure && failure !== SKIPPED ? { ...test, failure } : [];
    });
    return { actions: actions.sort((one, other) => (one.name < other.name ? -1 : 1)), unloaded: failures, failing };
  } finally {
    await suite.stop();
  }
}
