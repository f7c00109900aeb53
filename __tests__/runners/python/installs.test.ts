import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, project, scratch, write } from "../../support/projects.ts";
import { onPython, pythonBin } from "../../support/tools.js";
import { compareIn, folderCache } from "../../support/versions.ts";
import { compareSeeing, IGNORED, install, makeEnvironment, witness } from "./support.ts";

const setup = (options) => `from setuptools import setup, Extension\nsetup(name="shop", version="1", ${options})\n`;

/** A package whose `VALUE` the change takes from 1 to 2, with a version file that git ignores. */
function shopIn(folder, options) {
  const files = (value) => ({ [`${folder}/value.py`]: `VALUE = ${value}\n` });
  const dir = project(
    {
      ...{ ...IGNORED, ...files(1), "setup.py": setup(`packages=["shop"], ${options}`) },
      [`${folder}/__init__.py`]: "from ._version import version\nfrom .value import VALUE\n",
      "tests/test_shop.py": witness("shop", "shop.VALUE"),
    },
    { ...files(2), candidate: "" },
  );
  makeEnvironment(write(dir, { [`${folder}/_version.py`]: "version = 1\n" }));
  return dir;
}

const OWN = ["baseline 1", "candidate 2"];

test("an editable install leads each side to its own code", async () => {
  const dir = shopIn("code/shop", 'package_dir={"": "code"}');
  install(dir, "-e", ".");
  expect((await compareSeeing(dir)).seen).toEqual(OWN);
});

test("so does an editable install that works through an import hook", async () => {
  const dir = shopIn("code", 'package_dir={"shop": "code"}');
  install(dir, "-e", ".");
  expect((await compareSeeing(dir)).seen).toEqual(OWN);
});

test("a plain install is passed over, apart from the version file that only it has", async () => {
  const dir = shopIn("python/shop", 'package_dir={"": "python"}');
  install(dir, ".");
  rmSync(join(dir, "python/shop/_version.py"));
  expect((await compareSeeing(dir)).seen).toEqual(OWN);
});

test("a copy that cannot be traced to the project stops the run", async () => {
  const dir = shopIn("python/shop", "");
  const site = join(dir, ".venv/lib", readdirSync(join(dir, ".venv/lib"))[0], "site-packages");
  execFileSync("cp", ["-r", join(dir, "python/shop"), site]);
  const { status, output } = await compareSeeing(dir);

  expect(status).toBe(2);
  expect(output).toMatch(/site-packages\/shop\/value\.py, which is an installed copy/);
});

test("a project that pytest itself imports is not loaded ahead for both sides", async () => {
  const where = "import iniconfig; print(iniconfig.__path__[0], end='')";
  const source = String(execFileSync(join(pythonBin(), "python"), ["-c", where]));
  const names = readdirSync(source).filter((name) => name.endsWith(".py"));
  const files = (value) =>
    Object.fromEntries(
      names.map((name) => [`iniconfig/${name}`, `${readFileSync(join(source, name))}\nVALUE = ${value}\n`]),
    );
  const dir = project(
    { ...files(1), "test_a.py": witness("iniconfig", "iniconfig.VALUE") },
    { ...files(2), candidate: "" },
  );
  expect((await compareSeeing(dir)).seen).toEqual(OWN);
});

const extension = (value) => `#include <Python.h>
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_fast", "${value}", -1};
PyMODINIT_FUNC PyInit__fast(void) { return PyModule_Create(&definition); }
`;

const build = `CC=gcc LDSHARED="gcc -shared" ${pythonBin()}/python setup.py build_ext --inplace`;

test("both sides share an extension until its source changes, which then needs a build", async () => {
  const dir = project(
    {
      ...IGNORED,
      "setup.py": setup('packages=["shop"], ext_modules=[Extension("shop._fast", ["shop/fast.c"])]'),
      "shop/__init__.py": "try:\n    from ._fast import __doc__ as VALUE\nexcept ImportError:\n    VALUE = 'slow'\n",
      "shop/fast.c": extension(1),
      "test_shop.py": witness("shop", "shop.VALUE"),
    },
    { "shop/other.py": "", candidate: "" },
  );
  execFileSync("sh", ["-c", build], { cwd: dir, stdio: "pipe" });
  expect((await compareSeeing(dir)).seen).toEqual(["baseline 1", "candidate 1"]);

  commit(dir, { "shop/fast.c": extension(2) });
  expect((await compareSeeing(dir)).output).toMatch(/edits shop\/fast\.c, and both sides would use one build of _fast/);
  expect((await compareSeeing(dir, ["--build", build])).seen).toEqual(OWN);
});

