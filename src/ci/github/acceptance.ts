import { countsOf } from "../../report/findings.ts";
import { accept } from "../../result/accept.ts";
import { parseAcceptances } from "../../result/acceptance.ts";
import type { Result } from "../../result/result.ts";
import type { GitHub } from "./github.ts";
import type { PullRequest } from "./job.ts";
import type { Step } from "./step.ts";

/** A commit that the candidate has and the baseline lacks. */
export interface Commit {
  sha: string;
  message: string;
  /** Whether it lies on the candidate's line of first parents, where merges of pull requests land. */
  mainline: boolean;
}

/** The newest first. Undefined where there is no checkout to ask. */
export type ListCommits = () => Promise<Commit[] | undefined>;

/** Text that may hold `Duel-Accept` lines, and the pull request that it came in by, if any. */
interface Source {
  texts: string[];
  pull?: PullRequest;
  /** Whether the run is about that pull request, so that its label counts. */
  own?: boolean;
}

/** Each costs a call, of the thousand that a repository's workflows may make in an hour. */
const MOST_COMMITS_TRACED = 50;

const INSIDERS = ["OWNER", "MEMBER", "COLLABORATOR"];

/** Applies what the label, the description and the compared commits accept. A result that passed costs no call. */
export async function applyAcceptance(
  step: Step,
  result: Result,
  label: string | null,
  listCommits: ListCommits,
): Promise<Result> {
  if (countsOf(result).regressions === 0 && result.unprepared !== "baseline") return result;
  const sources = await sourcesOf(step, await listCommits());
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
  // A shard's message is repeated by the job that merges them, which may find the label.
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

/** The lines after a message's first are a log. A fork's result has been through here once already. */
function withAdvice(message: string, label: string): string {
  const advice = ` If this pull request repairs that, the label \`${label}\` lets it pass without a baseline.`;
  return message.includes(advice) ? message : message.replace(/$/m, () => advice);
}

function hasLabel(pull: PullRequest | undefined, label: string | null): boolean {
  return Boolean(pull?.labels?.some(({ name }) => name.toLowerCase() === label?.toLowerCase()));
}

async function sourcesOf(step: Step, commits: Commit[] | undefined): Promise<Source[]> {
  const { pull_request, workflow_run, merge_group } = step.job.payload;
  const messages = commits?.map(({ message }) => message);
  if (pull_request || workflow_run) {
    const known = await step.pull();
    if (!known) return [];
    const live = workflow_run ? known : ask(step, (github) => github.pull(known.number));
    const [pull = known, texts] = await Promise.all([live, messages ?? messagesOf(step, known.number)]);
    return [{ pull, own: true, texts: [pull.body ?? "", ...texts] }];
  }
  if (!merge_group) return sourcesOfBranch(step, commits ?? []);
  const number = Number(merge_group.head_ref.match(/\/pr-(\d+)-\w+$/)?.[1]);
  if (!number) return [];
  // A squash may have dropped the messages of the pull request's own commits.
  const [pull, texts] = await Promise.all([ask(step, (github) => github.pull(number)), messagesOf(step, number)]);
  return pull ? [{ pull, own: true, texts: [pull.body ?? "", ...texts, ...(messages ?? [])] }] : [];
}

/** A push inherits what the pull requests that it merges accepted. Other events span too many for that. */
async function sourcesOfBranch(step: Step, commits: Commit[]): Promise<Source[]> {
  const pushed = step.job.event === "push";
  const withLines = commits.filter(({ message }) => parseAcceptances(message).length > 0);
  const traced = [...new Set([...withLines, ...commits.filter(({ mainline }) => pushed && mainline)])];
  const sources = await Promise.all(
    traced.slice(0, MOST_COMMITS_TRACED).map(async ({ sha, message }): Promise<Source> => {
      const pulls = await ask(step, (github) => github.pullsWith(sha));
      // With no answer, the commit may as well be an outside contributor's.
      if (!pulls) return { texts: [] };
      return { texts: [message], pull: pulls.find(({ merged_at, head }) => merged_at || head.sha === step.job.sha) };
    }),
  );
  const merged = new Map(sources.flatMap(({ pull }) => (pull && pushed ? [[pull.number, pull] as const] : [])));
  const inherited = [...merged.values()].map(async (pull): Promise<Source> => {
    return { pull, own: true, texts: [pull.body ?? "", ...(await messagesOf(step, pull.number))] };
  });
  return [...sources, ...(await Promise.all(inherited))];
}

async function messagesOf(step: Step, pull: number): Promise<string[]> {
  return (await ask(step, (github) => github.commitMessages(pull))) ?? [];
}

/** A member who keeps that private looks like any contributor to a workflow's token, so their access is asked for. */
async function isFromInsider(step: Step, { author_association = "", user }: PullRequest): Promise<boolean> {
  if (INSIDERS.includes(author_association)) return true;
  return Boolean(user && (await ask(step, (github) => github.canPush(user.login))));
}

function ask<T>(step: Step, question: (github: GitHub) => Promise<T>): Promise<T | undefined> {
  return step.ask("whether the regression is accepted", question);
}
