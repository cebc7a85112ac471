// node bytecode.js FOLDER: replaces each Python file with its bytecode, for Pyodide's own Python.
// It prints the modules that Pyodide imports as it starts.

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ args: ["-X", "no_debug_ranges"] }); // A quarter smaller.
pyodide.mountNodeFS("/packs", process.argv[2]);
pyodide.runPython(`
import sys
print(*sys.modules)

import py_compile
from pathlib import Path

for pack in Path("/packs").iterdir():
    for source in list(pack.rglob("*.py")):
        py_compile.compile(
            source,
            source.with_suffix(".pyc"),
            str(source.relative_to(pack)),
            doraise=True,
            optimize=2 if pack.name == "python" else 0,  # Others read their own docstrings.
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()
`);
