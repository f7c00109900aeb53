import type { Progress, Tally } from "../progress.ts";
import { narrator, progressLog } from "../report/progress.ts";
import { forLog, inColor } from "./streams.ts";

/** Shows a run's progress until it is closed. */
export interface Display {
  progress: Progress;
  /** Says which of several comparisons the progress is now of. */
  begin(subject: string): void;
  /** Makes room for a line on standard output. */
  erase(): void;
  close(): void;
}

export function openDisplay(stream: NodeJS.WriteStream): Display {
  if (stream.isTTY && process.env.TERM !== "dumb") return liveLine(stream);
  let prefix = "";
  const progress = progressLog((line) => stream.write(forLog(prefix + line)));
  const begin = (subject: string): void => {
    prefix = `[${subject}] `;
  };
  return { progress, begin, erase() {}, close() {} };
}

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const BAR_CELLS = 16;
const ERASE = "\r\x1b[K";

/**
 * A timer draws the latest event, so that measuring never waits for the terminal. Only a failure is written at once, on
 * a line that stays.
 */
function liveLine(stream: NodeJS.WriteStream): Display {
  const color = inColor(stream);
  const dim = (text: string): string => (color ? `\x1b[2m${text}\x1b[22m` : text);
  const narrate = narrator();
  let latest = "Starting";
  let prefix = "";
  let frame = 0;
  const timer = setInterval(() => {
    const line = `${SPINNER[frame++ % SPINNER.length]} ${dim(`${(performance.now() / 1000).toFixed(1)} s`)}  ${prefix}${latest}`;
    // With wrapping off, the terminal clips the line itself, however wide its characters are.
    stream.write(`${ERASE}\x1b[?7l${line}\x1b[?7h`);
  }, FRAME_MS).unref();
  return {
    progress(event) {
      const text = narrate(event);
      if (text === undefined) return;
      if (event.type === "failure") stream.write(ERASE + forLog(prefix + text));
      else latest = event.type === "step" ? text : `${bar(event)} ${text}`;
    },
    begin(subject) {
      [prefix, latest] = [`[${subject}] `, "Starting"];
    },
    erase: () => stream.write(ERASE),
    close() {
      clearInterval(timer);
      if (frame > 0) stream.write(ERASE);
      frame = 0;
    },
  };
}

/** A full cell stands for settled benchmarks, and a shaded one for those that ended without a verdict. */
function bar({ total, settled, unsettled, failed, skipped }: Tally): string {
  const cells = (count: number): number => Math.floor((BAR_CELLS * count) / Math.max(total, 1));
  const ended = cells(settled + unsettled + failed + skipped);
  return "█".repeat(cells(settled)).padEnd(ended, "▒").padEnd(BAR_CELLS, "░");
}
