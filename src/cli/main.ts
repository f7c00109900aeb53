#!/usr/bin/env node
import { stoppedResult } from "../result/stopped.ts";

// Node opens all of the program's files at once, which a low limit on open files refuses.
const { run } = await import("./program.ts").catch((error: unknown) => {
  console.error(stoppedResult(error).message);
  process.exit(2);
});

process.exit(await run(process.argv.slice(2)));
