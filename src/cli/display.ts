import type { Progress, ProgressEvent } from "../progress.ts";
import { redact } from "../report/redact.ts";
import { oneLine } from "../text/plain.ts";
import { forLog, inColor } from "./streams.ts";

type Round = Extract<ProgressEvent, { type: "round" }>;

/** Shows a run's progress until it is closed. */
export interface Display {
  progress: Progress;
  close(): void;
}

export function openDisplay(stream: NodeJS.WriteStream): Display {
  return stream.isTTY && process.env.TERM !== "dumb" ? liveLine(stream) : plainLines(stream);
}

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const BAR_CELLS = 16;
const ERASE = "\r\x1b[K";

/** An event is only stored. A timer draws the latest one, so that measuring never waits for the terminal. */
function liveLine(stream: NodeJS.WriteStream): Display {
  const color = inColor(stream);
  const dim = (text: string): string => (color ? `\x1b[2m${text}\x1b[22m` : text);
  let latest: ProgressEvent = { type: "step", text: "Starting" };
  let frame = 0;
  const timer = setInterval(() => {
    const text = latest.type === "step" ? oneLine(latest.text) : `${bar(latest)} ${describe(latest)}`;
    const line = `${SPINNER[frame++ % SPINNER.length]} ${dim(`${(performance.now() / 1000).toFixed(1)} s`)}  ${text}`;
    // With wrapping off, the terminal clips the line itself, however wide its characters are.
    stream.write(`${ERASE}\x1b[?7l${line}\x1b[?7h`);
  }, FRAME_MS).unref();
  return {
    progress(event) {
      latest = withoutSecrets(event);
    },
    close() {
      clearInterval(timer);
      if (frame > 0) stream.write(ERASE);
      frame = 0;
    },
  };
}

const QUIET_MS = 10_000;

/**
 * Prints every step. A round is printed only when a stage begins, and often enough to show that a long run is alive.
 */
function plainLines(stream: NodeJS.WriteStream): Display {
  const begun = new Set<Round["stage"]>();
  let printed = 0;
  return {
    progress(given) {
      const event = withoutSecrets(given);
      if (event.type === "round") {
        if (begun.has(event.stage) && performance.now() - printed < QUIET_MS) return;
        begun.add(event.stage);
      }
      printed = performance.now();
      stream.write(forLog(event.type === "step" ? oneLine(event.text) : describe(event)));
    },
    close() {},
  };
}

/** A step may quote a build command, into which the user's shell may have expanded a secret. */
function withoutSecrets(event: ProgressEvent): ProgressEvent {
  return event.type === "step" ? { ...event, text: redact(event.text, process.env) } : event;
}

function describe({ stage, rounds, settled, total }: Round): string {
  return `${stage === "measuring" ? "Measuring" : "Confirming"}: round ${rounds}, ${settled} of ${total} settled`;
}

function bar({ settled, total }: Round): string {
  return "█".repeat(Math.floor((BAR_CELLS * settled) / Math.max(total, 1))).padEnd(BAR_CELLS, "░");
}
