import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { serve } from "./github/loopback.ts";
import { scratch, write } from "./projects.ts";

/** A gzipped archive with the files under one top folder. */
export function archiveOf(top, files) {
  const dir = scratch();
  write(`${dir}/${top}`, files);
  return execFileSync("tar", ["-cz", "-C", dir, top]);
}

/** A stand-in for npm's registry. It has one library, `tax`, which exports its own version. */
export async function npmRegistry(versions = ["1.0.0", "1.1.0", "2.0.0"]) {
  const archives = Object.fromEntries(
    versions.map((version) => [
      version,
      archiveOf("package", {
        "package.json": JSON.stringify({ name: "tax", version }),
        "index.js": `exports.version = "${version}";\n`,
      }),
    ]),
  );
  const requests = [];
  const origin = await serve(({ url }) => {
    requests.push(url.pathname);
    const archive = archives[/tax-(.+)\.tgz$/.exec(url.pathname)?.[1]];
    if (archive) return { body: archive };
    if (url.pathname !== "/tax") return { status: 404, body: {} };
    const described = versions.map((version) => {
      const integrity = `sha512-${createHash("sha512").update(archives[version]).digest("base64")}`;
      return [
        version,
        { name: "tax", version, dist: { integrity, tarball: `${url.origin}/tax/-/tax-${version}.tgz` } },
      ];
    });
    return { body: { name: "tax", "dist-tags": { latest: versions.at(-1) }, versions: Object.fromEntries(described) } };
  });
  const home = scratch();
  const env = {
    HOME: home,
    npm_config_registry: origin,
    npm_config_cache: `${home}/npm`,
    npm_config_update_notifier: "false",
    YARN_REGISTRY: origin,
    YARN_CACHE_FOLDER: `${home}/yarn`,
  };
  return { requests, env };
}
