import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { renderHtml } from "../../src/report/html/report.ts";
import { launchChromium } from "../support/browser.js";
import { COUNTS_ONLY, duel, project, scratch, write } from "../support/projects.ts";
import { samples } from "../support/results.ts";

const NAME = `</title><img src=x onerror="document.title=1"> & <b>"total"</b>`;
const SECRET = "hunter2-Zq81xLm04TvB";

const shop = (label, refund) => ({
  "lib/shop.rb": `module Shop
  def self.total
    prices.sum + labels.size
  end

  def self.prices
    Array.new(300) { |index| index.to_s.to_i }
  end

  def self.labels
    Array.new(20) { |index| label(index) }
  end

  def self.label(index)
    ${label}
  end

  def self.refund
    ${refund}
  end
end
`,
});

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

async function open(file, options) {
  const page = await browser.newPage({ offline: true, ...options });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  return { page, requests };
}

test("in Chromium, the page shows the cause, zooms without scripts, fits a phone, and keeps text as text", async () => {
  const code = `Array.new(10) { "<i>#{index}</i>" }.last || "${SECRET}"`;
  const benchmark = `require_relative "../lib/shop"\nduel('${NAME}') { Shop.total }\n`;
  const dir = project(
    { ...shop("index.to_s", "0"), "duel/shop_duel.rb": benchmark },
    {
      ...shop(code, "-total"),
      "config/keys.yml": "key: not-for-the-report\n",
    },
  );
  const file = join(scratch(), "report.html");
  const { status, output, result } = await duel(dir, ["--html", file], { ...COUNTS_ONLY, API_TOKEN: SECRET });
  expect(status, output).toBe(1);
  const source = readFileSync(file, "utf8");
  expect(source + JSON.stringify(result)).not.toMatch(/hunter2|Zq81|not-for-the-report/);

  const { page, requests } = await open(file, { viewport: { width: 1200, height: 900 } });
  expect(await page.locator("h3").textContent()).toBe(`regressed: ${NAME}`);
  expect(await page.locator("img, script, link").count()).toBe(0);
  expect(requests).toHaveLength(1);
  expect(await page.locator(".flame figcaption b").allTextContents()).toEqual(["Allocations", "Time"]);
  const graph = page.locator(".flame").first();
  expect(await graph.locator(".callout").textContent()).toMatch(
    /^\+\d+ objects at lib\/shop\.rb:15 \(changed\).*<i>.*\*\*\*/,
  );
  expect(await page.locator(".diff .missed").textContent()).toMatch(/^19not run\+ +-total$/);
  expect(await page.locator("section .diff .removed").textContent()).toMatch(/^- +index\.to_s$/);
  await page.getByRole("link", { name: "lib/shop.rb:15" }).click();
  expect(await page.locator(":target").textContent()).toMatch(/^15likely cause/);

  const frame = (figure, line) => figure.locator(`label[title^="lib/shop.rb:${line}"]`);
  const shareOf = async (figure, line) =>
    (await frame(figure, line).boundingBox()).width / (await figure.locator("form").boundingBox()).width;
  const { candidate, frames } = result.benchmarks[0].flame_graphs.allocations;
  expect(await shareOf(graph, 7)).toBeCloseTo(300 / candidate, 1);
  expect(frames.find(({ line }) => line === 15)).toMatchObject({ method: "Shop.label", baseline: 20, changed: true });

  const phone = { viewport: { width: 360, height: 700 }, javaScriptEnabled: false, colorScheme: "dark" };
  const { page: small } = await open(file, phone);
  for (const [each, isDark] of [
    [page, false],
    [small, true],
  ]) {
    const figure = each.locator(".flame").first();
    expect(Math.max(...(await colourOf(each.locator("body")))) < 64).toBe(isDark);
    const [grown, steady] = await Promise.all([15, 7].map((line) => colourOf(frame(figure, line))));
    expect(grown[0] - grown[2]).toBeGreaterThan(100);
    expect(steady[0] - steady[2]).toBeLessThan(1);

    await figure.locator(".callout").click();
    expect(await shareOf(figure, 15)).toBe(1);
    expect(await frame(figure, 7).isVisible()).toBe(false);
    await figure.getByText("Everything").click();
    expect(await frame(figure, 7).isVisible()).toBe(true);
  }
  expect(await small.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  const saved = write(scratch(), { "result.json": JSON.stringify(result) });
  expect(await duel(saved, ["report", "result.json", "--html", "-"])).toMatchObject({ status: 1, stdout: source });
});

test("no sample's page is wider than a phone, a tablet or a laptop", async () => {
  const page = await browser.newPage();
  for (const width of [360, 800, 1200]) {
    await page.setViewportSize({ width, height: 700 });
    for (const name of ["mixed", "shared"]) {
      await page.setContent(renderHtml(samples[name]));
      expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(width);
    }
  }
});

/** The red, green and blue of an element's background, from 0 to 255. */
async function colourOf(element) {
  const colour = await element.evaluate((it) => getComputedStyle(it).backgroundColor);
  return colour.match(/[\d.]+/g).map((part) => part * (colour.startsWith("color(") ? 255 : 1));
}

test("a pass has a diff only if a page is asked for, and no profile either way", async () => {
  const benchmark = 'require_relative "../lib/shop"\nduel("total", only: :count) { Shop.total }\n';
  const dir = project({ ...shop("index", "0"), "duel/shop_duel.rb": benchmark }, shop("index", "-total"));
  expect((await duel(dir)).result).not.toHaveProperty("diff");
  const { status, stdout, result } = await duel(dir, ["--html", "-"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^<!doctype html>.*Passed:.*not run<\/em>\+ +-total/s);
  expect(result.benchmarks[0]).not.toHaveProperty("flame_graphs");
});
