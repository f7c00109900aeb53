import { CannotCompare, messageOf } from "../failure.ts";
import { badgeOf } from "../history/badge.ts";
import { MOST_COMMITS, NOTES_REF, Notes } from "../history/notes.ts";
import { trendsPage } from "../history/page.ts";
import { trendsMarkdown, trendsText } from "../history/tables.ts";
import { trendsIn } from "../history/trends.ts";
import { redact } from "../report/redact.ts";
import { Given, type RawOptions } from "../settings/given.ts";
import { parseOptions } from "../settings/options.ts";
import * as rules from "../settings/values.ts";
import { counting } from "../text/units.ts";
import { namedCommit } from "../trees/commits.ts";
import { mainBranchOf, shallowAdvice } from "../trees/history.ts";
import { openRepository, type Repository } from "../trees/repository.ts";
import { flagLabel } from "./flags.ts";
import { FORMATS, Outputs } from "./outputs.ts";
import { complain, inColor } from "./streams.ts";

const USUAL_COMMITS = 100;

/** `duel history`. An empty history is no error, so that a workflow can publish its badge from the first day. */
export async function historyCommand(flags: RawOptions, ref: string | undefined): Promise<number> {
  const given = new Given(flags, flagLabel, {});
  const outputs = new Outputs(given, [], [...FORMATS, "badge"]);
  const count = given.one("commits", rules.count(100_000)) ?? USUAL_COMMITS;
  const { project, filter } = parseOptions(flags, flagLabel);
  const repository = await openRepository(project);
  const tip = await tipOf(repository, ref);
  const { commits, warnings } = await (await notesOf(repository)).read(tip, count + MOST_COMMITS);
  for (const warning of warnings) await complain(warning);

  const trends = trendsIn(commits, count, filter);
  const nothing =
    trends.commits.length > 0 && filter
      ? `No recorded benchmark matches the filter ${filter.source}.`
      : `Nothing was recorded in the last ${counting(Math.min(count, commits.length), "commit")}. The Action records pushes with \`history: true\`.`;
  const isEmpty = trends.trends.length === 0;
  const advice = await shallowAdvice(repository.git);
  if (advice) await complain(`Older commits may be missing.${advice}`);
  await outputs.deliver({
    data: trends,
    markdown: () => (isEmpty ? "Nothing has been recorded." : trendsMarkdown(trends)),
    html: () => trendsPage(trends),
    badge: () => badgeOf(trends),
    text: () => (isEmpty ? nothing : trendsText(trends, { color: inColor(process.stdout) })),
  });
  return 0;
}

async function tipOf({ git, head, problem }: Repository, ref: string | undefined): Promise<string> {
  if (!head) throw new CannotCompare(`${problem}`);
  const name = ref ?? (await mainBranchOf(git))?.refs[0] ?? "HEAD";
  return namedCommit(git, name, "where the history ends");
}

/** The notes on origin, or else the repository's own. */
async function notesOf({ top, git }: Repository): Promise<Notes> {
  const notes = new Notes(top);
  try {
    if ((await git.ask("remote", "get-url", "origin")) && (await notes.fetch())) return notes;
    await notes.useLocal();
  } catch (error) {
    const reason = `The history could not be fetched: ${redact(messageOf(error), process.env)}`;
    if (!(await notes.useLocal())) {
      throw new CannotCompare(`${reason}\nTo fetch it yourself, run: git fetch origin ${NOTES_REF}:${NOTES_REF}`);
    }
    await complain(`${reason}\nThis is your own ${NOTES_REF}, which may be out of date.`);
  }
  return notes;
}
