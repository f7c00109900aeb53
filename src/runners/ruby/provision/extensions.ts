import { basename, dirname, join } from "node:path";
import { CannotCompare } from "../../../failure.ts";
import type { Side } from "../../../sides.ts";
import { textOf, walk } from "../../../system/files.ts";
import { STATE } from "../../../trees/state.ts";
import type { Version } from "../../../trees/version.ts";

export const NATIVE = /\.(so|bundle|dylib)$/;
export const SET_BUILD =
  'Set c.build (or --build) to the command that compiles it, such as "bundle exec rake compile".';

export function notBuilt(extension: string, side: Side): CannotCompare {
  return new CannotCompare(`The native extension ${extension} is not built in the ${side}'s tree. ${SET_BUILD}`);
}

/** The failure to report if one of `errors` says that a side's own extension has not been compiled. */
export function unbuiltExtension(errors: string[], { root, side }: Version): CannotCompare | undefined {
  const missing = errors.flatMap(
    (error) => /cannot load such file -- (.+?)(?: \(LoadError\)|$)/m.exec(error)?.[1] ?? [],
  );
  const names = missing.length > 0 ? extensionNames(join(root, "ext")) : [];
  const feature = missing.find((feature) => names.includes(basename(feature).replace(NATIVE, "")));
  if (feature === undefined) return undefined;
  const advice = adviceIfBuilt(feature, root);
  if (!advice) return notBuilt(feature, side);
  return new CannotCompare(`The ${side} cannot load its native extension ${feature}. ${advice}`);
}

/** What to do if the tree holds a compiled file for `feature`, which `require` did not find. */
export function adviceIfBuilt(feature: string, root: string): string | undefined {
  const name = basename(feature).replace(NATIVE, "");
  const isInstalled = (path: string): boolean => [STATE, "vendor/bundle", "node_modules"].includes(path);
  const built = walk(root, isInstalled).find(
    (path) => NATIVE.test(path) && basename(path).replace(NATIVE, "") === name,
  );
  const advice =
    'Have the build copy it to where "require" looks under lib/, or add its folder to $LOAD_PATH in c.load.';
  return built && `It is built as ${built}, which is not on the load path. ${advice}`;
}

/** An extension whose name is computed is taken to be named after its folder. */
function extensionNames(ext: string): string[] {
  return walk(ext)
    .filter((path) => basename(path) === "extconf.rb")
    .map(
      (path) =>
        /create_(?:rust_)?makefile[\s(]*["']([^"'#]+)["']/.exec(textOf(join(ext, path)) ?? "")?.[1] ?? dirname(path),
    )
    .map((target) => basename(target));
}
