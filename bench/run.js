// npm run bench               the headline figures. figures.js lists their arguments
// npm run bench -- NAME ARGS  one of the other files in this folder
import { existsSync } from "node:fs";

const words = process.argv.slice(2);
const named = !["run", "support"].includes(words[0]) && existsSync(new URL(`${words[0]}.js`, import.meta.url));
const { default: benchmark } = await import(`./${named ? words.shift() : "figures"}.js`);
await benchmark(...words);
