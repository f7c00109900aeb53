import * as z from "zod";
import { samplesAnswer } from "../protocol.ts";

// The steps of a `trace` request, which a language's worker answers. Its lists have an item for each followed file.

export interface FollowedFile {
  /** Its real path. */
  path: string;
  lines: number[];
}

interface Calls {
  /** Calls in a sample. */
  n: number;
  /** The worker takes fewer samples once there is nothing more to learn. */
  count: number;
}

export type Step =
  /** Comes before `load`. */
  | { step: "follow"; files: FollowedFile[] }
  /** Sets a benchmark up and makes its first calls. */
  | ({ step: "start"; name: string; file: string | null; seed: number; apart: boolean } & Calls)
  | ({ step: "sample" } & Calls)
  /** Follows every `start`. */
  | { step: "finish" }
  | { step: "missed" };

export const callsAnswer = z.object({
  samples: samplesAnswer.shape.samples.element.pick({ totals: true, elapsed: true, collecting: true }).array(),
  /** How many calls it has made in all. */
  calls: z.int(),
  /** Whether it may have slept in them, or waited for a lock or an answer. */
  waited: z.boolean(),
  /** Whether it has run a changed line, and every changed line has also been seen to run. */
  complete: z.boolean(),
});

export const finishAnswer = z.object({
  /** The lines that this benchmark was the first to run. */
  ran: z.array(z.array(z.int())),
  /** Whether it ran any changed line, even in a call that then raised. */
  reached: z.boolean(),
  /** Whether it ran code where hooks do not report, as in a child process. */
  unseen: z.boolean(),
});

/** A list is null if that file's lines could not be followed. */
export const missedAnswer = z.object({ missed: z.array(z.array(z.int()).nullable()) });
