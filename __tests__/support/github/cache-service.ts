import { serve } from "./loopback.ts";

/** A stand-in for the runner's cache service. As on GitHub, entries never change and a key also matches as a prefix. */
export async function cacheService() {
  const entries = [];
  const origin = await serve(({ method, url, body }) => {
    const [resource, id] = url.pathname.replace("/_apis/artifactcache/", "").split("/");
    if (resource === "cache") return lookUp(entries, url);
    if (id === undefined) return reserve(entries, JSON.parse(body));
    const entry = entries[id - 1];
    if (method === "GET") return { body: entry.archive };
    if (method === "PATCH") entry.archive = body;
    return { status: 204 };
  });
  return { entries, env: { ACTIONS_CACHE_URL: `${origin}/`, ACTIONS_RUNTIME_TOKEN: "runtime-token-of-the-job" } };
}

function lookUp(entries, url) {
  const usable = entries.filter(({ version, archive }) => archive && version === url.searchParams.get("version"));
  for (const wanted of url.searchParams.get("keys").split(",")) {
    const entry = usable.find(({ key }) => key === wanted) ?? usable.findLast(({ key }) => key.startsWith(wanted));
    if (!entry) continue;
    const archiveLocation = `${url.origin}/_apis/artifactcache/caches/${entries.indexOf(entry) + 1}`;
    return { body: { cacheKey: entry.key, archiveLocation } };
  }
  return { status: 204 };
}

function reserve(entries, { key, version }) {
  if (entries.some((entry) => entry.key === key && entry.version === version)) {
    return { status: 409, body: { message: "Cache already exists." } };
  }
  return { status: 201, body: { cacheId: entries.push({ key, version }) } };
}
