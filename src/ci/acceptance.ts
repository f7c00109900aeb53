import { countsOf } from "../report/findings.ts";
import { accept } from "../result/accept.ts";
import { parseAcceptances } from "../result/acceptance.ts";
import type { Result } from "../result/result.ts";
import type { Forge, PullRequest } from "./forge.ts";
import { type Commit, isForPullRequest } from "./job.ts";
import type { Step } from "./step.ts";

/** Lists the compared commits, newest first. It returns undefined if they are not known. */
export type ListCommits = () => Promise<Commit[] | undefined>;

/** Text that may hold `Duel-Accept` lines, and the pull request that it came in by, if any. */
interface Source {
  texts: string[];
  pull?: PullRequest;
  /** Whether the run is about that pull request, so that its label counts. */
  own?: boolean;
}

/** Finding a commit's pull request costs one API call, and a repository may be allowed only a thousand an hour. */
const MOST_COMMITS_TRACED = 50;

/** Marks the regressions that the label or a `Duel-Accept` line accepts. If there are none, the forge is not asked. */
export async function applyAcceptance(
  step: Step,
  result: Result,
  label: string | null,
  listCommits: ListCommits,
): Promise<Result> {
  if (countsOf(result).regressions === 0 && result.unprepared !== "baseline") return result;
  const judged = await acceptFrom(await sourcesOf(step, await listCommits()), step, result, label);
  // What cannot be checked is not accepted, or an outage would pass anyone's regression. The report says why it fails.
  // The job that merges shards asks again.
  if (step.unanswered.size === 0 || result.shard || !["failed", "error"].includes(judged.status)) return judged;
  const doubt = `${step.forgeName} did not answer, so a label or a \`Duel-Accept\` line may have been missed. ${step.advice.cannotRead} Then run the job again.`;
  return { ...judged, warnings: [...new Set([...judged.warnings, doubt])] };
}

async function acceptFrom(sources: Source[], step: Step, result: Result, label: string | null): Promise<Result> {
  const all = acceptsAll(sources, label);
  const written = sources
    .map(({ pull, texts }) => ({ pull, lines: texts.flatMap((text) => parseAcceptances(text)) }))
    .filter(({ lines }) => lines.length > 0 && !all);
  const trusted = await Promise.all(written.map(({ pull }) => !pull || isFromInsider(step, pull)));
  const accepted = accept(result, { all, lines: written.flatMap(({ lines }, index) => (trusted[index] ? lines : [])) });
  if (all && !sources.every(({ pull }) => hasLabel(pull, label))) {
    const wide = `The label \`${label}\` accepted all that changed since the baseline, including commits that did not come in by a pull request with that label.`;
    return { ...accepted, warnings: [...accepted.warnings, wide] };
  }
  // A shard gives no advice, because the job that merges shards repeats its message and may find the label by then.
  if (label && !all && result.unprepared === "baseline" && !result.shard && sources.some(({ own }) => own)) {
    accepted.message = withAdvice(result.message ?? "", label);
  }
  if (trusted.every(Boolean)) return accepted;
  const advice = label ? ` A maintainer can add the label \`${label}\`.` : "";
  const ignored = `A \`Duel-Accept\` line from an outside contributor does not count.${advice}`;
  return { ...accepted, warnings: [...new Set([...accepted.warnings, ignored])] };
}

/** Whether the label would accept a regression in these commits. */
export async function isLabelled(step: Step, label: string | null, listCommits: ListCommits): Promise<boolean> {
  return acceptsAll(await sourcesOf(step, await listCommits()), label);
}

function acceptsAll(sources: Source[], label: string | null): boolean {
  return sources.some(({ pull, own }) => own && hasLabel(pull, label));
}

/** Adds the advice to the first line, as the rest is a log. A result from a fork's run may have it already. */
function withAdvice(message: string, label: string): string {
  const advice = ` If this pull request repairs that, the label \`${label}\` lets it pass without a baseline.`;
  return message.includes(advice) ? message : message.replace(/$/m, () => advice);
}

function hasLabel(pull: PullRequest | undefined, label: string | null): boolean {
  return Boolean(pull?.labels.some((name) => name.toLowerCase() === label?.toLowerCase()));
}

async function sourcesOf(step: Step, commits: Commit[] | undefined): Promise<Source[]> {
  const { trigger } = step.job;
  const messages = commits?.map(({ message }) => message);
  if (isForPullRequest(step.job)) {
    const known = await step.pull();
    if (!known) return [];
    const live = trigger.kind === "follow-up" || !known.number ? known : ask(step, (forge) => forge.pull(known.number));
    const [pull = known, texts] = await Promise.all([live, messages ?? messagesOf(step, known.number)]);
    return [{ pull, own: true, texts: [pull.description, ...texts] }];
  }
  if (trigger.kind !== "merge-queue") return sourcesOfBranch(step, commits ?? []);
  const number = trigger.pullNumber;
  if (!number) return [];
  // A squash may have dropped the messages of the pull request's own commits.
  const [pull = trigger.pull, texts] = await Promise.all([
    ask(step, (forge) => forge.pull(number)),
    messagesOf(step, number),
  ]);
  return pull ? [{ pull, own: true, texts: [pull.description, ...texts, ...(messages ?? [])] }] : [];
}

/** A push inherits the acceptances of the pull requests that it merges. Other events span too many to look up. */
async function sourcesOfBranch(step: Step, commits: Commit[]): Promise<Source[]> {
  const pushed = step.job.trigger.kind === "push";
  const withLines = commits.filter(({ message }) => parseAcceptances(message).length > 0);
  const traced = [...new Set([...withLines, ...commits.filter(({ mainline }) => pushed && mainline)])];
  const sources = await Promise.all(
    traced.slice(0, MOST_COMMITS_TRACED).map(async ({ sha, message }): Promise<Source> => {
      const pulls = await ask(step, (forge) => forge.pullsWith(sha));
      // Without an answer, the commit could be an outside contributor's, so its message does not count.
      if (!pulls) return { texts: [] };
      return { texts: [message], pull: pulls.find(({ merged, head }) => merged || head === step.job.sha) };
    }),
  );
  const merged = new Map(sources.flatMap(({ pull }) => (pull && pushed ? [[pull.number, pull] as const] : [])));
  const inherited = [...merged.values()].map(async (pull): Promise<Source> => {
    return { pull, own: true, texts: [pull.description, ...(await messagesOf(step, pull.number))] };
  });
  return [...sources, ...(await Promise.all(inherited))];
}

async function messagesOf(step: Step, pull: number): Promise<string[]> {
  return (pull > 0 && (await ask(step, (forge) => forge.commitMessages(pull)))) || [];
}

/** Someone whose membership is private looks like an outsider, so the forge is also asked whether they can push. */
async function isFromInsider(step: Step, { fromMember, author }: PullRequest): Promise<boolean> {
  if (fromMember) return true;
  return Boolean(author && (await ask(step, (forge) => forge.canPush(author))));
}

function ask<T>(step: Step, question: (forge: Forge) => Promise<T>): Promise<T | undefined> {
  return step.ask("whether the regression is accepted", question);
}
