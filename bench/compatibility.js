// Runs small projects that cover the Ruby API through Duel and through the `duel` gem, and compares what they report.
// Arguments choose projects by name.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECTS } from "./compatibility/projects.js";
import { duel, execute, onNewestRuby, peerGem, scratch, table, write } from "./support.js";

/** The timings of such small projects are only meant to differ hugely or not at all. */
const FLAGS = ["--force", "--limit", "1.5"];

export default async function compatibility(...names) {
  const rows = [["Project", "Subject", "Duel", "The gem"]];
  let agreed = 0;
  for (const [name, files] of Object.entries(PROJECTS)) {
    if (names.length > 0 && !names.includes(name)) continue;
    const [ours, theirs] = [factsOf(await runOurs(files)), factsOf(await runTheirs(files))];
    for (const subject of new Set([...Object.keys(ours), ...Object.keys(theirs)])) {
      if (ours[subject] === theirs[subject]) agreed++;
      else rows.push([name, subject, ours[subject] ?? "absent", theirs[subject] ?? "absent"]);
    }
  }
  console.log(`${agreed} exit statuses, verdicts, counts and details agree, and ${rows.length - 1} differ.\n`);
  if (rows.length > 1) table(rows);
}

/** The versions differ only in `Shop::LEVEL`, which is 1 on the baseline and 2 on the candidate. */
function versionsOf(files) {
  const home = scratch();
  const library = (level) => `module Shop\n  LEVEL = ${level}\nend\n${files["lib/shop.rb"] ?? ""}`;
  const gemspec = 'Gem::Specification.new { |s| s.name = "shop"; s.version = "1.0" }';
  return [1, 2].map((level) =>
    write(join(home, `v${level}`), { "shop.gemspec": gemspec, ...files, "lib/shop.rb": library(level) }),
  );
}

/** The gem fails on any extra object, as Duel does under `--strict`. */
function runOurs(files) {
  const [base, candidate] = versionsOf(files);
  return duel(candidate, ["--base", base, "--strict", ...FLAGS], onNewestRuby());
}

async function runTheirs(files) {
  const [base, candidate] = versionsOf(files);
  const { command, env } = peerGem();
  const json = join(scratch(), "result.json");
  const args = ["--base", base, "--processes", "2", "--json", json, ...FLAGS];
  // The gem finds a project's own plugin only on the load path.
  const { status } = await execute(command, args, candidate, { ...env, RUBYLIB: join(candidate, "lib") });
  return { status, result: existsSync(json) ? JSON.parse(readFileSync(json, "utf8")) : undefined };
}

/**
 * All that both tools should say alike, as text by subject. Timings are compared by their verdict alone.
 * The gem gives counts per iteration, and no `n`.
 */
function factsOf({ status, result }) {
  const facts = { "exit status": String(status) };
  for (const { name, regressed, counted, details, skipped, broken, error } of result?.benchmarks ?? []) {
    const worse = regressed.filter((measure) => !["wall", "instructions", "cpu_with_gc"].includes(measure)).sort();
    facts[name] = error ? "error" : broken ? "broken" : skipped ? "skipped" : worse.join(", ") || "passed";
    for (const [measure, { baseline, candidate, n = 1 }] of Object.entries(counted ?? {})) {
      facts[`${name}: ${measure}`] = `${Number((baseline / n).toFixed(2))} → ${Number((candidate / n).toFixed(2))}`;
    }
    for (const [measure, { baseline, candidate }] of Object.entries(details ?? {})) {
      facts[`${name}: details of ${measure}`] = `${baseline} → ${candidate}`;
    }
  }
  return facts;
}
