import { createHash } from "node:crypto";
import { serve } from "./loopback.ts";

const IDS = { workflow_run_backend_id: "run-7", workflow_job_run_backend_id: "job-3" };
const claims = { scp: `Actions.Results:${Object.values(IDS).join(":")}` };
const TOKEN = ["{}", JSON.stringify(claims), "signed"].map((part) => Buffer.from(part).toString("base64url")).join(".");

const refusal = (status, msg) => ({ status, body: { msg } });

/**
 * A stand-in for the runner's artifact service and the storage behind it, as @actions/artifact 6 uses them. Names are
 * unique in a run. Set `refusing` to a message, and it creates no more.
 */
export async function artifactService() {
  const service = { artifacts: [], refusing: undefined };
  const origin = await serve(({ url, headers, body }) => {
    const [, id] = url.pathname.match(/^\/account\/results\/(\d+)$/) ?? [];
    if (id) return store(service.artifacts[id - 1], url, headers, body);
    const request = JSON.parse(body);
    const isOurs = Object.entries(IDS).every(([key, value]) => request[key] === value);
    if (headers.authorization !== `Bearer ${TOKEN}` || !isOurs) return refusal(401, "unauthenticated");
    const method = url.pathname.replace("/twirp/github.actions.results.api.v1.ArtifactService/", "");
    return { CreateArtifact: create, FinalizeArtifact: finalize }[method](service, request, url.origin);
  });
  // The library takes any server but github.com, *.ghe.com and *.localhost for Enterprise Server. Nothing connects to it.
  const server = "http://github.localhost";
  const env = { ACTIONS_RESULTS_URL: `${origin}/`, ACTIONS_RUNTIME_TOKEN: TOKEN, GITHUB_SERVER_URL: server };
  return Object.assign(service, { env });
}

function create({ artifacts, refusing }, { name, mime_type }, origin) {
  if (refusing) return refusal(403, refusing);
  if (artifacts.some((it) => it.name === name)) return refusal(409, "an artifact with this name already exists");
  const id = artifacts.push({ name, type: mime_type, blocks: new Map() });
  return { body: { ok: true, signed_upload_url: `${origin}/account/results/${id}?sig=signature-${id}` } };
}

function store(artifact, { searchParams }, headers, body) {
  if (searchParams.get("comp") === "block") artifact.blocks.set(searchParams.get("blockid"), body);
  else {
    const blocks = [...String(body).matchAll(/<Latest>(.*?)</g)].map(([, id]) => artifact.blocks.get(id));
    Object.assign(artifact, { content: Buffer.concat(blocks), servedAs: headers["x-ms-blob-content-type"] });
  }
  return { status: 201, body: Buffer.alloc(0) };
}

function finalize({ artifacts }, { name, size, hash }) {
  const index = artifacts.findIndex((it) => it.name === name);
  const { content } = artifacts[index];
  const ok = Number(size) === content.length && hash === `sha256:${createHash("sha256").update(content).digest("hex")}`;
  return { body: { ok, artifact_id: String(index + 1) } };
}
