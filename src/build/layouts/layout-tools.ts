import { delimiter, join } from "node:path";
import { namesIn, writeWhole } from "../../system/files.ts";
import { type Environment, temporaryFolder } from "../../system/processes.ts";
import { programsOnPath } from "../../system/programs.ts";
import { shellWord } from "../../text/shell.ts";

// A build may name its compiler in any way and set its own flags, so the flags of a layout are added by wrappers that
// the compilers find through the environment. The wrappers read them from DUEL_LAYOUT_FLAG and DUEL_LAYOUT_SEED.

/** Where a build is to put its code. */
export interface CodeLayout {
  /** How many no-ops go before each function of C, C++ and Objective-C. */
  padding: number;
  /** Decides the order in which Go's and Rust's functions are linked. */
  seed: number;
}

const GCC_DRIVER = /(^|-)(g?cc|[cg]\+\+)(-[\d.]+)?$/;
const GCC_BACK_ENDS = ["cc1", "cc1plus", "cc1obj", "cc1objplus"];

/** GCC looks in COMPILER_PATH for the program that compiles, however GCC itself was called. */
const GCC_BACK_END = `unset COMPILER_PATH
exec "$("$COLLECT_GCC" -print-prog-name="\${0##*/}")" "$@" $DUEL_LAYOUT_FLAG`;

/** A command's own -ldflags would replace any in GOFLAGS. The seed joins the linker's version, so that Go links again. */
const GO_TOOL = `tool=$1; shift
case "\${tool##*/} $1" in
  "link -V=full") "$tool" "$1" | sed "s/ version [^ ]*/&-layout$DUEL_LAYOUT_SEED/" ;;
  "link "*) exec "$tool" "-randlayout=$DUEL_LAYOUT_SEED" "$@" ;;
  *) exec "$tool" "$@" ;;
esac`;

/** Only LLD can shuffle. Rust comes with it, though it is not the default everywhere. */
const RUSTC = `exec "$@" -Clink-arg=-fuse-ld=lld "-Clink-arg=-B$("$1" --print target-libdir)/../bin/gcc-ld" \\
  "-Clink-arg=-Wl,--shuffle-sections=.text*=$DUEL_LAYOUT_SEED"`;

/**
 * Writes the wrappers, and returns a function that gives the environment in which a build makes a layout.
 * @param padsCgo Whether to pad the C that Go compiles, at the cost of compiling all that depends on cgo again.
 */
export function layoutTools(env: Environment, padsCgo: boolean): (layout: CodeLayout) => Environment {
  const folder = temporaryFolder();
  const bin = join(folder, "bin");
  const script = (path: string, text: string): string => {
    writeWhole(join(folder, path), `#!/bin/sh\n${text}\n`, 0o755);
    return join(folder, path);
  };
  const entry = shellWord(bin + delimiter);
  const leavePath = `case $PATH in *${entry}*) PATH=\${PATH%%${entry}*}\${PATH#*${entry}} ;; esac`;
  const driver = (command: string): string => `${leavePath}\nexec ${command} "$@" $DUEL_LAYOUT_FLAG`;

  for (const name of GCC_BACK_ENDS) script(`gcc/${name}`, GCC_BACK_END);
  // A GCC that was moved after it was built, as conda's is, prefers its own folder to COMPILER_PATH.
  const onPath = (env.PATH ?? "").split(delimiter).flatMap(namesIn);
  for (const name of onPath) if (GCC_DRIVER.test(name)) script(`bin/${name}`, driver(shellWord(name)));
  const named = Object.entries({ CC: env.CC, CXX: env.CXX }).flatMap(([name, command]) =>
    command?.startsWith("/") ? [[name, script(name, driver(command))]] : [],
  );

  const toolexec = `'-toolexec=${script("go-tool", GO_TOOL)}'`;
  const hasGo = programsOnPath("go", env).length > 0;
  if (hasGo) script("bin/go", `${leavePath}\n${goWrapper(toolexec, padsCgo)}`);

  const shared: Environment = {
    ...env,
    ...Object.fromEntries(named),
    ...(hasGo ? {} : { GOFLAGS: `${env.GOFLAGS ?? ""} ${toolexec}` }),
    PATH: [bin, env.PATH].join(delimiter),
    COMPILER_PATH: [join(folder, "gcc"), env.COMPILER_PATH].filter(Boolean).join(delimiter),
    RUSTC_WORKSPACE_WRAPPER: script("rustc", RUSTC),
    CCACHE_DISABLE: "1",
  };
  return ({ padding, seed }) => {
    const flag = `-fpatchable-function-entry=${padding},${padding}`;
    return {
      ...shared,
      DUEL_LAYOUT_FLAG: flag,
      DUEL_LAYOUT_SEED: String(seed),
      CCC_OVERRIDE_OPTIONS: `${env.CCC_OVERRIDE_OPTIONS ?? "#"} +${flag} +-Qunused-arguments`,
      SCCACHE_C_CUSTOM_CACHE_BUSTER: flag,
    };
  };
}

/** Go's cache outlives the run, so C must not be padded by any means that the cache's keys leave out. */
function goWrapper(toolexec: string, padsCgo: boolean): string {
  const padded = padsCgo ? ["CGO_CFLAGS", "CGO_CXXFLAGS"] : [];
  return [
    ...padded.map((name) => `export ${name}="$(go env ${name}) $DUEL_LAYOUT_FLAG"`),
    "unset DUEL_LAYOUT_FLAG CCC_OVERRIDE_OPTIONS",
    `GOFLAGS="$(go env GOFLAGS) "${shellWord(toolexec)} exec go "$@"`,
  ].join("\n");
}
