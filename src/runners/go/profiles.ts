import { gunzipSync } from "node:zlib";
import { Profile, type Sample } from "pprof-format";
import * as z from "zod";
import { entry } from "../../causes/account.ts";
import type { ProfileAnswer } from "../../causes/costs.ts";
import { StackTree } from "../../causes/stack-tree.ts";
import { isWithin } from "../../system/files.ts";

/** The size of the blocks into which Go packs its smallest objects. A profile has only the first object of each. */
const TINY_BLOCK = 16;

/** The worker takes three profiles of allocations. Weighed like this, they give the last call less the one before. */
const DIFFERENCE = [1, -2, 1];

const workerAnswer = z.object({
  iterations: z.number(),
  profiles: z.array(z.base64()),
  /** How many objects those iterations allocated. */
  allocations: z.number().default(0),
});

/** Where one side's own code is. */
export interface Place {
  root: string;
  /** Folders inside it that hold other people's code. */
  foreign: string[];
}

/** Turns the worker's profiles into what `causes/` reads. */
export function profileAnswer(pass: string, raw: unknown, place: Place): Omit<Partial<ProfileAnswer>, "seconds"> {
  const { iterations, profiles, allocations } = workerAnswer.parse(raw);
  const { root, foreign } = place;
  const tree = new StackTree(root, (path) => isWithin(root, path) && !foreign.some((it) => isWithin(it, path)));
  const samples = profiles.flatMap((text, index) => {
    const profile = Profile.decode(gunzipSync(Buffer.from(text, "base64")));
    return samplesOf(profile, tree).map((sample) => ({
      ...sample,
      weight: pass === "time" ? 1 : (DIFFERENCE[index] ?? 0),
    }));
  });
  const whole = { iterations, files: tree.files, nodes: tree.nodes };
  if (pass === "time") {
    // Stacks without the benchmark's function are of idle threads and of the worker itself.
    const timed = samples.filter(({ node, labels }) => node > 0 && !labels.has("duel"));
    return { ...whole, ticks: timed.map(({ node, values: [signals = 0] }) => [node, signals, signals]) };
  }
  const sites = new Map<string, { node: number; size: number; count: number }>();
  for (const { node, labels, values, weight } of samples.filter(({ node }) => node > 0)) {
    const size = labels.get("bytes") ?? 0;
    entry(sites, `${node} ${size}`, () => ({ node, size, count: 0 })).count += weight * (values[0] ?? 0);
  }
  const found = [...sites.values()].filter(({ count }) => count > 0);
  const total = (some: typeof found): number => some.reduce((sum, { count }) => sum + count, 0);
  const tiny = found.filter(({ size }) => size === TINY_BLOCK);
  const perBlock = 1 + Math.max(0, allocations - total(found)) / total(tiny);
  return {
    ...whole,
    classes: found.map(({ node, size, count }) => [
      node,
      null,
      count * (size === TINY_BLOCK ? perBlock : 1),
      count * size,
    ]),
  };
}

/** A profile's samples. Their stacks are added to `tree`. */
function samplesOf(
  profile: Profile,
  tree: StackTree,
): { node: number; values: number[]; labels: Map<string, number> }[] {
  const text = (index: number | bigint): string => profile.stringTable.strings[Number(index)] ?? "";
  const paths = new Map(profile.function.map(({ id, filename }) => [Number(id), text(filename)]));
  // A location has several lines where calls were inlined. Like a sample's locations, they start with the innermost.
  const lines = new Map(profile.location.map(({ id, line }) => [Number(id), line]));
  const nodeOf = ({ locationId }: Sample): number =>
    locationId
      .flatMap((id) => lines.get(Number(id)) ?? [])
      .reduceRight(
        (below, { functionId, line }) => tree.child(below, paths.get(Number(functionId)) ?? "", Number(line)),
        0,
      );
  return profile.sample.map((sample) => ({
    node: nodeOf(sample),
    values: sample.value.map(Number),
    labels: new Map(sample.label.map(({ key, num }) => [text(key), Number(num)])),
  }));
}
