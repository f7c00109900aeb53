import { renderChecked } from "../report/checked.ts";
import { block } from "../report/markdown.ts";
import { redact } from "../report/redact.ts";
import { check } from "../run/check.ts";
import { Given, type RawOptions } from "../settings/given.ts";
import { parseOptions } from "../settings/options.ts";
import { flagLabel } from "./flags.ts";
import { Outputs } from "./outputs.ts";
import { withFront } from "./session.ts";
import { complain, complainOf, inColor } from "./streams.ts";
import { EXIT_STATUS } from "./verdict.ts";

/** `duel check`. */
export async function checkCommand(flags: RawOptions): Promise<number> {
  const outputs = new Outputs(new Given(flags, flagLabel, process.env));
  outputs.claim();
  const options = parseOptions(flags, flagLabel);
  const checked = redact(await withFront((front) => check(options, front), complainOf), process.env);
  const { message, benchmarks } = checked;
  const text = (color: boolean): string =>
    message && benchmarks.length === 0 ? "" : renderChecked(checked, { color });
  try {
    await outputs.deliver({
      data: checked,
      markdown: () => block(`${text(false)}\n\n${message ?? ""}`.trim(), "text", Number.POSITIVE_INFINITY),
      text: () => text(inColor(process.stdout)),
    });
  } finally {
    if (message) await complain(message);
  }
  return EXIT_STATUS[checked.status];
}
