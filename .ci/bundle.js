// Bundles the Action and the command into dist/.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

rmSync(join(root, "dist/parts"), { recursive: true, force: true });
await build({
  entryPoints: { index: "src/action/main.ts", cli: "src/cli/main.ts" },
  absWorkingDir: root,
  outdir: "dist",
  bundle: true,
  // What is imported lazily stays on disk until a run needs it.
  splitting: true,
  chunkNames: "parts/[name]-[hash]",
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
