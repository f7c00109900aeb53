// Identical code on each server plugin: how often it passes, and what a run, a round and a fresh server cost.
// Arguments: the number of runs (20), then the plugins (all).
import { configuration, SERVERS, shop } from "../__tests__/support/servers.js";
import { freshRound, timingsOf } from "./shared/fresh-round.js";
import { noticedOf } from "./shared/outcomes.js";
import { duel, gitProject, median, onNewestRuby, table } from "./support.js";

const BENCHMARKS = `
  duel("read") { Shop.read }
  duel "write, undone", around_iteration: Shop.method(:undone).to_proc do
    Shop.write
  end`;

async function measure(name, runs) {
  const library = shop(name, false);
  const dir = gitProject(
    { ".duel.rb": configuration(name), "lib/shop.rb": library, "duel/shop_duel.rb": BENCHMARKS },
    { "lib/shop.rb": `${library}# A harmless change.\n` },
  );
  const fresh = await freshRound(dir, onNewestRuby());
  const ended = [];
  for (let run = 0; run < runs; run++) ended.push(await duel(dir, [], onNewestRuby()));
  for (const { output } of ended.filter(({ status }) => status !== 0)) console.log(output);
  const rounds = ended.map((run) => Math.max(...timingsOf(run).map(({ pairs }) => pairs)));
  const timings = ended.flatMap(timingsOf);
  return [
    name,
    `${ended.filter(({ status }) => status === 0).length} of ${runs}`,
    noticedOf(ended),
    `${timings.filter(({ verdict }) => verdict === "unsettled").length} of ${timings.length}`,
    `${median(ended.map(({ seconds }) => seconds)).toFixed(1)} s`,
    median(rounds),
    `${Math.round(median(ended.map(({ seconds }, run) => (1000 * seconds) / rounds[run])))} ms`,
    `${Math.round(fresh)} ms`,
  ];
}

export default async function (runs = 20, ...names) {
  const rows = [
    ["Plugin", "Passed", "Noticed", "Unsettled timings", "A run", "Rounds", "A round", "A round's two servers"],
  ];
  for (const name of names.length > 0 ? names : Object.keys(SERVERS)) rows.push(await measure(name, Number(runs)));
  table(rows);
}
