import { join } from "node:path";
import { textOf } from "../../system/files.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";
import type { FirstBenchmarks } from "../language.ts";

const PATH = "duel_test.go";

/** It is written with b.N, since b.Loop needs Go 1.24. */
export const EXAMPLE = `func BenchmarkExample(b *testing.B) {
	text := strings.Repeat("some words ", 100)
	b.ResetTimer()
	for i := 0; i < b.N; i++ {
		strings.Fields(text)
	}
}`;

/** A benchmark in the package at the top of the module, or in a new one if there is none. */
export function firstBenchmarks(project: string): FirstBenchmarks {
  const texts = matchFiles(project, ["*.go", "!*_test.go"]).map((file) => textOf(join(project, file)) ?? "");
  const [name = "benchmarks"] = texts
    .filter((text) => !/^\/\/go:build ignore\b/m.test(text))
    .flatMap((text) => /^package\s+([\p{L}\p{N}_]+)/mu.exec(text)?.[1] ?? []);
  const text = `package ${name}

import (
	"strings"
	"testing"
)

// Duel runs this on both versions, and compares its time and allocations.
${EXAMPLE}
`;
  return { files: { [PATH]: text }, advice: [`Replace the example in ${PATH} with calls to your own code.`] };
}
