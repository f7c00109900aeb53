import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./projects.ts";

/** An environment whose PATH has the system's programs but for Ruby's. */
export function withoutRuby() {
  const bin = scratch();
  for (const folder of ["/usr/bin", "/bin"]) {
    const programs = readdirSync(folder).filter((name) => !/^(j?ruby|bundle|gem)/.test(name));
    for (const name of programs) {
      if (existsSync(join(folder, name)) && !existsSync(join(bin, name)))
        symlinkSync(join(folder, name), join(bin, name));
    }
  }
  return { PATH: bin };
}
