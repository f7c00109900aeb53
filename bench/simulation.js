// npm run bench -- simulation [SCALE]
// The tests' seeded simulations of false failures, with SCALE times as many runs.
import { spawnSync } from "node:child_process";
import { repository } from "./support.js";

export default function simulation(scale = 200) {
  const args = ["vitest", "run", "__tests__/engine/error-rates.test.ts", "--testNamePattern", "the stopping rule"];
  const env = { ...process.env, SIMULATION_SCALE: scale };
  process.exitCode = spawnSync("npx", args, { cwd: repository, env, stdio: "inherit" }).status;
}
