import { duel, repository } from "../support.js";

/** A real result of the example, whose two benchmarks hold one regression. */
export async function exampleResult() {
  return (await duel(repository, ["--base", "examples/before", "--candidate", "examples/after"])).result;
}

/** Four result files, as name => text, that share `size` copies of the benchmarks of `result`. */
export function shardFiles(result, size) {
  const files = [1, 2, 3, 4].map((index) => {
    const benchmarks = Array.from({ length: size / 4 }, (_, n) => ({
      ...result.benchmarks[n % 2],
      name: `${index}.${n}`,
    }));
    const shard = { index, count: 4, rounds: {} };
    return [`${index}.json`, JSON.stringify({ ...result, benchmarks, shard }, null, 2)];
  });
  return Object.fromEntries(files);
}
