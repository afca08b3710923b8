"""Set up what is missing in .venv, then run Pitch Referee or its checks. Needs only Python 3.11+.

python3 run.py [referee arguments]
python3 run.py test [pytest arguments]
python3 run.py lint
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
OLDEST = (3, 11)
NEEDS_64_BITS = (
    "Pitch Referee needs 64-bit Python, and this is 32-bit. On a Pi, use the 64-bit Raspberry Pi OS."
)
# Each process has a Chromium of its own, and with --postgres a database server.
EVERY_CORE = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
WEBKIT = {"WebKitWebDriver": "webkit2gtk-driver", "xvfb-run": "xvfb", "xauth": "xauth"}
LINTS = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"])


def succeeds(*command: object) -> bool:
    # Standard output is left to the app, which may be asked for JSON.
    return subprocess.call([str(word) for word in command], cwd=ROOT, stdout=sys.stderr) == 0


def set_up(extra: str) -> None:
    """A mark in .venv records each step, so that the next run skips it."""
    made = mark("made", str(ROOT), str(sys.version_info[:2]))
    if not (made.exists() and PYTHON.exists()):
        print("Setting up in .venv. This takes a minute, once.", file=sys.stderr)
        # Only a .venv that this script made is cleared.
        clear = ["--clear"] if any(VENV.glob("run-made-*")) else []
        if not succeeds(sys.executable, "-m", "venv", *clear, VENV):
            sys.exit("Cannot make .venv. On Debian or Ubuntu, first run: sudo apt install python3-venv")
        made.touch()
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    installed = mark("installed", project, extra)
    if not (installed.exists() or mark("installed", project, "[dev]").exists()):
        if not succeeds(
            PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", f".{extra}"
        ):
            advice = (
                NEEDS_64_BITS if sys.maxsize < 2**32 else "Check the internet connection and run this again."
            )
            sys.exit(f"Cannot install the libraries. {advice}")
        for old in VENV.glob("run-installed-*"):
            old.unlink()
        installed.touch()


def mark(step: str, *inputs: str) -> Path:
    return VENV / f"run-{step}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]}"


def install_from_debian(package: str) -> bool:
    if not (hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")):
        return False
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    succeeds("apt-get", "update", "-q")  # one unreachable source need not matter
    return succeeds("apt-get", "install", "-qy", package)


def set_up_chromium() -> None:
    if os.environ.get("REFEREE_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser"):
        return
    if not (install_from_debian("chromium") or succeeds(PYTHON, "-m", "playwright", "install", "chromium")):
        sys.exit("Cannot get Chromium. Install it, or set REFEREE_CHROMIUM to the path of Chrome.")


def set_up_npm(needed_by: str) -> str:
    if not (shutil.which("npm") or install_from_debian("npm")):
        sys.exit(f"{needed_by} needs Node.js 18 or newer, with npm on the PATH.")
    return str(shutil.which("npm"))


def set_up_webkit() -> None:
    """Where it cannot be installed, its one test is skipped."""
    for program, package in WEBKIT.items():
        if not shutil.which(program):
            install_from_debian(package)


def set_up_postgres() -> None:
    found = shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not (found or install_from_debian("postgresql")):
        sys.exit("--postgres needs PostgreSQL installed, with initdb on the PATH.")


def set_up_script_checks() -> str:
    """Returns npm."""
    npm = set_up_npm("Checking the scripts")
    installed = mark("npm", (ROOT / "package-lock.json").read_text("utf-8"))
    if not (installed.exists() and (ROOT / "node_modules").exists()):
        if not succeeds(npm, "ci", "--ignore-scripts"):
            sys.exit("Cannot install the script checkers. Check the internet connection and run this again.")
        installed.touch()
    return npm


def become(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl+C reaches the app too, which is left to stop by itself.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST:
        sys.exit(f"Pitch Referee needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        set_up("[dev]")
        set_up_chromium()
        if "--postgres" in arguments:
            set_up_postgres()
        os.chdir(ROOT)
        paths = [word for word in arguments[1:] if word and os.path.exists(word.partition("::")[0])]  # noqa: PTH110
        if not paths or any("pocket" in path or Path(path).name == "tests" for path in paths):
            set_up_npm("Testing the pocket edition")
            set_up_webkit()
        become("-m", "pytest", *([] if paths else EVERY_CORE), *arguments[1:])
    elif arguments == ["lint"]:
        set_up("[dev]")
        passed = [succeeds(PROGRAMS / program, *options) for program, *options in LINTS]
        passed.append(succeeds(set_up_script_checks(), "run", "--silent", "lint"))
        sys.exit(not all(passed))
    else:
        set_up("[postgres]" if os.environ.get("REFEREE_DATABASE_URL") else "")
        become("-P", "-m", "referee", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
