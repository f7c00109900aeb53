import { join } from "node:path";
import { expect, test } from "vitest";
import { readTrials } from "../../src/trials/files.ts";
import { scratch, write } from "../support/projects.ts";

test("refuses too many values before parsing them, and a stream with no end", async () => {
  const dir = write(scratch(), { "trials.json": `[${"{},".repeat(15e6)}{}]` });
  await expect(readTrials([join(dir, "trials.json")])).rejects.toThrow("limit of 30,000,000 values");
  await expect(readTrials(["/dev/zero"])).rejects.toThrow("over the limit of 500 MB");
});
