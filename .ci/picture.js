// Compares the two versions in examples/. It draws that run's comment, in GitHub's styles, as docs/comment.png, and the
// top of its HTML report as docs/report.png. Run it as `node .ci/picture.js [comment|report]`, with `chromium` on PATH.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { launchChromium } from "../__tests__/support/browser.js";
import "./bundle.js";

const WIDTH = 800;

const root = fileURLToPath(new URL("..", import.meta.url));
const dir = mkdtempSync(join(tmpdir(), "duel-picture-"));

const [json, report] = ["result.json", "report.html"].map((name) => join(dir, name));

async function comment() {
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
    ${micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] })}</div>`;
}

const PICTURES = {
  async comment(tab, path) {
    writeFileSync(join(dir, "page.html"), page(await comment()));
    await tab.goto(pathToFileURL(join(dir, "page.html")).href);
    await tab.locator("body").screenshot({ path });
  },
  async report(tab, path) {
    await tab.goto(pathToFileURL(report).href);
    const { y, height } = await tab.locator("section .flame").last().boundingBox();
    await tab.screenshot({ path, fullPage: true, clip: { x: 0, y: 0, width: WIDTH, height: y + height + 12 } });
  },
};

const sides = ["--base", "examples/before", "--candidate", "examples/after"];
spawnSync(process.execPath, ["dist/cli.js", ...sides, "--json", json, "--html", report], {
  cwd: root,
  stdio: "inherit",
});
const browser = await launchChromium();
try {
  const tab = await browser.newPage({ viewport: { width: WIDTH, height: WIDTH }, deviceScaleFactor: 1.5 });
  for (const name of process.argv[2] ? [process.argv[2]] : Object.keys(PICTURES)) {
    await PICTURES[name](tab, join(root, `docs/${name}.png`));
  }
} finally {
  await browser.close();
  rmSync(dir, { recursive: true, force: true });
}
