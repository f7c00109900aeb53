import { CannotCompare } from "../failure.ts";
import { renderBisection } from "../report/bisect.ts";
import { painter } from "../report/paint.ts";
import { redact } from "../report/redact.ts";
import { replayLine, replaySummary } from "../report/replay.ts";
import { renderFailure } from "../report/terminal.ts";
import type { Result } from "../result/result.ts";
import { bisect } from "../run/bisect.ts";
import { replay } from "../run/replay.ts";
import { Given, type RawOptions } from "../settings/given.ts";
import { parseOptions } from "../settings/options.ts";
import { text } from "../settings/values.ts";
import { flagLabel } from "./flags.ts";
import { Outputs } from "./outputs.ts";
import { withFront } from "./session.ts";
import { complain, complainOf, inColor, print } from "./streams.ts";
import { COULD_NOT_COMPARE } from "./verdict.ts";

/** `duel replay`. A commit that would have failed is no failure of the command. */
export async function replayCommand(flags: RawOptions, [range = "HEAD"]: string[]): Promise<number> {
  const outputs = jsonOutput(flags);
  const options = parseOptions(flags, flagLabel);
  const paint = painter(inColor(process.stdout));
  const results: Result[] = [];
  const summary = (): string => (results.length > 0 ? `\n${replaySummary(results, process.uptime(), paint)}` : "");
  await withFront(
    async (front, display) => {
      for await (const found of replay(range, options, front, display.begin)) {
        const replayed = redact(found, process.env);
        results.push(replayed.result);
        display.erase();
        if (outputs.printsText) await print(replayLine(replayed, paint));
      }
    },
    // What was measured before an interruption is kept.
    (error) => deliver(outputs, results, summary).finally(() => complainOf(error)),
  );
  await deliver(outputs, results, summary);
  const failure = results.find(({ status }) => status === "error");
  if (!failure || results.some(({ status }) => status === "passed" || status === "failed")) return 0;
  await complain(`No commit could be compared. ${renderFailure(failure)}`);
  return COULD_NOT_COMPARE;
}

/** `duel bisect`, which exits with 1 if it has no commit to name. */
export async function bisectCommand(flags: RawOptions): Promise<number> {
  const given = new Given(flags, flagLabel, {});
  const [good, bad = "HEAD"] = [given.one("good", text), given.one("bad", text)];
  if (!good) throw new CannotCompare("Name a commit that was still fast with --good.\nSee duel bisect --help.");
  const outputs = jsonOutput(flags);
  const options = parseOptions(flags, flagLabel);
  const searched = await withFront(
    (front, display) => bisect({ good, bad }, options, front, display.begin),
    complainOf,
  );
  const found = redact(searched, process.env);
  await deliver(outputs, found, () => renderBisection(found, process.uptime(), painter(inColor(process.stdout))));
  return found.steps.length > 0 ? 0 : 1;
}

function jsonOutput({ json }: RawOptions): Outputs {
  const outputs = new Outputs(new Given({ json }, flagLabel, {}));
  outputs.claim();
  return outputs;
}

function deliver(outputs: Outputs, data: unknown, report: () => string): Promise<void> {
  return outputs.deliver({ data, text: report, markdown: report });
}
