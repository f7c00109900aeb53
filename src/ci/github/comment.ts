import type { Comment, GitHub } from "./github.ts";

/** One step's comment on one pull request, and the run that wants to write it. */
export interface Thread {
  pull: number;
  /** Letters and digits. */
  key: string;
  /** The pull request's head commit, as this run saw it. */
  head: string;
  run: number;
}

/** `post`: write a comment if there is none. `update`: only replace one. `retract`: only one of an earlier run. */
export type Intent = "post" | "update" | "retract";

type Marked = Comment & Pick<Thread, "head" | "run">;

const POSTING_ATTEMPTS = 3;

const MARKER = /^<!-- duel key=(\w+) head=(\w*) run=(\d+) -->/;

/** Keeps the thread's one comment up to date, and returns its address if this run wrote it. */
export async function keepComment(
  github: GitHub,
  thread: Thread,
  markdown: string,
  intent: Intent,
): Promise<string | undefined> {
  const body = `<!-- duel key=${thread.key} head=${thread.head} run=${thread.run} -->\n${markdown}`;
  for (let attempt = 1; ; attempt++) {
    const ours = await findOurs(github, thread);
    if (ours.length > 0) return replace(github, thread, ours, body, intent);
    if (intent !== "post" || (await hasMovedOn(github, thread))) return undefined;
    try {
      return (await github.createComment(thread.pull, body)).html_url;
    } catch (error) {
      // The server may have posted it before failing, so the next attempt looks first.
      const { status = 0 } = error as { status?: number };
      if (status < 500 || attempt === POSTING_ATTEMPTS) throw error;
    }
  }
}

/** A newer commit's run may have passed without a word, and nothing would then take this run's comment back. */
async function hasMovedOn(github: GitHub, { pull, head }: Thread): Promise<boolean> {
  const current = (await github.pull(pull).catch(() => undefined))?.head.sha;
  return Boolean(head && current && current !== head);
}

/** Anyone can paste a marker, so the author counts too. One that is quoted does not come first. */
async function findOurs(github: GitHub, thread: Thread): Promise<Marked[]> {
  const marked = (await github.comments(thread.pull)).flatMap((comment) => {
    const [, key, head = "", run] = comment.body.match(MARKER) ?? [];
    return key === thread.key ? [{ ...comment, head, run: Number(run) }] : [];
  });
  if (marked.length === 0) return [];
  const viewer = await github.viewer();
  return marked.filter(({ user }) => user?.login === viewer);
}

/** There is more than one only if two runs posted at the same moment. The first is kept. */
async function replace(
  github: GitHub,
  thread: Thread,
  ours: Marked[],
  body: string,
  intent: Intent,
): Promise<string | undefined> {
  const [first, ...duplicates] = ours;
  if (!first || (await isOutdated(github, thread, ours, intent))) return undefined;
  if (first.body !== body) await github.updateComment(first.id, body);
  for (const { id } of duplicates) await github.deleteComment(id);
  return first.html_url;
}

/** A re-run keeps its old id, so it may still speak for the same commit, but not for an earlier one. */
async function isOutdated(github: GitHub, thread: Thread, ours: Marked[], intent: Intent): Promise<boolean> {
  const rivals = ours.filter(({ head }) => intent === "retract" || head !== thread.head);
  if (rivals.some(({ run }) => run > thread.run)) return true;
  if (!rivals.some(({ run, head }) => run === thread.run && head !== thread.head)) return false;
  // Runners other than GitHub's may give every run one id.
  const current = (await github.pull(thread.pull)).head.sha;
  return rivals.some(({ head }) => head === current);
}
