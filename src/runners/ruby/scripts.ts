import { join } from "node:path";
import { textOf } from "../../system/files.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";

/** The benchmark-ips scripts in the places where projects keep them. */
export function findScripts(project: string): string[] {
  const likely = ["{bench,perf}*/**/*.rb", "*/{bench,perf}*/**/*.rb", "{,*/}*{bench,perf}*.rb"];
  return matchFiles(project, likely).filter((file) => textOf(join(project, file))?.includes("Benchmark.ips"));
}
