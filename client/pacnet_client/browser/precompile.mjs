// node precompile.mjs RUNTIME_FOLDER PACKAGE_FOLDER...
// Runs precompile.py on the page's own Python, since bytecode suits only the version that made it.

import { readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, ...packages] = process.argv.slice(2).map((path) => resolve(path));
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide();
for (const folder of packages) pyodide.mountNodeFS(`/source/${basename(folder)}`, folder);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
for (const name of ["library.zip", "bytecode.zip"]) {
  writeFileSync(join(runtime, name), pyodide.FS.readFile(`/tmp/${name}`));
}
