import { dirname } from "node:path";
import { readPlainSettings } from "../runners/ruby/host/plain.ts";
import { inheritedEnvironment } from "../runners/ruby/provision/environment.ts";
import type { Ruby } from "../runners/ruby/provision/interpreter.ts";
import { InterpreterFinder } from "../runners/ruby/provision/interpreter-finder.ts";
import { settingsWithFiles } from "../settings/files.ts";
import type { Options } from "../settings/options.ts";
import type { Settings } from "../settings/settings.ts";
import type { Front } from "./front.ts";

/**
 * Reads the settings as far as they can be known before the gems are installed. Only a `.duel.rb` needs a Ruby.
 * `complete` is false if plugins, or a part of `.duel.rb` that needs the bundle, may still change them.
 */
export async function readSettings(
  options: Options,
  front: Front,
  rubies = new InterpreterFinder(options.project, inheritedEnvironment(front.env), front),
): Promise<{ settings: Settings; complete: boolean }> {
  const { project, config } = options;
  const withoutRuby = await settingsWithFiles(options);
  if (!config) return { settings: withoutRuby, complete: true };
  const ruby = await anyRuby(withoutRuby, front, rubies);
  const env = { ...inheritedEnvironment(front.env), ...ruby.variables };
  const read = await readPlainSettings({
    ruby: ruby.path,
    project,
    config,
    env,
    timeout: withoutRuby.timeout,
  });
  return { settings: await settingsWithFiles(options, read), complete: read.complete };
}

/** `.duel.rb` may itself choose the Ruby, so it is first read with whichever Ruby is quickest to get. */
async function anyRuby({ project, ruby }: Options, front: Front, rubies: InterpreterFinder): Promise<Ruby> {
  const choose = (choice: Settings["ruby"]): Promise<Ruby> =>
    rubies.choose(choice, { root: project, tree: project, outside: dirname(project) });
  if (ruby !== undefined) return choose(ruby);
  return rubies.onPath().catch(async () => choose((await front.defaultRuby?.(project, undefined)) ?? "version-file"));
}
