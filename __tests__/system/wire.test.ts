import type { Duplex } from "node:stream";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Channel } from "../../src/system/channel.ts";
import { RUBY_LIBRARY } from "../../src/system/installation.ts";
import { start } from "../../src/system/processes.ts";

/** A channel to a Ruby that answers each `request` with what `answer` evaluates to. */
function ruby(answer) {
  const program = `require "duel/wire"; wire = Duel::Wire.new(3); while (request = wire.read); wire.write(${answer}); end`;
  const started = start("ruby", ["--disable-gems", "-I", RUBY_LIBRARY, "-e", program], {
    cwd: "/",
    env: { PATH: process.env.PATH, LANG: "C" },
    stdio: ["ignore", "inherit", "inherit", "pipe"],
  });
  onTestFinished(() => started.kill());
  return new Channel(started.child.stdio[3] as Duplex);
}

test("any JSON value survives the trip through a worker, under LANG=C", async () => {
  const channel = ruby("request");
  const values = fc.jsonValue({ stringUnit: "binary", maxDepth: 4 });
  const property = fc.asyncProperty(values, async (value) => {
    expect(await channel.ask({ value })).toEqual(JSON.parse(JSON.stringify({ value })));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("any bytes that a worker reports arrive as text", async () => {
  const channel = ruby('{size: request["bytes"].size, text: request["bytes"].pack("C*")}');
  const property = fc.asyncProperty(fc.array(fc.integer({ min: 0, max: 255 })), async (bytes) => {
    const { size, text } = await channel.ask({ bytes });
    expect(size).toBe(bytes.length);
    const ascii = (string) => [...string].filter((character) => character < "\x80").join("");
    expect(ascii(text)).toBe(ascii(String.fromCharCode(...bytes)));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("numbers that JSON lacks arrive as null, and other encodings as their characters", async () => {
  const channel = ruby('[Float::NAN, Float::INFINITY, 1r / 4, :a, "\\u00e9".encode("ISO-8859-1")]');
  expect(await channel.ask({})).toEqual([null, null, 0.25, "a", "é"]);
});

test("answers keep their order, and those that a dead worker owes are undefined", async () => {
  const channel = ruby('(request["n"] == 2) ? exit! : request["n"]');
  expect(await Promise.all([0, 1, 2, 3].map((n) => channel.ask({ n })))).toEqual([0, 1, undefined, undefined]);
});
