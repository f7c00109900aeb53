import { join, resolve } from "node:path";
import { CannotCompare } from "../../../failure.ts";
import type { Settings } from "../../../settings/settings.ts";
import { isFolder, upFrom } from "../../../system/files.ts";
import type { Environment } from "../../../system/processes.ts";
import { programsOnPath } from "../../../system/programs.ts";
import type { Location } from "../../../trees/version.ts";
import type { Ruby } from "./interpreter.ts";
import { inspectRuby, TooOld } from "./interpreter.ts";
import { readVersionFile } from "./version-file.ts";
import { installedRubies } from "./version-managers.ts";
import { matchesName, parseRubyName } from "./version-name.ts";

/** How the program in front of a run helps to choose and get a Ruby. */
export interface RubyServices {
  /** What `settings.ruby` should be where the user set none. Undefined leaves the Ruby on PATH. */
  defaultRuby?(project: string): Promise<string | undefined>;
  /** The Ruby, as a path or a version, of a side that has no version file. Undefined leaves the one on PATH. */
  fallbackRuby?(): Promise<string | undefined>;
  /** Installs a Ruby that the machine lacks, such as `3.4` or `jruby-10.0`, and returns its interpreter. */
  installRuby?(name: string): Promise<string>;
}

/** Finds the Rubies of one run, asking each interpreter once. */
export class InterpreterFinder {
  private readonly inspected = new Map<string, Promise<Ruby>>();
  private lastChoice: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly project: string,
    private readonly env: Environment,
    private readonly services: RubyServices,
  ) {}

  /** The Ruby that `choice` gives the version at a location. Calls take turns, so that none is installed twice. */
  choose(choice: Settings["ruby"], location: Location): Promise<Ruby> {
    const chosen = this.lastChoice.then(() => this.chooseNow(choice, location));
    this.lastChoice = chosen.catch(() => {});
    return chosen;
  }

  private async chooseNow(choice: Settings["ruby"], { root, tree, outside }: Location): Promise<Ruby> {
    if (typeof choice === "function") return this.at(resolve(root, await choice(root)));
    if (choice !== "version-file") return this.named(choice);
    const file = readVersionFile(root, [...upFrom(root, tree), ...upFrom(outside)]);
    return file
      ? this.find(file.name, `, which ${file.path} names,`)
      : this.named(await this.services.fallbackRuby?.());
  }

  async onPath(): Promise<Ruby> {
    const [path] = programsOnPath("ruby", this.env);
    if (path) return this.at(path);
    throw new CannotCompare("There is no ruby on PATH. Install Ruby 3.1 or later, or name one with --ruby.");
  }

  private named(name: string | undefined): Promise<Ruby> {
    if (name === undefined) return this.onPath();
    if (parseRubyName(name)) return this.find(name, "");
    const program = name.includes("/") ? undefined : programsOnPath(name, this.env)[0];
    return this.at(program ?? resolve(this.project, name.replace(/^~(?=\/)/, this.env.HOME ?? "~")));
  }

  private at(place: string): Promise<Ruby> {
    const path = isFolder(place) ? join(place, "bin/ruby") : place;
    const ruby = this.inspected.get(path) ?? inspectRuby(path, this.project, this.env);
    this.inspected.set(path, ruby);
    return ruby;
  }

  private async find(name: string, source: string): Promise<Ruby> {
    const wanted = parseRubyName(name) ?? { engine: "ruby", version: name };
    if (wanted.engine === "ruby" && /^([12]|3\.0)(\.|$)/.test(wanted.version)) {
      throw new CannotCompare(`Ruby ${name}${source} is too old: Duel needs 3.1 or later. Choose one with --ruby.`);
    }
    let refusal: TooOld | undefined;
    for (const path of new Set([wanted.engine, "ruby"].flatMap((program) => programsOnPath(program, this.env)))) {
      const ruby = await this.at(path).catch((error: unknown) => {
        if (error instanceof TooOld && wanted.engine !== "ruby" && matchesName(error.ruby, name)) refusal ??= error;
      });
      if (ruby && matchesName(ruby, name)) return ruby;
    }
    const path = installedRubies(wanted, this.env)[0] ?? (await this.services.installRuby?.(name));
    if (path) return this.at(path);
    if (refusal) throw refusal;
    throw new CannotCompare(
      `Ruby ${name}${source} is not installed. Duel looked on PATH, in the runner's tool cache, and under rbenv, ` +
        "chruby, mise, asdf and rvm. Install it, or choose another with --ruby.",
    );
  }
}
