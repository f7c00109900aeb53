import { basename, dirname, join, relative } from "node:path";
import { parse } from "smol-toml";
import { haveSameCode } from "../../reach/changed-code.ts";
import { bySide, SIDES, type Sides } from "../../sides.ts";
import { entryAt, haveSameContent, ifReadable, isFolder, textOf, upFrom } from "../../system/files.ts";
import { isNativeSource } from "../../trees/native.ts";
import { isCiFile, isDocumentation } from "../../trees/roles.ts";
import type { Location } from "../../trees/version.ts";
import { pythonConventions } from "./conventions.ts";
import { declaresRequirements } from "./requirements.ts";

// A compiler may read a file of any name. So these lists say what it does not read, and all else may alter an extension.

const NOT_COMPILED =
  /\.(pyi|ipynb|md|rst|html?|css|[jt]sx?|po|mo|png|jpe?g|gif|svg|ico)$|(^|\/)(changes|changelog\.d|news(fragments)?)\//i;
const OF_TOOLS =
  /^((tox|pytest|\.?mypy)\.ini|\.(coveragerc|flake8|dockerignore)|\.?(pylintrc|ruff\.toml)|MANIFEST\.in|Pipfile|mkdocs\.ya?ml|py\.typed|(requirements|constraints).*\.in)$/;
/** The parts of pyproject.toml and setup.cfg that describe the package, list its dependencies or set up other tools. */
const NOT_FOR_COMPILER =
  /^(project|dependency-groups|metadata|options\.(extras_require|entry_points)|tool\.poetry\.(?!build)[^.]+|tool\.uv\.(dev-dependencies|sources)|(tool[.:])?(black|codespell|coverage|flake8|isort|mypy|pylint|pyright|pytest|ruff|towncrier|tox))([.:-]|$)/;
const SETUP_METADATA = /\b(version\s*=\s*["'][^"']*["']|install_requires\s*=\s*\[(?:[^[\]]|\[[^\]]*\])*\])/g;
const BUILDS =
  /^\s*(from|import)\s+(setuptools|distutils|Cython\.Build|hatchling|skbuild|mypyc\.build|pybind11|numpy\.(f2py|distutils)|numba\.pycc)\b|\.set_source\(/m;
const SETS_COMPILER = /\b(C|CXX|CPP|F|LD|RUST)FLAGS\b|\$[({](CC|CXX|FC)\b|\b(gcc|clang|gfortran|cc)\b|\b[gc]\+\+/;
const RECIPES = ["setup.py", "meson.build", "CMakeLists.txt", "build.rs"];

/**
 * The first of the changed paths that may alter what an extension module is compiled to.
 * @param inert Those that are ignored, or belong to documentation, tests, chores or another project.
 */
export function changedBuildInput(changed: string[], inert: string[], sides: Sides<Location>): string | undefined {
  return changed.find((path) => {
    if (isDocumentation(path) || isCiFile(path)) return false;
    // A Makefile at the top usually only names tasks.
    const isTasks = /^(gnu)?makefile$/i.test(path);
    if (isNativeSource(path) && !isTasks) return true;
    if (inert.includes(path)) return false;
    const files = bySide((side) => join(sides[side].root, path));
    // A submodule changes as a whole.
    if (SIDES.some((side) => isFolder(files[side]))) return true;
    const texts = bySide((side) => textOf(files[side]) ?? "");
    if (SIDES.every((side) => texts[side] === "") || haveSameContent(files.baseline, files.candidate)) return false;
    if (isTasks) return SIDES.some((side) => SETS_COMPILER.test(texts[side]));
    if (!path.endsWith(".py")) return mayAlterBuild(path, texts);
    const code = bySide((side) => texts[side].replace(SETUP_METADATA, ""));
    return SIDES.some((side) => isBuildScript(path, texts[side], sides[side])) && !haveSameCode(path, code);
  });
}

function mayAlterBuild(path: string, texts: Sides<string>): boolean {
  const name = basename(path);
  const read = name === "pyproject.toml" ? tomlForCompiler : name === "setup.cfg" ? iniForCompiler : undefined;
  if (read) return read(texts.baseline) !== read(texts.candidate);
  return !(NOT_COMPILED.test(path) || OF_TOOLS.test(name) || declaresRequirements(path));
}

/** Whether a Python file drives a compiler, or lies outside the packages and is run or imported by a recipe. */
function isBuildScript(path: string, text: string, { root, tree }: Location): boolean {
  if (basename(path) === "setup.py" || BUILDS.test(text)) return true;
  const file = join(root, path);
  const isInPackage = entryAt(join(dirname(file), "__init__.py")) !== undefined;
  // Recipes also name a package's ordinary modules, to install them or to read the version.
  if (isInPackage && !/build|setup|generat|codegen/.test(path)) return false;
  const recipes = upFrom(dirname(file), tree).flatMap((folder) => RECIPES.map((name) => join(folder, name)));
  return recipes.some(
    (recipe) =>
      textOf(recipe)?.includes(basename(path)) ||
      pythonConventions.loadedBy(root, relative(root, recipe)).includes(path),
  );
}

function tomlForCompiler(text: string): string {
  const settingsIn = (value: unknown, key: string): string[] => {
    if (NOT_FOR_COMPILER.test(key)) return [];
    if (typeof value !== "object" || Array.isArray(value)) return [`${key}=${JSON.stringify(value)}`];
    return Object.entries(value ?? {}).flatMap(([name, inner]) => settingsIn(inner, key ? `${key}.${name}` : name));
  };
  return ifReadable(() => settingsIn(parse(text), "").sort().join("\n")) ?? text;
}

function iniForCompiler(text: string): string {
  const sections = text.replace(/^install_requires\b.*(\r?\n[ \t].*)*/m, "").split(/^\[/m);
  const kept = sections.filter((section) => !NOT_FOR_COMPILER.test(section.split("]")[0] ?? ""));
  return kept.map((section) => section.trim()).join("\n");
}
