import { serve } from "./loopback.ts";

const TOKEN = "runtime-token-of-the-job";

/**
 * A stand-in for the runner's cache service. As on GitHub, entries never change and a key also matches as a prefix.
 * github.com speaks version 2 of the protocol, and Enterprise Server version 1.
 */
export async function cacheService(protocol = 1) {
  const entries = [];
  const origin = await serve((request) => (protocol === 1 ? answerRest : answerTwirp)(entries, request));
  // The library takes any server but github.com, *.ghe.com and *.localhost for Enterprise Server. Nothing connects to it.
  const second = { ACTIONS_CACHE_SERVICE_V2: "true", GITHUB_SERVER_URL: "http://github.localhost" };
  const env = protocol === 1 ? { ACTIONS_CACHE_URL: `${origin}/` } : { ACTIONS_RESULTS_URL: `${origin}/`, ...second };
  return { entries, env: { ...env, ACTIONS_RUNTIME_TOKEN: TOKEN } };
}

function answerRest(entries, { method, url, body }) {
  const [resource, id] = url.pathname.replace("/_apis/artifactcache/", "").split("/");
  if (resource === "cache") {
    const entry = lookUp(entries, url.searchParams.get("keys").split(","), url.searchParams.get("version"));
    const archiveLocation = `${url.origin}/_apis/artifactcache/caches/${entries.indexOf(entry) + 1}`;
    return entry ? { body: { cacheKey: entry.key, archiveLocation } } : { status: 204 };
  }
  if (id === undefined) {
    const cacheId = reserve(entries, JSON.parse(body));
    return cacheId ? { status: 201, body: { cacheId } } : { status: 409, body: { message: "Cache already exists." } };
  }
  const entry = entries[id - 1];
  if (method === "GET") return { body: entry.archive };
  if (method === "PATCH") entry.archive = body;
  return { status: 204 };
}

/** Twirp calls hand out the addresses of blobs. An entry is found only once its upload has been finalized. */
function answerTwirp(entries, { method, url, headers, body }) {
  const [, blob] = url.pathname.match(/^\/account\/caches\/(\d+)$/) ?? [];
  if (blob && method === "GET") return { body: entries[blob - 1].archive };
  if (blob) {
    entries[blob - 1].uploaded = body;
    return { status: 201, body: Buffer.alloc(0) };
  }
  if (headers.authorization !== `Bearer ${TOKEN}`) return { status: 401, body: { msg: "unauthenticated" } };
  const { key, version, restore_keys = [], size_bytes } = JSON.parse(body);
  const addressOf = (id) => `${url.origin}/account/caches/${id}?sig=signature-${id}`;
  const calls = {
    CreateCacheEntry() {
      const id = reserve(entries, { key, version });
      if (!id) return { status: 409, body: { code: "already_exists", msg: "cache entry already exists" } };
      return { body: { ok: true, signed_upload_url: addressOf(id) } };
    },
    FinalizeCacheEntryUpload() {
      const entry = entries.find((it) => it.key === key && it.version === version);
      if (entry.uploaded.length === Number(size_bytes)) entry.archive = entry.uploaded;
      return { body: { ok: Boolean(entry.archive), entry_id: String(entries.indexOf(entry) + 1) } };
    },
    GetCacheEntryDownloadURL() {
      const entry = lookUp(entries, [key, ...restore_keys], version);
      if (!entry) return { body: { ok: false } };
      return { body: { ok: true, matched_key: entry.key, signed_download_url: addressOf(entries.indexOf(entry) + 1) } };
    },
  };
  return calls[url.pathname.replace("/twirp/github.actions.results.api.v1.CacheService/", "")]();
}

function lookUp(entries, keys, version) {
  const usable = entries.filter((entry) => entry.archive && entry.version === version);
  const match = (wanted) =>
    usable.find(({ key }) => key === wanted) ?? usable.findLast(({ key }) => key.startsWith(wanted));
  return keys.map(match).find(Boolean);
}

/** The new entry's id, unless there is such an entry already. */
function reserve(entries, { key, version }) {
  return !entries.some((entry) => entry.key === key && entry.version === version) && entries.push({ key, version });
}
