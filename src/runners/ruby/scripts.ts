import { join } from "node:path";
import { textOf } from "../../system/files.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";

const PLACES = ["{bench,perf}*/**/*", "*/{bench,perf}*/**/*", "{,*/}*{bench,perf}*"];

/** Heredocs, strings of one line, comments and data, in all of which a call is only mentioned. */
const NOT_CODE =
  /<<[~-]?(["']?)([A-Z_]+)\1[\s\S]*?^\s*\2$|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*|^=begin\b[\s\S]*?^=end\b|^__END__$[\s\S]*/gm;

const IPS_CALL = /\bBenchmark\s*(\.|::)ips(_quick)?\b/;
const BM_CALL = /\bBenchmark\s*(\.|::)(bm|bmbm|benchmark)\b/;
const DRIVER_KEY = /^\uFEFF?["']?benchmark["']?\s*:/m;

/** The benchmark-ips scripts and benchmark_driver files in the places where projects keep them. */
export function findScripts(project: string): string[] {
  return filesWith(project, (file, text) => (file.endsWith(".rb") ? calls(IPS_CALL, text) : DRIVER_KEY.test(text)));
}

/** The scripts there that only time whole blocks once, with Ruby's own `Benchmark`. Duel cannot run those. */
export function findOneShotScripts(project: string): string[] {
  return filesWith(project, (file, text) => file.endsWith(".rb") && calls(BM_CALL, text) && !calls(IPS_CALL, text));
}

function filesWith(project: string, isWanted: (file: string, text: string) => boolean): string[] {
  const likely = PLACES.map((place) => `${place}.{rb,yml,yaml,YML,YAML}`);
  return matchFiles(project, likely).filter((file) => isWanted(file, textOf(join(project, file)) ?? ""));
}

function calls(pattern: RegExp, source: string): boolean {
  return pattern.test(source.replace(NOT_CODE, ""));
}

/** Whether a script installs gems for itself. It would do that in every worker, and often takes a release of the project. */
export function installsGems(project: string, script: string): boolean {
  return /^[^#\n]*\brequire[\s(]*["']bundler\/inline["']/m.test(textOf(join(project, script)) ?? "");
}
