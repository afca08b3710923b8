"""Run in Pyodide by a build, since only the very Python that a phone runs can compile for it."""

import compileall
import sys
from pathlib import Path
from py_compile import PycInvalidationMode

TREE = Path("/pocket")
_UNCHECKED = PycInvalidationMode.UNCHECKED_HASH  # so that importing never reads the source


def compile_libraries() -> None:
    """With no sources and no docstrings, which halves the download."""
    if not compileall.compile_dir(TREE, quiet=1, legacy=True, optimize=2, invalidation_mode=_UNCHECKED):
        raise ValueError("A library does not compile.")


def compile_app() -> None:
    if not compileall.compile_dir(TREE / "referee", quiet=1, invalidation_mode=_UNCHECKED):
        raise ValueError("The app does not compile.")
    from referee.pocket import app
    from referee.store import migrate
    from referee.store.db import sqlite_file

    # A new phone starts from this, and so needs no Alembic before its first game.
    with sqlite_file(blank := Path("/tmp/blank")) as engine:
        migrate.upgrade(engine)
    app.BLANK.write_bytes(blank.read_bytes())
    app.COMPILED_TEMPLATES.mkdir()
    templates = app.Pocket(Path("/tmp/data"), "https://phone.invalid/").app.jinja_env
    for name in templates.list_templates():
        templates.get_template(name)


if __name__ == "__main__":
    {"libraries": compile_libraries, "app": compile_app}[sys.argv[1]]()
