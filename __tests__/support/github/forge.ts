import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, onTestFinished, vi } from "vitest";
import { execute } from "../command.js";
import { git, repository, scratch, write } from "../projects.ts";
import { toolsBin } from "../tools.js";

const ORIGIN = "http://127.0.0.1:3917";

const gitea = (home) => `RUN_MODE = prod
WORK_PATH = ${home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${new URL(ORIGIN).port}
ROOT_URL = ${ORIGIN}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = OFF
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
`;

/** The workflow in the comment at the top of action.yml. */
export function minimalWorkflow() {
  const lines = readFileSync(join(repository, "action.yml"), "utf8").match(/(?<=^# {3}).*\n/gm);
  return lines.join("");
}

/**
 * A real server, Gitea, and a real runner, act. act opens a socket towards the internet at every start, so both run in
 * a network namespace that has nothing but loopback.
 */
export class Forge {
  #home = scratch();
  #path = `${toolsBin()}:/usr/bin:/bin`;

  /** Serves the repository in `dir`, with a pull request from its branch `change` to `main`. */
  static async start(dir) {
    const forge = new Forge();
    forge.dir = dir;
    await forge.#isolate();
    await forge.#serve();
    await forge.#api("/user/repos", { name: "shop", private: true });
    await forge.push("main", "change");
    await forge.#api("/repos/dev/shop/pulls", { title: "A change", base: "main", head: "change" });
    // What users get by name: no node_modules, and none of the TypeScript.
    const { files } = JSON.parse(readFileSync(join(repository, "package.json"), "utf8"));
    for (const path of globSync([...files, "package.json"], { cwd: repository })) {
      cpSync(join(repository, path), join(forge.#home, "action", path), { recursive: true });
    }
    return forge;
  }

  push(...refs) {
    return this.#must(["git", "push", "--force", `${ORIGIN.replace("//", `//dev:${this.token}@`)}/dev/shop`, ...refs]);
  }

  comments() {
    return this.#api("/repos/dev/shop/issues/1/comments");
  }

  /** Runs the repository's workflows for the pull request, on a depth-1 checkout of its test merge. */
  async act(env = {}) {
    git(this.dir, "switch", "--detach", "main");
    git(this.dir, "merge", "--no-ff", "--no-edit", "change");
    git(this.dir, "branch", "--force", "merge");
    git(this.dir, "switch", "change");
    await this.push("merge", "change");
    const checkout = join(scratch(), "shop");
    git(this.dir, "clone", "--depth=1", "--branch=merge", `file://${this.dir}`, checkout);
    git(checkout, "remote", "set-url", "origin", `${ORIGIN}/dev/shop`);

    const side = (ref) => ({ ref, sha: git(this.dir, "rev-parse", ref) });
    const event = {
      number: 1,
      action: "synchronize",
      pull_request: { number: 1, base: side("main"), head: side("change") },
    };
    const home = write(this.#home, { "event.json": JSON.stringify(event) });
    const variables = {
      GITHUB_API_URL: `${ORIGIN}/api/v1`,
      GITHUB_GRAPHQL_URL: `${ORIGIN}/api/graphql`,
      GITHUB_SERVER_URL: ORIGIN,
      GITHUB_REPOSITORY: "dev/shop",
      DUEL_RUBY_MIRROR: ORIGIN,
      ...env,
    };
    const options = {
      eventpath: `${home}/event.json`,
      platform: "ubuntu-latest=-self-hosted",
      "container-daemon-socket": "-",
      "cache-server-addr": "127.0.0.1",
      "cache-server-path": `${home}/cache`,
      "artifact-server-addr": "127.0.0.1",
      "action-cache-path": `${home}/work`,
      "local-repository": `duel/action@v1=${home}/action`,
      secret: `GITHUB_TOKEN=${this.token}`,
    };
    const command = [
      ...["ACT_DISABLE_VERSION_CHECK=1", `DOCKER_HOST=unix://${home}/none.sock`, "act", "pull_request"],
      ...Object.entries(options).map(([name, value]) => `--${name}=${value}`),
      ...Object.entries(variables).map(([name, value]) => `--env=${name}=${value}`),
    ];
    return execute("nsenter", this.#inside(command), checkout);
  }

  async #isolate() {
    const script = "ip link set lo up && ip -brief link && exec cat";
    this.holder = spawn("unshare", ["--map-root-user", "--net", "sh", "-c", script], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    onTestFinished(() => this.holder.kill());
    const [links] = await Promise.race([once(this.holder.stdout, "data"), once(this.holder, "exit")]);
    expect(String(links), "the network namespace").toMatch(/^lo .*\n$/);
  }

  async #serve() {
    write(this.#home, { "app.ini": gitea(join(this.#home, "gitea")) });
    // Gitea refuses to run as root, and in a user namespace of its own it is nobody.
    const server = ["unshare", "--user", "gitea", "--config", join(this.#home, "app.ini")];
    await this.#must([...server, "migrate"]);
    const user = ["--username=dev", "--email=dev@example.invalid", "--random-password", "--must-change-password=false"];
    const created = await this.#must([...server, "admin", "user", "create", ...user, "--access-token"]);
    this.token = created.match(/\b[\da-f]{40}\b/)[0];
    const web = spawn("nsenter", this.#inside([...server, "web"]), { stdio: "ignore" });
    const exited = once(web, "exit");
    onTestFinished(async () => {
      web.kill("SIGKILL");
      await exited;
    });
  }

  /** Asks until it gets a good answer, as Gitea takes a moment to start, and to notice a push. */
  async #api(path, body) {
    const json = body ? ["--header", "Content-Type: application/json", "--data", JSON.stringify(body)] : [];
    const curl = ["curl", "--silent", "--show-error", "--fail", "--header", `Authorization: token ${this.token}`];
    const ask = () => this.#must([...curl, ...json, `${ORIGIN}/api/v1${path}`]);
    return JSON.parse(await vi.waitFor(ask, { timeout: 120_000, interval: 200 }));
  }

  async #must(command) {
    const { status, stdout, output } = await execute("nsenter", this.#inside(command), this.dir);
    expect(status, output).toBe(0);
    return stdout;
  }

  #inside(command) {
    const namespace = [`--target=${this.holder.pid}`, "--user", "--net", "--preserve-credentials"];
    return [...namespace, "env", "-i", `PATH=${this.#path}`, `HOME=${this.#home}`, ...command];
  }
}
