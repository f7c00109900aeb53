// The parts of small Go modules.
import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { programsOnPath } from "../../src/system/programs.ts";
import { COUNTS_ONLY, scratch } from "./projects.ts";
import { compilersBin } from "./tools.js";

/** An environment with git, and no other program but these. In particular, it has no Ruby. */
export function only(...programs) {
  const PATH = scratch();
  for (const path of [programsOnPath("git", process.env)[0], ...programs])
    symlinkSync(path, join(PATH, basename(path)));
  return { ...COUNTS_ONLY, PATH };
}
export const onGo = () => only(join(compilersBin(), "go"));

export const MODULE = { "go.mod": "module example.test/shop\n\ngo 1.24\n" };
export const tests = (body, name = "shop") => `package ${name}\n\nimport "testing"\n\n${body}\n`;
export const looping = (name, call) => `func Benchmark${name}(b *testing.B) {\n\tfor b.Loop() {\n\t\t${call}\n\t}\n}\n`;
export const shop = (more = "", rest = "") => `package shop

var kept *int

func Fill(count int) {
	for i := 0; i < count; i++ {
		kept = new(int)
	}
${more}}
${rest}`;

export const perCall = ({ counted }, measure = "allocations") =>
  ["baseline", "candidate"].map((side) => counted[measure][side] / counted[measure].n);
