// Suites of Go benchmarks on packages of the standard library, copied from the Go that .ci/install installs.
import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { basename, join } from "node:path";
import { compilersBin } from "../../__tests__/support/tools.js";
import { filesOf, gitProject } from "../support.js";

/** A benchmark makes this many calls, so that one more is 10% more work. */
const TIMES = 10;

const PACKAGES = [
  ...["encoding/base32", "encoding/csv", "encoding/hex", "encoding/pem", "html", "mime/quotedprintable"],
  ...["regexp/syntax", "text/scanner", "text/tabwriter"],
];

/** Each benchmark's name, and the statements that it repeats. */
const CALLS = {
  Base32: "base32.StdEncoding.DecodeString(digits)",
  ReadCsv: "csv.NewReader(strings.NewReader(table)).ReadAll()",
  WriteCsv: 'csv.NewWriter(io.Discard).WriteAll([][]string{{"a", "b,c", text}, {"1", "2", "3"}})',
  HexDump: "hex.Dump([]byte(text))",
  Pem: 'pem.Decode([]byte("-----BEGIN KEY-----\\nName: value\\n\\n" + digits + "\\n-----END KEY-----\\n"))',
  Unescape: 'html.UnescapeString("Fish &amp; chips &lt;&#163;5&gt; at the caf&eacute;")',
  Quote: "w := quotedprintable.NewWriter(io.Discard); w.Write([]byte(text)); w.Close()",
  Pattern: 'syntax.Parse("^[a-z]+(foo|bar){2,3}$", syntax.Perl)',
  Scan: "var s scanner.Scanner; s.Init(strings.NewReader(table)); for s.Scan() != scanner.EOF {}",
  Align: "w := tabwriter.NewWriter(io.Discard, 4, 8, 1, ' ', 0); io.WriteString(w, columns); w.Flush()",
};
const names = Object.keys(CALLS);

/** @param more Gives, for a benchmark's name, its number of calls and a first line. */
function work(more = () => ({})) {
  const functionOf = (name) => {
    const { times = TIMES, line = "" } = more(name);
    return `func ${name}() {\n\t${line}\n\tfor range ${times} {\n\t\t${CALLS[name]}\n\t}\n}\n`;
  };
  return `package work

import (${["io", "strings", ...PACKAGES.map((path) => `example.test/work/${path}`)].map((path) => `\n\t"${path}"`).join("")}
)

var (
	text     = strings.Repeat("Crème brûlée = 4.50. ", 4)
	digits   = strings.Repeat("MZXW6YTB", 16)
	table    = strings.Repeat("12,\\"tea, green\\",3.5\\n", 6)
	columns  = strings.Repeat("one\\ttwo\\tthree\\n", 4)
	revision int
	kept     *int
)

${names.map(functionOf).join("\n")}`;
}

const goEnv = (name) => execFileSync(join(compilersBin(), "go"), ["env", name], { encoding: "utf8" }).trim();

function sourcesOf(path) {
  const files = Object.entries(filesOf(join(goEnv("GOROOT"), "src", path)));
  return files.flatMap(([name, text]) => (/^\w+(?<!_test)\.go$/.test(name) ? [[`${path}/${name}`, text]] : []));
}

/** Functions that only run as the program starts, different every time, which move all that is linked after them. */
function moved() {
  const path = PACKAGES[randomInt(PACKAGES.length)];
  const one = () => `\nfunc init() {\n${`\tmoves = moves*${randomInt(3, 1e6)} + 1\n`.repeat(randomInt(1, 40))}}\n`;
  const functions = Array.from({ length: randomInt(1, 8) }, one).join("");
  return { [`${path}/a_moves.go`]: `package ${basename(path)}\n\nvar moves int\n${functions}` };
}

/** @param loopOf Gives the body of the benchmark for a function. */
function suiteOf(loopOf) {
  const tests = names.map((name) => `\nfunc Benchmark${name}(b *testing.B) {\n\t${loopOf(name)}\n}\n`).join("");
  const changed = (name, edit) => ({
    candidate: { ...moved(), "work.go": work((each) => (each === name ? edit : {})) },
    target: { name: `Benchmark${name}` },
  });
  return {
    get env() {
      return { PATH: `${compilersBin()}:${process.env.PATH}` };
    },
    create: () =>
      gitProject({
        ...Object.fromEntries(PACKAGES.flatMap(sourcesOf)),
        "go.mod": `module example.test/work\n\ngo ${goEnv("GOVERSION").slice(2)}\n`,
        "work.go": work(),
        "work_test.go": `package work\n\nimport "testing"\n${tests}`,
      }),
    survey: () => ({ names }),
    /** New code, and a new line on every benchmark's path. */
    harmless: () => ({
      candidate: { ...moved(), "work.go": work(() => ({ line: `if revision == ${randomInt(1, 1e6)} { return }` })) },
    }),
    slower: (name) => changed(name, { times: TIMES + 1 }),
    allocating: (name) => changed(name, { line: "kept = new(int)" }),
  };
}

export const GO_SUITES = {
  "go-std": suiteOf((name) => `for b.Loop() { ${name}() }`),
  "go-parallel": suiteOf((name) => `b.RunParallel(func(pb *testing.PB) { for pb.Next() { ${name}() } })`),
};
