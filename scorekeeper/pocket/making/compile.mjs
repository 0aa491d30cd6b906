// Runs a step of in_pyodide.py, since only the phone's own Python can write its bytecode.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, folder, step] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
// Without the columns that tracebacks point at, the download is 2 MB smaller.
const env = { PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/work", folder);
try {
  pyodide.runPython(`${readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8")}\n${step}()`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
