import { readFileSync } from "node:fs";
import { join } from "node:path";
import { digestBytes, ifReadable, walk } from "../../system/files.ts";
import { isInstalled, isLinked } from "../stale-output.ts";

/** What CMake builds to test the compiler, and Cargo's own copies, whose names end in a hash. */
const BY_PRODUCT = /(^|\/)CMakeFiles$|-[\da-f]{16}(\.\w+)?$/;

const ELF_64_LITTLE_ENDIAN = "7f454c460201";
const SHF_EXECINSTR = 4;

/** A digest of the instructions of each program and shared library in a tree, by path. */
export type MachineCode = Map<string, string>;

export function machineCodeIn(tree: string): MachineCode {
  const paths = walk(tree, (path) => isInstalled(path) || BY_PRODUCT.test(path)).filter((path) => isLinked(tree, path));
  const digestOf = (path: string): string => digestBytes(instructionsOf(readFileSync(join(tree, path))));
  return new Map(paths.map((path) => [path, ifReadable(() => digestOf(path)) ?? ""]));
}

/** Returns an ELF file's executable sections, which omit dates, paths and build ids. Other formats are kept whole. */
export function instructionsOf(file: Buffer): Buffer {
  if (file.toString("hex", 0, 6) !== ELF_64_LITTLE_ENDIAN) return file;
  const word = (at: number): number => Number(file.readBigUInt64LE(at));
  // The offsets are those of e_shoff, e_shentsize and e_shnum, and then of sh_flags, sh_offset and sh_size, in elf(5).
  const [table, size, count] = [word(40), file.readUInt16LE(58), file.readUInt16LE(60)];
  const sections = Array.from({ length: count }, (_, index) => table + index * size)
    .filter((header) => word(header + 8) & SHF_EXECINSTR)
    .map((header) => file.subarray(word(header + 24), word(header + 24) + word(header + 32)));
  return sections.length > 0 ? Buffer.concat(sections) : file;
}
