import type { Listed, Listing } from "../language.ts";
import { type FileList, NodeSide } from "./side.ts";

export async function listBenchmarks(listing: Listing): Promise<Listed> {
  const [listed] = await listSides([new NodeSide(listing)], listing.settings.jobs);
  return { state: "done", ...(listed as FileList) };
}

/** What each side's files define, in the order of the files. Each file has a worker of its own. */
export async function listSides(sides: NodeSide[], jobs: number): Promise<FileList[]> {
  const lists = sides.map((): FileList[] => []);
  const waiting = sides.flatMap((side, which) =>
    side.files.map((file, index) => async () => {
      (lists[which] as FileList[])[index] = await side.list(file);
    }),
  );
  const work = async (): Promise<void> => {
    while (waiting.length > 0) await waiting.shift()?.();
  };
  await Promise.all(Array.from({ length: jobs }, work)).finally(() => waiting.splice(0));
  return lists.map((files) => ({
    definitions: files.flatMap(({ definitions }) => definitions),
    failures: files.flatMap(({ failures }) => failures),
  }));
}
