// Bundles the Action and the command into dist/.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

/** `@actions/core` imports an HTTP client of 600 kB for OIDC tokens. This lets it be left out while nothing uses those. */
const dropUnusedOidc = {
  name: "drop-unused-oidc",
  setup(build) {
    build.onResolve({ filter: /^\.\/oidc-utils\.js$/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, path),
      sideEffects: false,
    }));
  },
};

rmSync(join(root, "dist/parts"), { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { index: "src/ci/github/main.ts", cli: "src/cli/main.ts" },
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
  plugins: [dropUnusedOidc],
  logLevel: "warning",
  metafile: true,
});

/** For the project's own Node. CommonJS starts sooner, and a worker starts for every benchmark in every round. */
const forProject = (name, entry, options) =>
  build({
    entryPoints: [`src/runners/node/worker/${entry}`],
    absWorkingDir: root,
    outfile: `dist/${name}.cjs`,
    bundle: true,
    platform: "node",
    target: "node20",
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    logLevel: "warning",
    metafile: true,
    ...options,
  });
const others = await Promise.all([
  forProject("node-worker", "main.ts"),
  // TypeScript asks for source-map-support only to debug itself.
  forProject("node-compiler", "compiler.ts", { minify: true, external: ["source-map-support"] }),
]);
const inputs = [metafile, ...others.map((other) => other.metafile)].flatMap((made) => Object.keys(made.inputs));

// The bundled packages' licences ask for their notices to go with every copy.
const packages = new Set(inputs.flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
const notices = [...packages].sort().map((folder) => {
  const read = (file) => readFileSync(join(root, folder, file), "utf8");
  const { name, version, license } = JSON.parse(read("package.json"));
  const texts = readdirSync(join(root, folder))
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .sort();
  return [`${name} ${version} (${license})`, ...texts.map((file) => read(file).replaceAll("\r", "").trim())].join(
    "\n\n",
  );
});
writeFileSync(join(root, "dist/licenses.txt"), `${notices.join("\n\n----\n\n")}\n`);
