// Compares the two versions in examples/ and draws that run's comment, in GitHub's styles, as docs/comment.png.
// Run it as `node .ci/picture.js`, with `chromium` on PATH.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import "./bundle.js";

const WIDTH = 800;

const root = fileURLToPath(new URL("..", import.meta.url));
const dir = mkdtempSync(join(tmpdir(), "duel-picture-"));

async function comment() {
  const json = join(dir, "result.json");
  const compare = ["dist/cli.js", "--base", "examples/before", "--candidate", "examples/after", "--json", json];
  spawnSync(process.execPath, compare, { cwd: root, stdio: "inherit" });
  const contents = 'export * from "./report/comment.ts"; export * from "./result/files.ts";';
  const outfile = join(dir, "report.mjs");
  await build({
    stdin: { contents, resolveDir: join(root, "src") },
    bundle: true,
    platform: "node",
    format: "esm",
    outfile,
  });
  const { readResults, renderComment } = await import(outfile);
  const [result] = await readResults([json]);
  return renderComment(result);
}

function page(markdown) {
  return `<!doctype html><meta charset="utf-8">
    <link rel="stylesheet" href="${import.meta.resolve("github-markdown-css/github-markdown-light.css")}">
    <body style="margin: 0; padding: 1px">
    <div class="markdown-body" style="font-size: 14px; padding: 16px; border: 1px solid #d1d9e0; border-radius: 6px">
    ${micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] })}</div>
    <script>onload = () => { document.title = document.body.offsetHeight }</script>`;
}

function chromium(height, ...action) {
  const offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"];
  const sandbox = process.getuid() === 0 ? ["--no-sandbox"] : [];
  const window = [`--window-size=${WIDTH},${height}`, "--hide-scrollbars", "--force-device-scale-factor=2"];
  const flags = ["--headless", `--user-data-dir=${join(dir, "profile")}`, ...offline, ...sandbox, ...window];
  return execFileSync("chromium", [...flags, ...action, join(dir, "page.html")], { encoding: "utf8", stdio: "pipe" });
}

try {
  writeFileSync(join(dir, "page.html"), page(await comment()));
  const [, height] = chromium(WIDTH, "--dump-dom").match(/<title>(\d+)/);
  chromium(height, `--screenshot=${join(root, "docs/comment.png")}`);
} finally {
  rmSync(dir, { recursive: true, force: true });
}
