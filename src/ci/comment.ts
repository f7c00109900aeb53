import type { Comment, Forge } from "./forge.ts";

/** One step's comment on one pull request, and the run that wants to write it. */
export interface Thread {
  pull: number;
  /** Tells this step's comment from other steps'. It has only letters and digits. */
  key: string;
  /** The pull request's head commit, as this run saw it. */
  head: string;
  run: number;
}

/**
 * `post` replaces the comment or writes a new one. `update` only replaces an existing comment. `retract` does the same,
 * but leaves alone a comment that a later run wrote, even for the same commit.
 */
export type Intent = "post" | "update" | "retract";

type Marked = Comment & Pick<Thread, "head" | "run">;

const POSTING_ATTEMPTS = 3;

const MARKER = /^<!-- duel key=(\w+) head=(\w*) run=(\d+) -->/;

/** Keeps the thread's one comment up to date, and returns its address if this run wrote it. */
export async function keepComment(
  forge: Forge,
  thread: Thread,
  markdown: string,
  intent: Intent,
): Promise<string | undefined> {
  const body = `<!-- duel key=${thread.key} head=${thread.head} run=${thread.run} -->\n${markdown}`;
  for (let attempt = 1; ; attempt++) {
    const ours = await findOurs(forge, thread);
    if (ours.length > 0) return replace(forge, thread, ours, body, intent);
    if (intent !== "post" || (await hasMovedOn(forge, thread))) return undefined;
    try {
      return (await forge.createComment(thread.pull, body)).url;
    } catch (error) {
      // The server may have posted it before failing, so the next attempt looks first.
      const { status = 0 } = error as { status?: number };
      if (status < 500 || attempt === POSTING_ATTEMPTS) throw error;
    }
  }
}

/** A newer commit's run may already have passed without commenting. A comment posted now would then stay for good. */
async function hasMovedOn(forge: Forge, { pull, head }: Thread): Promise<boolean> {
  const current = (await forge.pull(pull).catch(() => undefined))?.head;
  return Boolean(head && current && current !== head);
}

/** Our comments start with the marker, which rules out quotations. Anyone can paste one, so the author must match too. */
async function findOurs(forge: Forge, thread: Thread): Promise<Marked[]> {
  const marked = (await forge.comments(thread.pull)).flatMap((comment) => {
    const [, key, head = "", run] = comment.body.match(MARKER) ?? [];
    return key === thread.key ? [{ ...comment, head, run: Number(run) }] : [];
  });
  if (marked.length === 0) return [];
  const viewer = await forge.viewer();
  return marked.filter(({ author }) => author === viewer);
}

/** There is more than one only if two runs posted at the same moment. The first is kept. */
async function replace(
  forge: Forge,
  thread: Thread,
  ours: Marked[],
  body: string,
  intent: Intent,
): Promise<string | undefined> {
  const [first, ...duplicates] = ours;
  if (!first || (await isOutdated(forge, thread, ours, intent))) return undefined;
  if (first.body !== body) await forge.updateComment(thread.pull, first.id, body);
  for (const { id } of duplicates) await forge.deleteComment(thread.pull, id);
  return first.url;
}

/** Whether a later run wrote the comment. A re-run keeps its old number, but may replace a verdict on the same commit. */
async function isOutdated(forge: Forge, thread: Thread, ours: Marked[], intent: Intent): Promise<boolean> {
  const rivals = ours.filter(({ head }) => intent === "retract" || head !== thread.head);
  if (rivals.some(({ run }) => run > thread.run)) return true;
  if (!rivals.some(({ run, head }) => run === thread.run && head !== thread.head)) return false;
  // Some CI systems give every run the same number, so the pull request's current head decides.
  const current = (await forge.pull(thread.pull)).head;
  return rivals.some(({ head }) => head === current);
}
