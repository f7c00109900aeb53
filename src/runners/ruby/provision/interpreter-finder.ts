import { join, resolve } from "node:path";
import { CannotCompare, messageOf } from "../../../failure.ts";
import type { Settings } from "../../../settings/settings.ts";
import { isFolder, upFrom } from "../../../system/files.ts";
import type { Environment } from "../../../system/processes.ts";
import { firstUsable, programsOnPath } from "../../../system/programs.ts";
import type { Location } from "../../../trees/version.ts";
import { gemfileOf } from "./gemfile.ts";
import { rubyOfGemfile } from "./gemfile-ruby.ts";
import type { Ruby } from "./interpreter.ts";
import { inspectRuby, TooOld } from "./interpreter.ts";
import { readVersionFile } from "./version-file.ts";
import { installedRubies } from "./version-managers.ts";
import { matchesName, parseRubyName } from "./version-name.ts";

/** How the program in front of a run helps to choose and get a Ruby. */
export interface RubyServices {
  /** What `settings.ruby` should be where the user set none. Undefined leaves the Ruby on PATH. */
  defaultRuby?(project: string, gemfile: string | undefined): Promise<string | undefined>;
  /** The Ruby, as a path or a version, of a side that names none. Undefined leaves the one on PATH. */
  fallbackRuby?: string;
  /** Whether a Ruby on PATH merely came with the machine. Any other that is installed is then preferred to it. */
  isStockRuby?(path: string): boolean;
  /** Hears why a side does not get the Ruby that would suit it best. */
  warnOfRuby?(message: string): void;
  /** Installs a Ruby that the machine lacks, such as `3.4` or `jruby-10.0`, and returns its interpreter. */
  installRuby?(name: string): Promise<string>;
}

/** Finds the Rubies of one run, asking each interpreter once. */
export class InterpreterFinder {
  private readonly inspected = new Map<string, Promise<Ruby>>();
  private readonly preferred = new Map<string, Promise<Ruby | undefined>>();
  private lastChoice: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly project: string,
    private readonly env: Environment,
    private readonly services: RubyServices,
  ) {}

  /**
   * The Ruby that `choice` gives the version at a location. Calls take turns, so that none is installed twice.
   * @param gemfile That version's.
   */
  choose(
    choice: Settings["ruby"],
    location: Location,
    gemfile = gemfileOf(undefined, location, location),
  ): Promise<Ruby> {
    const chosen = this.lastChoice.then(() => this.chooseNow(choice, location, gemfile));
    this.lastChoice = chosen.catch(() => {});
    return chosen;
  }

  private async chooseNow(
    choice: Settings["ruby"],
    { root, tree, outside }: Location,
    gemfile?: string,
  ): Promise<Ruby> {
    if (typeof choice === "function") return this.at(resolve(root, await choice(root)));
    if (choice !== "version-file") return this.named(choice);
    const file = readVersionFile(root, [...upFrom(root, tree), ...upFrom(outside)]);
    return file ? this.find(file.name, `, which ${file.path} names,`) : this.withoutVersionFile(gemfile);
  }

  /** What a Gemfile says is only a preference here. If no Ruby meets it, Bundler will say so. */
  private async withoutVersionFile(gemfile: string | undefined): Promise<Ruby> {
    const { fallbackRuby } = this.services;
    const wanted = gemfile === undefined ? undefined : rubyOfGemfile(gemfile);
    const usual = fallbackRuby === undefined ? await this.onPath().catch(() => undefined) : undefined;
    if (usual && (!wanted || wanted.allows(usual))) return usual;
    return (await this.prefer(wanted?.name)) ?? (await this.prefer(fallbackRuby)) ?? this.onPath();
  }

  private prefer(name: string | undefined): Promise<Ruby | undefined> | undefined {
    if (name === undefined) return undefined;
    const warn = (error: unknown): undefined =>
      void this.services.warnOfRuby?.(`${messageOf(error)}\nAnother Ruby is used instead.`);
    if (!this.preferred.has(name)) this.preferred.set(name, this.named(name).catch(warn));
    return this.preferred.get(name);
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
    const ifMatching = async (path: string): Promise<Ruby | undefined> => {
      const ruby = await this.at(path).catch((error: unknown) => {
        if (error instanceof TooOld && wanted.engine !== "ruby" && matchesName(error.ruby, name)) refusal ??= error;
      });
      return ruby && matchesName(ruby, name) ? ruby : undefined;
    };
    const onPath = [wanted.engine, "ruby"].flatMap((program) => programsOnPath(program, this.env));
    const setUp = onPath.filter((path) => !this.services.isStockRuby?.(path));
    const installed = installedRubies(wanted, this.env);
    const found =
      (await firstUsable(setUp, ifMatching)) ??
      (await firstUsable(installed, (path) => this.at(path))) ??
      (await firstUsable(onPath, ifMatching));
    if (found) return found;
    // With no installer, the error of a Ruby that does not start says more than that none was found.
    const path = (await this.services.installRuby?.(name)) ?? installed[0];
    if (path) {
      // The installer may have replaced one that was only half unpacked.
      this.inspected.delete(path);
      return this.at(path);
    }
    if (refusal) throw refusal;
    throw new CannotCompare(
      `Ruby ${name}${source} is not installed. Duel looked on PATH, in the runner's tool cache, and under rbenv, ` +
        "chruby, mise, asdf and rvm. Install it, or choose another with --ruby.",
    );
  }
}
