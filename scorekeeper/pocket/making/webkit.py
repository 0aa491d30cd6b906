"""Changes Pyodide's scripts so that they use no WebAssembly garbage collection (wasm-gc) in WebKit.

From iOS 18.2, the two small wasm-gc modules that Pyodide loads crash the browser (WebKit bug 293113, and Pyodide issues
5428 and 5670). Pyodide has a slower JavaScript version of each, which it uses when the module doesn't compile.
"""

from .downloads import BuildError, Files

# Only WebKit gives its errors a `line`. A user agent is no guide: an iPad poses as a Mac, and some browsers as others.
IS_WEBKIT = '"line" in new Error()'
# In each script, the code that the guard goes in front of, and what the guard does.
GUARDS = {
    "pyodide.mjs": ("let e=await WebAssembly.compile(", "return"),
    "pyodide.asm.mjs": ("trampolineModule=getWasmTrampolineModule()", "return 0"),
}


def guarded_scripts(pyodide: Files) -> Files:
    """Returns Pyodide's two scripts with the guards in. They end in .js, since not every host knows .mjs."""
    scripts = {}
    for name, (code, instead) in GUARDS.items():
        script = pyodide[name].decode()
        if script.count(code) != 1:
            raise BuildError(f"{name} has changed. Find where it now uses wasm-gc, and update making/webkit.py.")
        scripts[name.replace(".mjs", ".js")] = script.replace(code, f"if({IS_WEBKIT}){instead};{code}").encode()
    return scripts
