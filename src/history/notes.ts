import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Environment, temporaryFolder } from "../system/processes.ts";
import { counting } from "../text/units.ts";
import { type Git, openGit } from "../trees/git.ts";
import { type HistoryRecord, parseRecord } from "./record.ts";

export const NOTES_REF = "refs/notes/duel";

/** How far back the history is read. */
export const MOST_COMMITS = 500;

/** A job loses a race only when another wins one, so this many jobs can record at once. A matrix has up to 256. */
const MOST_RACES = 256;

/** A push that fails though nobody else wrote may have met a passing fault, or a lock that another push held. */
const MOST_REFUSALS = 3;

const AUTHOR = {
  ...{ GIT_AUTHOR_NAME: "Duel", GIT_AUTHOR_EMAIL: "duel@localhost" },
  ...{ GIT_COMMITTER_NAME: "Duel", GIT_COMMITTER_EMAIL: "duel@localhost" },
};

/** With the user's own settings, git might write part of a temporary index into the repository. */
const PLAIN_INDEX = ["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"];

/** A commit of the main branch, with what was recorded of it. */
export interface NotedCommit {
  commit: string;
  /** The day on which it was committed, as `2027-01-31`. */
  date: string;
  subject: string;
  records: HistoryRecord[];
}

/**
 * The notes on `origin`. The user's repository gains only objects: no ref is written and no lock is taken, so a kill
 * can leave nothing half done. The server moves its ref only to a commit that keeps all of the earlier ones.
 */
export class Notes {
  private readonly git: Git;
  /** The version of the notes that is read. It is undefined if there are none. */
  private tip: string | undefined;

  constructor(
    private readonly dir: string,
    private readonly env: Environment = {},
  ) {
    this.git = openGit(dir, env);
  }

  /** Gets the server's notes. Returns whether they had changed. @throws CannotCompare with git's message. */
  async fetch(): Promise<boolean> {
    const listing = await this.git.run("ls-remote", "origin", NOTES_REF);
    const tip = listing.match(new RegExp(`^(\\w+)\t${NOTES_REF}$`, "m"))?.[1];
    if (tip === this.tip) return false;
    if (tip) {
      const noRefs = ["--refmap=", "--no-write-fetch-head", "--no-tags", "--no-prune", "--no-recurse-submodules"];
      const known = this.tip ? [`--negotiation-tip=${this.tip}`] : [];
      await this.git.run("fetch", "--quiet", "--no-filter", ...noRefs, ...known, "origin", NOTES_REF);
    }
    this.tip = tip;
    return true;
  }

  /** Reads the repository's own ref in place of the server's. Returns whether it has one. */
  async useLocal(): Promise<boolean> {
    this.tip = await this.git.ask("rev-parse", "--verify", "--quiet", NOTES_REF);
    return this.tip !== undefined;
  }

  /** The last first-parent commits up to `head`, oldest first. A line that cannot be read is left out, with a warning. */
  async read(head: string, count = MOST_COMMITS): Promise<{ commits: NotedCommit[]; warnings: string[] }> {
    // A damaged note may hold any byte, so no fixed one can mark where it ends.
    const boundary = randomUUID();
    const git = openGit(this.dir, { ...this.env, GIT_NOTES_REF: this.tip ?? NOTES_REF, GIT_NOTES_DISPLAY_REF: "" });
    const format = `--format=${boundary}%H%n%cs%n%s%n${this.tip ? "%N" : ""}`;
    const range = ["--first-parent", "--reverse", `--max-count=${count}`, "--end-of-options", head, "--"];
    const log = await git.run("log", "--no-show-signature", format, ...range);
    const unread = { damaged: new Set<string>(), newer: new Set<string>() };
    const commits = log
      .split(boundary)
      .slice(1)
      .map((text) => {
        const [commit = "", date = "", subject = "", ...lines] = text.split("\n");
        const parsed = lines.filter((line) => line.trim()).map(parseRecord);
        for (const it of parsed) if (typeof it === "string") unread[it].add(commit.slice(0, 12));
        return { commit, date, subject, records: parsed.filter((it) => typeof it !== "string") };
      });
    return { commits, warnings: warningsOf([...unread.damaged], unread.newer.size) };
  }

  /** Adds records to a commit's note on the server. @throws CannotCompare with git's message. */
  async add(commit: string, records: HistoryRecord[]): Promise<void> {
    const lines = records.map((record) => JSON.stringify(record));
    const folder = temporaryFolder();
    const alone = ["--no-follow-tags", "--no-signed", "--recurse-submodules=no"];
    // A push to the remote by its name would also move any local ref that tracks the notes.
    const address = await this.git.run("remote", "get-url", "--push", "origin");
    await this.fetch();
    for (let attempt = 1, refusals = 0; ; attempt++) {
      const next = await this.commitWith(commit, lines, folder);
      try {
        await this.git.run("push", "--quiet", ...alone, "--", address, `${next}:${NOTES_REF}`);
        this.tip = next;
        return;
      } catch (error) {
        await sleep(Math.random() * 200 * Math.min(attempt, 10));
        refusals = (await this.fetch().catch(() => false)) ? 0 : refusals + 1;
        if (refusals === MOST_REFUSALS || attempt === MOST_RACES) throw error;
      }
    }
  }

  /** The next version of the notes. `git notes` cannot make it, because that command always writes a ref. */
  private async commitWith(commit: string, lines: string[], folder: string): Promise<string> {
    const { tip } = this;
    const git = openGit(this.dir, { ...this.env, ...AUTHOR, GIT_INDEX_FILE: join(folder, "index") });
    // A note is named after its commit, and git may have split that name into folders at any depth.
    const paths = tip ? await git.list("ls-tree", "-r", "-z", "--name-only", "--full-tree", tip) : [];
    const old = paths.find((path) => path.replaceAll("/", "") === commit);
    const kept = old ? (await git.run("cat-file", "blob", `${tip}:${old}`)).split("\n") : [];
    writeFileSync(join(folder, "note"), `${[...new Set([...kept, ...lines])].join("\n")}\n`);
    const blob = await git.run("hash-object", "-w", "--no-filters", join(folder, "note"));
    const path = old ?? `${commit.slice(0, 2)}/${commit.slice(2)}`;
    await git.run(...PLAIN_INDEX, "read-tree", tip ?? "--empty");
    await git.run(...PLAIN_INDEX, "update-index", "--add", "--cacheinfo", `100644,${blob},${path}`);
    const tree = await git.run(...PLAIN_INDEX, "write-tree", "--missing-ok");
    return git.run("commit-tree", "--no-gpg-sign", ...(tip ? ["-p", tip] : []), "-m", `Record ${commit}`, tree);
  }
}

function warningsOf(damaged: string[], newer: number): string[] {
  const others = damaged.length > 1 ? `, as are those of ${counting(damaged.length - 1, "earlier commit")}` : "";
  return [
    damaged.length > 0 &&
      `The note of ${damaged.at(-1)} in ${NOTES_REF} is damaged${others}. The history leaves out the lines that cannot be read.`,
    newer > 0 && `The history leaves out what a newer Duel recorded for ${counting(newer, "commit")}. Upgrade Duel.`,
  ].filter((warning) => warning !== false);
}
