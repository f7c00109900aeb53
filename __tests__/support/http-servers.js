// Small real servers, for the tests and the benchmarks. Each request to them does the work that the file `work` says.

export const PUMA = "puma --silent -e production -b tcp://127.0.0.1:$PORT";
export const NODE = "node server.mjs";

/** Files for both servers. `work` is in thousands of steps of a loop; 0 answers at once. */
export const serverFiles = (work) => ({
  work: String(work),
  "config.ru": `
STEPS = Integer(File.read("work")) * 1000
run ->(_env) {
  total = step = 0
  total = (total * 31 + (step += 1)) & 0xffff while step < STEPS
  [200, {"content-type" => "text/plain"}, [total.to_s]]
}
`,
  "server.mjs": `
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

const steps = Number(readFileSync("work", "utf8")) * 1000;
function work() {
  let total = 0;
  for (let step = 1; step <= steps; step++) total = (total * 31 + step) & 0xffff;
  return total;
}
createServer((_request, response) => response.end(String(work()))).listen(process.env.PORT, "127.0.0.1");
`,
});
