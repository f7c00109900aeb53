import { redact } from "../report/redact.ts";
import { renderSummary } from "../report/summary.ts";
import { renderFailure, renderText } from "../report/terminal.ts";
import type { Result } from "../result/result.ts";
import type { Outputs } from "./outputs.ts";
import { complain, inColor } from "./streams.ts";

export const COULD_NOT_COMPARE = 2;

export const EXIT_STATUS: Record<Result["status"], number> = {
  passed: 0,
  nothing_to_compare: 0,
  failed: 1,
  error: COULD_NOT_COMPARE,
};

/**
 * Writes and prints a result with its secrets blanked, and returns its exit status. If the run could not compare, the
 * reason goes to standard error.
 */
export async function announce(found: Result, outputs: Outputs): Promise<number> {
  const result = redact(found, process.env);
  const failure = result.status === "error" ? renderFailure(result) : undefined;
  const page = outputs.wants("html") ? await import("../report/html/report.ts") : undefined;
  try {
    await outputs.deliver({
      data: result,
      markdown: () => renderSummary(result),
      html: page && (() => page.renderHtml(result)),
      text: () => (failure ? "" : renderText(result, { color: inColor(process.stdout) })),
    });
  } finally {
    if (failure) await complain(failure);
  }
  return EXIT_STATUS[result.status];
}
