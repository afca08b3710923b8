"""The pinned runtime and libraries, fetched by npm and pip, checked by hash and kept for the next build."""

import base64
import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import platformdirs

from referee.refusal import Refusal


class Package(NamedTuple):
    name: str
    sha512: str
    files: tuple[str, ...]


PYODIDE = Package(
    "pyodide@314.0.8",
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
    ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"),
)
XZ = Package(  # a browser unpacks only gzip by itself, which would be 2.6 MB more before the first game
    "xz-decompress@0.2.3",
    "O8v6HG8T0PrKBcpyWA13GkSYWFvncwzuzcLx5A7++l3HsE3atmoetXjIxrZ/JV/nbvSZ7WS4+3XvREZuVn+rEA==",
    ("dist/package/xz-decompress.min.js",),
)
LIBRARIES = Path(__file__).with_name("libraries.txt")
# A library with no wheel for a phone comes as Linux's, and runs on the Python that it has beside its C.
WHEELS = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--platform=manylinux2014_x86_64")
NEEDS_NODE = "Building the pocket edition needs Node.js 18 or newer, with npm. Install it and run this again."


def cache() -> Path:
    return Path(os.environ.get("REFEREE_CACHE") or platformdirs.user_cache_path("pitch-referee", False))


def program(name: str) -> str:
    if not (found := shutil.which(name)):
        raise Refusal(NEEDS_NODE)
    return found


def run(failure: str, *command: object, cwd: Path | None = None) -> None:
    done = subprocess.run([str(word) for word in command], cwd=cwd, capture_output=True, errors="replace")
    if done.returncode:
        said = "\n".join(line[:200] for line in done.stderr.strip().splitlines()[-15:])
        raise Refusal(f"{failure}\n{said}")


@contextmanager
def whole_folder(folder: Path) -> Iterator[Path]:
    """Yields a place to write, which becomes `folder` only once all of it is there."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        (draft := Path(scratch, "draft")).mkdir()
        yield draft
        with suppress(OSError):  # another build has just made it
            draft.rename(folder)


def fetch_package(package: Package, into: Path) -> None:
    with TemporaryDirectory() as scratch:
        failure = f"npm could not fetch {package.name}. Check the internet connection."
        run(failure, program("npm"), "pack", "--ignore-scripts", package.name, cwd=Path(scratch))
        [fetched] = Path(scratch).glob("*.tgz")
        if base64.b64encode(hashlib.sha512(fetched.read_bytes()).digest()).decode() != package.sha512:
            raise Refusal(f"What npm fetched is not {package.name}: its hash is wrong. Nothing was written.")
        with tarfile.open(fetched) as packed:
            for name in package.files:
                member = packed.extractfile(f"package/{name}")
                assert member
                (into / Path(name).name).write_bytes(member.read())


def fetch_libraries(into: Path) -> None:
    with TemporaryDirectory() as scratch:
        pip = (sys.executable, "-m", "pip", "download", "--disable-pip-version-check", "--dest", scratch)
        exactly = ("--no-deps", "--only-binary=:all:", "--require-hashes", "--requirement", LIBRARIES)
        run("pip could not fetch the libraries. Check the internet connection.", *pip, *exactly, *WHEELS)
        for wheel in Path(scratch).glob("*.whl"):
            with zipfile.ZipFile(wheel) as packed:
                packed.extractall(into)
