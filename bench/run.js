// npm run bench               the headline figures
// npm run bench -- NAME ARGS  one of the other files in this folder
import { readdirSync } from "node:fs";

const [name = "headline", ...args] = process.argv.slice(2);
const helpers = ["run.js", "support.js"];
const names = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".js") && !helpers.includes(file))
  .map((file) => file.slice(0, -3));

if (names.includes(name)) {
  const { default: benchmark } = await import(`./${name}.js`);
  await benchmark(...args);
} else {
  console.error(`There is no benchmark named ${name}. Choose from: ${names.join(", ")}.`);
  process.exitCode = 2;
}
