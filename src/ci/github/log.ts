import * as core from "@actions/core";
import { withoutCommands } from "../../system/runner-log.ts";

/** Logs text that users may have written, so that the runner takes none of it for a workflow command. */
export function say(text: string): void {
  core.info(withoutCommands(text));
}
