// npm run bench
// A pass over the headline figures, in about half an hour. Each part can be run alone, with more runs: see the top of its file.
import { HEADING as DETECTION, detectionRows } from "./detection.js";
import { HEADING as HARMLESS, harmlessRow } from "./harmless.js";
import peers from "./peers.js";
import { RUBIES } from "./shared/machine.js";
import { table } from "./support.js";

export default async function headline(runs = 12) {
  await peers();
  const [harmless, detection] = [[HARMLESS], [DETECTION]];
  for (const ruby of Object.keys(RUBIES)) {
    for (const busy of [false, true]) {
      harmless.push(await harmlessRow(runs, ruby, busy));
      detection.push(...(await detectionRows(runs, ruby, busy, busy ? "3%" : "")));
    }
  }
  table(harmless);
  table(detection);
}
