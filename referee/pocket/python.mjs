// node python.mjs RUNTIME TREE SCRIPT [ARGUMENT...]: runs a script in Pyodide, with TREE where a phone has it.
// Then it lists, in TREE/opened.json, the files of the tree that were opened.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, tree, script, ...rest] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const opened = new Set();
const python = await loadPyodide({
  indexURL: runtime,
  env: { PYTHONPATH: "/pocket", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" },
  fsInit(FS) {
    FS.mkdir("/pocket");
    FS.mount(FS.filesystems.NODEFS, { root: tree }, "/pocket");
    FS.trackingDelegate.onOpenFile = (path) => path.startsWith("/pocket/") && opened.add(path.slice("/pocket/".length));
  },
});
try {
  python.runPython(`import sys; sys.argv[1:] = ${JSON.stringify(rest)}`);
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
writeFileSync(join(tree, "opened.json"), JSON.stringify([...opened]));
