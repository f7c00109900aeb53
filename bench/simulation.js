// npm run bench -- simulation [SCALE]
// The tests' seeded simulations of false failures and wrong passes, with SCALE times as many runs.
import { spawnSync } from "node:child_process";
import { repository } from "./support.js";

export default function simulation(scale = 50) {
  const args = [
    "vitest",
    "run",
    "__tests__/engine/error-rates.integration.test.ts",
    "--testNamePattern",
    "the rate of",
  ];
  const env = { ...process.env, SIMULATION_SCALE: scale };
  process.exitCode = spawnSync("npx", args, { cwd: repository, env, stdio: "inherit" }).status;
}
