"""The steps of the build that run under Pyodide, on the folder at /work."""

import os
import py_compile
import shutil
import sys
from importlib import import_module
from pathlib import Path

WORK = Path("/work")


def compile_libraries() -> None:
    for source in WORK.rglob("*.py"):
        _compile(source, optimize=2)


def compile_app() -> None:
    """Compiles the app, opens every page, and makes the empty database so that a first visit runs no migrations."""
    modules = []
    for source in sorted((WORK / "scorekeeper").rglob("*.py")):
        if "migrations" not in source.parts:  # Alembic reads them as source
            _compile(source, optimize=0)
            modules.append(".".join(source.relative_to(WORK).with_suffix("").parts).removesuffix(".__init__"))
    # From here on it has only what the phone will have.
    sys.path[:] = [str(WORK / "python.zip"), str(WORK), str(WORK / "libraries.zip")]
    for module in modules:
        import_module(module)
    bridge = sys.modules["scorekeeper.pocket.bridge"].Bridge("/data")
    shutil.copyfile("/data/scorekeeper.sqlite", WORK / "empty.sqlite")
    list(bridge.rehearse())


def _compile(source: Path, optimize: int) -> None:
    name, unchecked = os.path.relpath(source, WORK), py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), f"{source}c", name, doraise=True, optimize=optimize, invalidation_mode=unchecked)
    source.unlink()
