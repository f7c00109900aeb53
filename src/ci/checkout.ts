import { messageOf } from "../failure.ts";
import type { Environment } from "../system/processes.ts";
import { type Git, openGit } from "../trees/git.ts";
import { commitOf } from "../trees/history.ts";
import { fetchInto } from "./fetch.ts";
import { gitAccess, trustingEnvironment } from "./git-access.ts";
import type { Commit } from "./job.ts";
import type { Step } from "./step.ts";

/** How far back a baseline is looked for. */
const MOST_ANCESTORS = 20_000;

/** A repository up to this size is fetched whole, which spares the second request for the baseline's files. */
const SMALL_KILOBYTES = 5000;

/** The repository that an earlier step checked out, which usually holds a single commit. */
export class Checkout {
  private constructor(
    private readonly step: Step,
    readonly git: Git,
    readonly env: Environment,
    /** The address of the remote. */
    readonly origin: string,
    readonly top: string,
    readonly head: string,
    readonly parents: string[],
    private shallow: boolean,
  ) {}

  /** Returns undefined unless the project is in a repository that has a commit. */
  static async open(step: Step, project: string): Promise<Checkout | undefined> {
    const git = openGit(project, trustingEnvironment());
    const [{ env, origin }, facts, commit = ""] = await Promise.all([
      gitAccess(step, project),
      git.run("rev-parse", "--show-toplevel", "--is-shallow-repository", "HEAD").catch(unlessUntrusted),
      // Nothing else shows the parents of a shallow clone's last commit.
      git.ask("cat-file", "commit", "HEAD"),
    ]);
    const [top, shallow, head] = facts?.split("\n") ?? [];
    if (!top || !head) return undefined;
    const parents = commit.split("\n\n", 1)[0]?.match(/(?<=^parent )\w+$/gm) ?? [];
    return new Checkout(step, openGit(top, env), env, origin, top, head, parents, shallow === "true");
  }

  /** Fetches the history of HEAD and of `commit`, which must be a commit that the server has. */
  async fetchAncestry(commit: string): Promise<void> {
    if (this.shallow) await this.fetch("origin", [commit]);
  }

  /** Fetches a branch and its history, and returns its ref. */
  async fetchBranch(name: string, remote = "origin"): Promise<string> {
    const ref = `refs/remotes/${remote === "origin" ? remote : "upstream"}/${name}`;
    const whole = !this.shallow;
    if (whole && (await commitOf(this.git, ref))) return ref;
    const local = `refs/heads/${name}`;
    if (whole && !this.origin && (await commitOf(this.git, local))) return local;
    await this.fetch(remote, [`+${local}:${ref}`]);
    return ref;
  }

  /** Fetches every branch and tag, and `more`. A full clone probably has them, so there a failure is only a warning. */
  async fetchAll(...more: string[]): Promise<void> {
    if (!this.origin) return;
    try {
      await this.fetch("origin", ["+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*", ...more]);
    } catch (error) {
      if (this.shallow) throw error;
      this.step.warn("Branches and tags could not be fetched, so those that the checkout has are used.");
    }
  }

  /**
   * The newest of `commits` that HEAD descends from. They are not named to git, as a clone without files would ask the
   * server for each one that it lacks.
   */
  async nearestAncestorOf(commits: string[]): Promise<string | undefined> {
    if (commits.includes(this.parents[0] ?? "none")) return this.parents[0];
    const ancestors = await this.git.run("rev-list", `--max-count=${MOST_ANCESTORS}`, "--skip=1", "HEAD", "--");
    return ancestors.split("\n").find((ancestor) => ancestor && commits.includes(ancestor));
  }

  /** The commits that HEAD has and `baseline` lacks, the newest first. */
  async commitsSince(baseline: string): Promise<Commit[]> {
    const records = await this.git.list("log", "-z", "--topo-order", "--format=%H %P%n%B", `${baseline}..HEAD`, "--");
    let next: string | undefined = this.head;
    return records.map((record) => {
      const [heading = "", ...lines] = record.split("\n");
      const [sha = "", parent] = heading.split(" ");
      const mainline = sha === next;
      if (mainline) next = parent;
      return { sha, message: lines.join("\n"), mainline };
    });
  }

  /** A large repository's history is fetched without files. Git fetches the baseline's when it checks them out. */
  private async fetch(remote: string, refspecs: string[]): Promise<void> {
    const small = (this.step.job.repositoryKilobytes ?? Number.POSITIVE_INFINITY) <= SMALL_KILOBYTES;
    const filter = remote === "origin" && !small ? ["--filter=blob:none"] : [];
    const deepen = this.shallow ? ["--unshallow", ...filter] : [];
    await fetchInto(this.top, this.env, [...deepen, "--", remote, ...refspecs], this.step.advice.cannotFetch);
    this.shallow = false;
  }
}

/** Git before 2.38 ignores `safe.directory` in the environment. Its error is passed on, as it says what to run. */
function unlessUntrusted(error: unknown): undefined {
  if (messageOf(error).includes("safe.directory")) throw error;
}
