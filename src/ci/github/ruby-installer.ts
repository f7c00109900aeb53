import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { getExecOutput } from "@actions/exec";
import * as z from "zod";
import { CannotCompare, messageOf } from "../../failure.ts";
import { isRelease, parseRubyName, type RubyName } from "../../runners/ruby/provision/version-name.ts";
import { isWithin, textOf } from "../../system/files.ts";
import type { Environment } from "../../system/processes.ts";
import { say } from "./log.ts";

export interface Machine {
  /** As the archives are named, such as `ubuntu-24.04-x64`. Undefined where there are none for this system. */
  platform: string | undefined;
  /** CRuby's releases have this folder compiled into them, whatever RUNNER_TOOL_CACHE says. */
  toolCache: string;
  home: string;
  /** github.com, or a server with the same paths. */
  mirror: string;
  /** For downloads from the mirror, as GitHub limits anonymous ones. */
  authorization?: string;
}

const releases = z.record(z.string(), z.array(z.string()));

/** @param server The server that the job's token is for. No other is sent it, so Enterprise Server's stays at home. */
export function thisMachine(
  env: Environment,
  { server, token }: { server: string; token: string },
  osRelease = textOf("/etc/os-release") ?? "",
): Machine {
  const mirror = (env.DUEL_RUBY_MIRROR || "https://github.com").replace(/\/$/, "");
  const mac = process.platform === "darwin";
  const ubuntu = /^ID="?ubuntu"?$/m.test(osRelease) && osRelease.match(/^VERSION_ID="?(2[246]\.04)"?$/m)?.[1];
  const system = mac ? "darwin" : ubuntu && `ubuntu-${ubuntu}`;
  return {
    platform: system && ["x64", "arm64"].includes(process.arch) ? `${system}-${process.arch}` : undefined,
    toolCache: mac ? "/Users/runner/hostedtoolcache" : "/opt/hostedtoolcache",
    home: env.HOME || homedir(),
    mirror,
    authorization: token && isWithin(server, mirror) ? `token ${token}` : undefined,
  };
}

/** Installs ruby/setup-ruby's prebuilt Rubies where that action does, so that each finds the other's. */
export class RubyInstaller {
  private readonly installs = new Map<string, Promise<string>>();

  constructor(private readonly machine: Machine) {}

  /** The interpreter of a Ruby such as `3.4` or `jruby-10.0`. @throws CannotCompare naming it. */
  async install(name: string): Promise<string> {
    try {
      const wanted = parseRubyName(name);
      if (!wanted || !this.machine.platform) throw new Error("there are prebuilt Rubies only for Ubuntu and macOS");
      const ruby = { ...wanted, version: await this.resolve(wanted) };
      const prefix = this.prefixOf(ruby);
      // Both sides may ask at once.
      if (!this.installs.has(prefix)) this.installs.set(prefix, this.unpack(ruby, prefix));
      return (await this.installs.get(prefix)) as string;
    } catch (error) {
      throw new CannotCompare(
        `Ruby ${name} is not installed, and Duel could not install it: ${messageOf(error)}. Install it in an ` +
          "earlier step, or choose another with the `ruby` input.",
      );
    }
  }

  /** Only a partial version needs the list of releases, which is oldest first. */
  private async resolve({ engine, version }: RubyName): Promise<string> {
    if (/[a-z]/.test(version) || version.split(".").length >= (engine === "jruby" ? 4 : 3)) return version;
    const file = await this.download("ruby/setup-ruby/raw/v1/ruby-builder-versions.json");
    const list = releases.parse(JSON.parse(await readFile(file, "utf8").finally(() => rm(file))));
    const matching = list[engine]?.filter((release) => /^\d/.test(release) && isRelease(version, release)) ?? [];
    const newest = matching.findLast((release) => /^[\d.]+$/.test(release)) ?? matching.at(-1);
    if (!newest) throw new Error("there is no such release");
    return newest;
  }

  private prefixOf({ engine, version }: RubyName): string {
    const { toolCache, home } = this.machine;
    if (engine === "ruby" && /^\d/.test(version)) return join(toolCache, "Ruby", version, process.arch);
    return join(home, ".rubies", `${engine}-${version}`);
  }

  /** The archive's top folder is the prefix's last part, and the marker says that it was unpacked to its end. */
  private async unpack({ engine, version }: RubyName, prefix: string): Promise<string> {
    const name = `${engine}-${version}`;
    const interpreter = join(prefix, "bin/ruby");
    if (existsSync(`${prefix}.complete`) && existsSync(interpreter)) return interpreter;
    say(`Installing ${name}`);
    const release = /^\d/.test(version)
      ? `ruby-builder/releases/download/${name}`
      : `${engine.replace("+graalvm", "")}-dev-builder/releases/latest/download`;
    const archive = await this.download(`ruby/${release}/${name}-${this.machine.platform}.tar.gz`);
    await extract(archive, dirname(prefix)).finally(() => rm(archive));
    if (!existsSync(interpreter)) throw new Error(`its archive has no ${interpreter}`);
    await writeFile(`${prefix}.complete`, "");
    return interpreter;
  }

  private async download(path: string): Promise<string> {
    const url = `${this.machine.mirror}/${path}`;
    const { downloadTool } = await import("@actions/tool-cache");
    return downloadTool(url, undefined, this.machine.authorization).catch((error: unknown) => {
      throw new Error(`${url} could not be downloaded (${messageOf(error)})`);
    });
  }
}

async function extract(archive: string, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const tar = await getExecOutput("tar", ["-xz", "-C", folder, "-f", archive], {
    silent: true,
    ignoreReturnCode: true,
  });
  if (tar.exitCode !== 0) throw new Error(`its archive could not be unpacked (${tar.stderr.trim().split("\n", 1)})`);
}
