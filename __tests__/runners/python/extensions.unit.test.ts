import { expect, test } from "vitest";
import { changedBuildInput } from "../../../src/runners/python/extensions.ts";
import { scratch, write } from "../../support/projects.ts";

const AROUND = {
  "setup.py": "import flags, shop\n",
  "shop/__init__.py": "",
  "shop/meson.build": "py.install_sources('cart.py')\ncustom_target(command: ['tools/tables.py'])",
};

/** @param changed The path that git lists, where that is not the file's own. */
function needsBuild(path, before = "a = 1", after = "a = 2", changed = path) {
  const [baseline, candidate] = [before, after].map((text) => {
    const root = write(scratch(), { ...AROUND, [path]: text });
    return { root, tree: root };
  });
  return changedBuildInput([changed], [], { baseline, candidate }) === changed;
}

test.each([
  ...["a.pxi", "a.pxd", "a.pyx.in", "a.c.src", "a.f90", "a.cu", "a.unheard-of"].map((name) => [`shop/${name}`]),
  ...["setup.py", "meson.build", "meson.options", "CMakeLists.txt", "zlib/Makefile"].map((path) => [path]),
  ["flags.py"],
  ["shop/tools/tables.py"],
  ["shop/ffi.py", "ffi.set_source('a', '1')", "ffi.set_source('a', '2')"],
  ["Makefile", "CFLAGS = -O2", "CFLAGS = -O0"],
  ["pyproject.toml", "[tool.maturin]\nprofile = 'release'", "[tool.maturin]\nprofile = 'dev'"],
  ["setup.cfg", "[build_ext]\ndebug = 0", "[build_ext]\ndebug = 1"],
  ["zlib/a.c", "1", "2", "zlib"],
])("a change to %s may alter an extension", (...given) => {
  expect(needsBuild(...given)).toBe(true);
});

test.each([
  ...["__init__.py", "cart.py", "cart.pyi", "templates/cart.html"].map((name) => [`shop/${name}`]),
  ...["README.md", "src/README.md", "docs/a.c", "Makefile", "tox.ini", "uv.lock", "noxfile.py"].map((path) => [path]),
  ["setup.py", "setup(version='1', install_requires=['a[x]'])", "# Why\nsetup(version='2', install_requires=['b'])"],
  ["pyproject.toml", "[project]\nversion = '1'", "[project]\nversion = '2'\n[tool.ruff]\nfix = true"],
  ["setup.cfg", "[options]\ninstall_requires =\n  a\n", "[options]\ninstall_requires =\n  b\n\n[flake8]\na = 1"],
])("a change to %s leaves it as it is", (...given) => {
  expect(needsBuild(...given)).toBe(false);
});
