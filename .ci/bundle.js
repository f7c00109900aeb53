// Bundles the Action and the command into dist/.
import { existsSync } from "node:fs";
import { build } from "esbuild";

await build({
  entryPoints: Object.fromEntries(
    Object.entries({ index: "src/action/main.ts", cli: "src/cli/main.ts" }).filter(([, file]) => existsSync(file)),
  ),
  absWorkingDir: new URL("..", import.meta.url).pathname,
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  format: "esm",
  // Less text to parse is a faster start. Names are kept, so that a crash's stack can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  // Bundled CommonJS packages call `require` for Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  logLevel: "warning",
});
