import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { keysIn, nameIn, settingOf } from "../../src/settings/table.ts";
import { readToml } from "../../src/settings/toml.ts";
import { repository, scratch, write } from "../support/projects.ts";

const page = readFileSync(join(repository, "docs/configuration.md"), "utf8");
const section = (heading) => page.split(`## ${heading}\n`)[1].split("\n## ")[0];

function headingFor({ sources }) {
  if (!sources.includes("flag")) return "Settings without a flag";
  if (sources.includes("ruby")) return "Flags that either file can set";
  return sources.includes("toml") ? "Flags that `.duel.toml` can set, and `.duel.rb` cannot" : "Flags for one run";
}

test.each(keysIn("flag", "toml", "ruby"))("the docs list %s under the places where it can be set", (key) => {
  const setting = settingOf(key);
  const name = setting.sources.includes("flag") ? `--${nameIn("flag", key)}` : nameIn("ruby", key);
  expect(section(headingFor(setting))).toContain(`\`${name}\``);
});

test("the example of .duel.toml can be read", () => {
  const [, text] = page.match(/^```toml\n(.*?)^```/ms);
  const path = join(write(scratch(), { ".duel.toml": text }), ".duel.toml");
  expect(readToml(path, ".duel.toml")).toMatchObject({ failOn: "pull-requests", commands: [{ name: "parse" }] });
});