test("a change to a file of any name that the extension includes needs a build too", async () => {
  const dir = project(
    {
      ...IGNORED,
      "setup.py": setup('packages=["shop"], ext_modules=[Extension("shop._fast", ["shop/fast.c"])]'),
      "shop/__init__.py": "from ._fast import __doc__ as VALUE\n",
      "shop/fast.c": extension(0).replace('"0"', '\n#include "value.tbl"\n'),
      "shop/value.tbl": '"1"\n',
      "test_shop.py": witness("shop", "shop.VALUE"),
    },
    { "shop/value.tbl": '"2"\n', "docs/conf.json": "{}", candidate: "" },
  );
  execFileSync("sh", ["-c", build], { cwd: dir, stdio: "pipe" });
  expect((await compareSeeing(dir)).seen).toEqual([expect.stringMatching(/edits shop\/value\.tbl, and both sides/)]);
  expect((await compareSeeing(dir, ["--build", build])).seen).toEqual(OWN);
  expect((await compareSeeing(dir, ["--ignore", "shop/*.tbl"])).seen).toEqual(["baseline 2", "candidate 2"]);
});

/** Writes a wheel of one module into `folder`, and returns its path. */
function wheel(folder, name, version, requires = []) {
  const record = `${name}-${version}.dist-info`;
  const metadata = [`Name: ${name}`, `Version: ${version}`, ...requires.map((it) => `Requires-Dist: ${it}`)];
  const content = write(scratch(), {
    [`${name}.py`]: `${requires.map((it) => `import ${it}\n`).join("")}VALUE = ${version}\n`,
    [`${record}/METADATA`]: `Metadata-Version: 2.1\n${metadata.join("\n")}\n`,
    [`${record}/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    [`${record}/RECORD`]: `${name}.py,,\n`,
  });
  const file = join(folder, `${name}-${version}-py3-none-any.whl`);
  execFileSync(join(pythonBin(), "python"), ["-m", "zipfile", "-c", file, `${name}.py`, record], { cwd: content });
  return file;
}

test("a package that differs is not listed if no benchmark loads it", async () => {
  const wheels = scratch();
  for (const name of ["helper", "idle"]) wheel(wheels, name, 1);
  const pinned = (version) => ({ "requirements.txt": `helper==${version}\nidle==${version}\n` });
  const dir = project(
    { ...IGNORED, ...pinned(1), "test_a.py": witness("helper", "helper.VALUE") },
    { ...pinned(2), candidate: "" },
  );
  makeEnvironment(dir);
  install(dir, wheel(wheels, "helper", 2), wheel(wheels, "idle", 2));
  const { result } = await compareSeeing(dir, [], { PIP_NO_INDEX: "1", PIP_FIND_LINKS: wheels });
  expect(result.dependencies).toEqual([{ name: "helper", baseline: "1", candidate: "2" }]);
});

test("a side gets its own version of a dependency that the change moves, with what that needs", async () => {
  const wheels = scratch();
  wheel(wheels, "helper", 1, ["inner"]);
  wheel(wheels, "inner", 1);
  const dir = project(
    { ...IGNORED, "requirements.txt": "Helper==1\n", "test_a.py": witness("helper", "helper.VALUE") },
    { "requirements.txt": "Helper==2\n", "requirements-docs.txt": "absent==1\n", candidate: "" },
  );
  makeEnvironment(dir);
  install(dir, wheel(wheels, "helper", 2));
  const local = { PIP_NO_INDEX: "1", PIP_FIND_LINKS: wheels };
  const { seen, result } = await compareSeeing(dir, [], local);

  expect(seen).toEqual(OWN);
  expect(result.dependencies).toEqual([
    { name: "helper", baseline: "1", candidate: "2" },
    { name: "inner", baseline: "1", candidate: null },
  ]);

  commit(dir, { "requirements.txt": "Helper==3\n" });
  const { status, output } = await compareSeeing(dir, [], local);
  expect(status).toBe(2);
  expect(output).toContain("The candidate needs its own version of helper, and pip exited with status 1.");
});

test("a new machine takes a side's own packages from the cache, until the requirement changes", async () => {
  const [wheels, seen, cache] = [scratch(), join(scratch(), "seen"), folderCache()];
  const files = { ...IGNORED, "requirements.txt": "helper==1\n", "test_a.py": witness("helper", "helper.VALUE") };
  const dir = project(files, { "requirements.txt": "helper==2\n", candidate: "" });
  makeEnvironment(dir);
  install(dir, wheel(wheels, "helper", 1));
  const env = { ...onPython(), SEEN: seen, PIP_NO_INDEX: "1", PIP_FIND_LINKS: wheels };
  const candidateGets = async () => {
    for (const path of [join(dir, "tmp/duel"), seen]) rmSync(path, { recursive: true, force: true });
    const { message } = await compareIn(dir, { limit: "100", notice: "100" }, { env, cache });
    return message ?? readFileSync(seen, "utf8").match(/candidate (\d)\n(?!.*candidate)/s)[1];
  };

  const second = wheel(wheels, "helper", 2);
  expect(await candidateGets()).toBe("2");
  rmSync(second);
  expect(await candidateGets()).toBe("2");
  wheel(wheels, "helper", 3);
  commit(dir, { "requirements.txt": "helper==3\n" });
  expect(await candidateGets()).toBe("3");
});
