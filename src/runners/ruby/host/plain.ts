import { basename } from "node:path";
import * as z from "zod";
import type { RubySettings } from "../../../settings/files.ts";
import { Connection, type ConnectionOptions, type HostRequest } from "./connection.ts";
import { assignments, checkAssignments } from "./file-settings.ts";

export interface PlainOptions extends Omit<ConnectionOptions, "cache"> {
  /** The absolute path of `.duel.rb`. */
  config: string;
  timeout: number;
}

const reading = z.object({ settings: assignments, complete: z.boolean() });

/**
 * Reads `.duel.rb` before the gems are installed, and therefore without its plugins.
 * `complete` is false if a `c.use` had to be postponed, or if the file could not be read to its end.
 */
export async function readPlainSettings(options: PlainOptions): Promise<RubySettings & { complete: boolean }> {
  const { settings, complete } = await afterReading(options, async (_, read) => read);
  const ask = (request: HostRequest<string>): Promise<string> => afterReading(options, (ruby) => ruby.ask(request));
  return { ...checkAssignments(settings, { timeout: options.timeout, ask, partial: !complete }), complete };
}

async function afterReading<T>(
  options: PlainOptions,
  use: (connection: Connection, read: z.output<typeof reading>) => Promise<T>,
): Promise<T> {
  const connection = new Connection(options);
  try {
    const read = await connection.ask({
      message: { do: "read_plain", root: options.project, config: options.config },
      answer: reading,
      doing: `Reading ${basename(options.config)}`,
      seconds: options.timeout,
    });
    return await use(connection, read);
  } finally {
    void connection.close(1);
  }
}
