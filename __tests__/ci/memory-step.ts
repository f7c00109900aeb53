import { Step } from "../../src/ci/step.ts";

export const BOT = "duel-bot";

export const pullRequest = (fields = {}) => ({
  ...{ number: 1, description: "", labels: [], author: "maintainer", fromMember: true, merged: false },
  ...{ head: "aaa", targetBranch: "main", sourceRepository: "acme/shop" },
  ...fields,
});

/** A forge that keeps its data in arrays. A pull request's `commits` are its messages by commit. */
class MemoryForge {
  pulls = [];
  posted = [];
  writers = [];

  viewer = async () => BOT;
  comments = async () => [...this.posted];
  createComment = async (_pull, body) => this.addComment(BOT, body);
  updateComment = async (_pull, id, body) => Object.assign(this.posted.find(withId(id)), { body });
  deleteComment = async (_pull, id) => this.posted.splice(this.posted.findIndex(withId(id)), 1);
  pull = async (number) => this.pulls.find((pull) => pull.number === number);
  openPullsFrom = async () => this.pulls.filter(({ merged }) => !merged);
  pullsWith = async (sha) => this.pulls.filter(({ commits = {} }) => sha in commits);
  commitMessages = async (number) => Object.values((await this.pull(number)).commits ?? {});
  canPush = async (account) => this.writers.includes(account);

  addComment(author, body) {
    const id = this.posted.length + 1;
    this.posted.push({ id, author, body, url: `comment-${id}` });
    return this.posted.at(-1);
  }
}

const withId = (id) => (comment) => comment.id === id;

/** A step of a job on a forge that exists only in memory. */
export class MemoryStep extends Step {
  forgeName = "The forge";
  advice = { cannotComment: "Allow comments.", cannotRead: "Allow reading." };
  identity = ["benchmarks"];
  commentKey = "";
  title = "";
  server = new MemoryForge();
  warnings = [];

  constructor(trigger, run = 10) {
    super();
    this.job = { trigger, run, sha: "aaa", links: {} };
    if (trigger.pull) this.server.pulls.push({ ...trigger.pull });
  }

  async forge() {
    return this.server;
  }

  warn(message) {
    this.warnings.push(message);
  }
}
