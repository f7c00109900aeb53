import { serve } from "../github/loopback.ts";

export const NOTE_TOKEN = "glpat-Zx81Kq02Vb73Nm64Tr55";
export const JOB_TOKEN = "glcbt-64_Hs7Pd2Lw9Ye4Uc6Ga3Qf";
export const BOT = "project_7_bot";

const PROJECT = "/projects/acme%2Fshop";

/** What a job's own token may read, on a recent server. */
const FOR_JOBS = /merge_requests(\/\d+(\/notes)?)?$/;

/** A stand-in for GitLab's REST API, which serves the project acme/shop in pages of two items. */
export class Api {
  notes = [];
  members = [];
  /** By iid. `commits` has each one's messages by commit. */
  mergeRequests = {};
  requests = [];
  /** Gets each request with the answer that it would have had, and may return another. */
  interfere = () => {};

  static async start() {
    const api = new Api();
    const origin = await serve((request) => {
      const answer = api.#answer(request);
      return api.interfere(request, answer) ?? answer;
    });
    api.url = `${origin}/api/v4`;
    return api;
  }

  addMergeRequest(iid, fields = {}) {
    const usual = { description: null, labels: [], author: { username: "dev" }, state: "opened", commits: {} };
    const places = { sha: null, target_branch: "main", source_project_id: 7, target_project_id: 7 };
    this.mergeRequests[iid] = { iid, ...usual, ...places, ...this.mergeRequests[iid], ...fields };
    return this.mergeRequests[iid];
  }

  addNote(username, body, fields = {}) {
    this.notes.push({ id: 100 + this.notes.length, body: body.trimEnd(), author: { username }, ...fields });
    return this.notes.at(-1);
  }

  #answer({ method, url, headers, body }) {
    const path = url.pathname.replace("/api/v4", "");
    this.requests.push(`${method} ${path.replace(PROJECT, "")}`);
    const isJob = headers["job-token"] === JOB_TOKEN && method === "GET" && FOR_JOBS.test(path);
    if (!isJob && headers["private-token"] !== NOTE_TOKEN) return refusal(401, "Unauthorized");
    if (path === "/user") return { body: { username: BOT } };
    if (path === `${PROJECT}/members/all`) {
      return page(
        url,
        this.members.filter(({ username }) => username.includes(url.searchParams.get("query"))),
      );
    }
    const [, sha] = path.match(`^${PROJECT}/repository/commits/(\\w+)/merge_requests$`) ?? [];
    if (sha)
      return page(
        url,
        Object.values(this.mergeRequests).filter(({ commits }) => sha in commits),
      );

    const [, iid, part, id] = path.match(`^${PROJECT}/merge_requests/(\\d+)(?:/(notes|commits)(?:/(\\d+))?)?$`) ?? [];
    const subject = this.mergeRequests[iid];
    if (!subject) return refusal(404, "Not found");
    if (!part) return { body: subject };
    if (part === "commits")
      return page(
        url,
        Object.values(subject.commits).map((message) => ({ message })),
      );
    if (method === "POST") return { status: 201, body: this.addNote(BOT, JSON.parse(body).body) };
    if (!id) return page(url, url.searchParams.get("sort") === "asc" ? this.notes : this.notes.toReversed());
    const note = this.notes.find((it) => it.id === Number(id));
    if (note?.author.username !== BOT) return refusal(403, "Forbidden");
    if (method === "PUT") return { body: Object.assign(note, { body: JSON.parse(body).body.trimEnd() }) };
    this.notes.splice(this.notes.indexOf(note), 1);
    return { status: 204, body: Buffer.alloc(0) };
  }
}

export const refusal = (status, words) => ({ status, body: { message: `${status} ${words}` } });

/** GitLab drops the notes that a user may not see only after it has cut the page. */
function page(url, items) {
  const number = Number(url.searchParams.get("page") ?? 1);
  const body = items.slice(2 * number - 2, 2 * number).filter(({ hidden }) => !hidden);
  return { headers: { "x-next-page": items.length > 2 * number ? String(number + 1) : "" }, body };
}
