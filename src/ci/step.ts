import type { Cache } from "../build/context.ts";
import { CannotCompare, messageOf, NothingToCompare } from "../failure.ts";
import type { Forge, PullRequest } from "./forge.ts";
import { type Job, pullOf } from "./job.ts";

/** The CI system's cache. Its entries cannot be changed, so a file that changes is saved as a series of entries. */
export interface JobCache extends Cache {
  restoreLatest(paths: string[], series: string): Promise<boolean>;
  saveLatest(paths: string[], series: string): Promise<void>;
}

/** The sentences that tell a user how to mend each kind of failure on one forge. */
export type Advice = Record<
  "noCheckout" | "cannotFetch" | "cannotRead" | "cannotComment" | "cannotRecord" | "servesStrangers",
  string
>;

export type GitPurpose = "fetch" | "push";

/** One use of Duel within a CI job. Each forge has a subclass, which is all that the code in this folder sees of it. */
export abstract class Step {
  abstract readonly forgeName: string;
  abstract readonly advice: Advice;
  abstract readonly job: Job;
  /** Undefined if the CI system offers no cache. */
  abstract readonly cache: JobCache | undefined;
  /** JSON values that tell this step from every other, and that stay the same from one run to the next. */
  abstract readonly identity: unknown[];
  /** The key that the user chose for this step's comment, to be used in place of `identity`. It may be empty. */
  abstract readonly commentKey: string;
  /** A name by which readers can tell this step's comment from other steps'. It may be empty. */
  abstract readonly title: string;
  /** The token that the step was given, which nothing that it writes may show. It may be empty. */
  abstract readonly token: string;
  /** Whether the step has the means to comment. If not, it does not try. */
  readonly canComment: boolean = true;
  /** Why the forge did not answer, once for each kind of question and reason. */
  readonly unanswered = new Set<string>();
  private subject: Promise<PullRequest | undefined> | undefined;

  /** Connects on first use, so that a run that needs no API does not load a client. */
  abstract forge(): Promise<Forge>;

  /** The value of the Authorization header with which git can do this, or undefined if there is no token. */
  abstract gitAuthorization(purpose: GitPurpose): string | undefined;

  /**
   * Names what tells this step's history from that of other steps that measure the same project. It may be empty.
   * All shards of a run must get the same name, because benchmarks move between them.
   */
  abstract variant(isShard: boolean): string;

  abstract warn(message: string): void;

  /**
   * Asks the forge a question. If that fails, it warns and returns undefined.
   * @param what Completes the warning, which starts like "GitHub could not be asked".
   */
  async ask<T>(what: string, question: (forge: Forge) => Promise<T>): Promise<T | undefined> {
    try {
      return await question(await this.forge());
    } catch (error) {
      const warning = `${this.forgeName} could not be asked ${what}: ${messageOf(error)}`;
      if (!this.unanswered.has(warning)) this.warn(warning);
      this.unanswered.add(warning);
      return undefined;
    }
  }

  /**
   * The pull request that the job is about, if any.
   * @throws In a follow-up job, unless exactly one open pull request has the measured commit as its head.
   */
  pull(): Promise<PullRequest | undefined> {
    this.subject ??= this.findPull();
    return this.subject;
  }

  /** A follow-up job asks the forge, because the files that a fork's run wrote could name any pull request. */
  private async findPull(): Promise<PullRequest | undefined> {
    const { trigger } = this.job;
    if (trigger.kind !== "follow-up") return pullOf(this.job);
    const open = await this.ask("which pull request was measured", async (it) => it.openPullsFrom?.(trigger.source));
    if (!open) return undefined;
    const [pull, other] = open.filter(({ head }) => head === trigger.head);
    if (!pull) throw new NothingToCompare(`No open pull request has ${trigger.head} as its head any more.`);
    if (!other) return pull;
    throw new CannotCompare(
      `Pull requests ${pull.number} and ${other.number} both have ${trigger.head} as their head, and the event does not say which was measured. Close one of them.`,
    );
  }
}
