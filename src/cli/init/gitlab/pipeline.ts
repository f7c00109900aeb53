import { join } from "node:path";
import { parseAllDocuments, stringify } from "yaml";
import * as z from "zod";
import { entryAt, ifReadable, textOf } from "../../../system/files.ts";
import { matchFiles } from "../../../trees/benchmark-files.ts";

export const MAIN_FILE = ".gitlab-ci.yml";

type Config = Record<string, unknown>;

const list = z.unknown().transform((value) => [value].flat(Number.POSITIVE_INFINITY));
const rule = z.object({ if: z.string(), when: z.string().optional() });
const job = z.object({ rules: list.optional(), only: z.unknown().optional() });
const hasRules = z.object({ rules: z.array(z.unknown()).min(1) });

const IN_MERGE_REQUEST = /==\s*["']merge_request_event|\$CI_MERGE_REQUEST_I?ID\b(?!\s*==)/;

const RULES = [
  { if: '$CI_PIPELINE_SOURCE == "merge_request_event"' },
  { if: "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH" },
];

/** The pipeline that a repository already has, as far as its own files show it. */
export class Pipeline {
  readonly exists: boolean;
  private readonly text: string;
  private readonly configs: Config[];

  constructor(top: string) {
    this.exists = entryAt(join(top, MAIN_FILE)) !== undefined;
    this.text = textOf(join(top, MAIN_FILE)) ?? "";
    const others = matchFiles(top, [".gitlab/**/*.{yml,yaml}"]).map((file) => textOf(join(top, file)) ?? "");
    this.configs = [this.text, ...others].map(configIn);
  }

  hasJob(name: string): boolean {
    return this.configs.some((config) => name in config);
  }

  /** What the user must do for the pipeline to include a file. A second `include` key would replace the first. */
  adviceToInclude(file: string): string[] {
    const included = this.configs[0]?.include;
    if (!this.exists || JSON.stringify(included ?? "").includes(file)) return [];
    return included
      ? [`To run the job, add this to the list under include in ${MAIN_FILE}:\n\n  - local: ${file}\n`]
      : [`To run the job, add this to ${MAIN_FILE}:\n\n${including(file)}`];
  }

  /**
   * The keys that make a new job run where the others do, and start no pipeline of its own. A merge request pipeline
   * that held only Duel would take the place of the branch's, and so let a merge request in with failing tests.
   */
  placement(): Config {
    if (!this.exists) return { rules: RULES };
    const decidesCentrally = this.configs.some(({ workflow }) => hasRules.safeParse(workflow).success);
    const needsRules = !decidesCentrally && this.configs.flatMap(Object.values).some(runsInMergeRequests);
    // The pipeline's own scripts, services and caches are for another image. Its runners will do.
    return { stage: this.stage(), needs: [], inherit: { default: ["tags"] }, ...(needsRules && { rules: RULES }) };
  }

  /** A job in an unlisted stage breaks the whole pipeline. Every pipeline has `.post`, whatever it includes. */
  private stage(): string {
    const [main = {}] = this.configs;
    if (!main.stages) return main.include || Object.keys(main).length === 0 ? ".post" : "test";
    const stages = list.parse(main.stages);
    return stages.includes("test") ? "test" : ".post";
  }
}

export function including(file: string): string {
  return stringify({ include: [{ local: file }] });
}

/** A file may start with a document that declares its inputs. */
function configIn(text: string): Config {
  const read = (): unknown =>
    parseAllDocuments(text, { logLevel: "silent", merge: true }).at(-1)?.toJS({ maxAliasCount: -1 });
  return z.record(z.string(), z.unknown()).safeParse(ifReadable(read)).data ?? {};
}

function runsInMergeRequests(value: unknown): boolean {
  const { rules = [], only = "" } = job.safeParse(value).data ?? {};
  const allows = (it?: z.output<typeof rule>): boolean => it?.when !== "never" && IN_MERGE_REQUEST.test(it?.if ?? "");
  return JSON.stringify(only).includes('"merge_requests"') || rules.some((it) => allows(rule.safeParse(it).data));
}
