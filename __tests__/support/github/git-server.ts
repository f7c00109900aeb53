import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { serve } from "./loopback.ts";

/** Serves the repositories under `root` over HTTP, to one Authorization header that holds one of `tokens`. Only `writers` may push. */
export function serveGit(root, tokens, writers = []) {
  return serve(async ({ method, url, headers, body }) => {
    const [, login = ""] = headers.authorization?.match(/^basic (\S+)$/i) ?? [];
    const token = Buffer.from(login, "base64").toString().split(":")[1];
    if (!tokens.includes(token)) return { status: 401, headers: { "www-authenticate": "Basic" }, body: {} };
    const mayPush = writers.includes(token);
    const [, name, object] = url.pathname.match(/^(.*)\.git\/info\/lfs\/objects\/(\w+)$/) ?? [];
    if (object) return answerLfs(join(root, name), object, url, body);
    const backend = spawn(
      "git",
      ["-c", "uploadpack.allowFilter=true", "-c", `http.receivepack=${mayPush}`, "http-backend"],
      {
        env: {
          PATH: process.env.PATH,
          GIT_PROJECT_ROOT: root,
          GIT_HTTP_EXPORT_ALL: "1",
          GIT_PROTOCOL: headers["git-protocol"],
          REQUEST_METHOD: method,
          PATH_INFO: url.pathname,
          QUERY_STRING: url.search.slice(1),
          CONTENT_TYPE: headers["content-type"],
          HTTP_CONTENT_ENCODING: headers["content-encoding"],
        },
        stdio: ["pipe", "pipe", "ignore"],
      },
    );
    backend.stdin.on("error", () => {}).end(body);
    const output = await buffer(backend.stdout);
    const end = output.indexOf("\r\n\r\n");
    const lines = output.subarray(0, end).toString().split("\r\n");
    const { Status = "200", ...rest } = Object.fromEntries(lines.map((line) => line.split(": ")));
    return { status: Number.parseInt(Status, 10), headers: rest, body: output.subarray(end + 4) };
  });
}

function answerLfs(dir, object, url, body) {
  if (object !== "batch") {
    return { body: readFileSync(join(dir, ".git/lfs/objects", object.slice(0, 2), object.slice(2, 4), object)) };
  }
  const objects = JSON.parse(body).objects.map((it) => ({
    ...it,
    actions: { download: { href: new URL(it.oid, url) } },
  }));
  return { headers: { "content-type": "application/vnd.git-lfs+json" }, body: { objects } };
}

export const authorization = (token) => `basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`;
