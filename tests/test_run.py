"""What run.py decides to install. The commands are recorded here, not run."""

import pytest

import run


@pytest.fixture
def commands(tmp_path, monkeypatch):
    ran = []

    def succeeds(*command):
        ran.append(" ".join(map(str, command[1:] if "-m" in command else command)))
        run.VENV.mkdir(exist_ok=True)
        run.PYTHON.touch()
        return True

    (tmp_path / "pyproject.toml").write_text("one")
    stand_ins = {"ROOT": tmp_path, "VENV": tmp_path / ".venv", "PYTHON": tmp_path / ".venv" / "python"}
    for name, value in (stand_ins | {"succeeds": succeeds}).items():
        monkeypatch.setattr(run, name, value)
    monkeypatch.delenv("REFEREE_CHROMIUM", raising=False)
    monkeypatch.setenv("DEBIAN_FRONTEND", "")
    return ran


def test_it_installs_once_and_again_only_when_the_needs_change(commands):
    for extra in ("", "", "[dev]", "", "[postgres]", "[dev]"):
        run.set_up(extra)
    (run.ROOT / "pyproject.toml").write_text("two")
    run.set_up("")
    assert commands[0].startswith("-m venv") and "--clear" not in commands[0]
    assert [command.split()[-1] for command in commands[1:]] == [".", ".[dev]", "."]


def test_an_environment_whose_python_has_gone_is_made_again(commands):
    run.set_up("")
    run.PYTHON.unlink()
    run.set_up("")
    assert commands[2].startswith("-m venv --clear")


@pytest.mark.parametrize(
    ("on_path", "user", "last"),
    [
        (["chromium", "apt-get"], 0, []),
        (["apt-get"], 0, ["apt-get install -qy chromium"]),
        (["apt-get"], 1000, ["-m playwright install chromium"]),
        ([], 0, ["-m playwright install chromium"]),
    ],
)
def test_chromium_comes_from_the_path_then_debian_then_playwright(commands, monkeypatch, on_path, user, last):
    monkeypatch.setattr(run.shutil, "which", lambda name: name in on_path)
    monkeypatch.setattr(run.os, "geteuid", lambda: user, raising=False)
    run.set_up_chromium()
    assert commands[-1:] == last


def test_the_script_checkers_are_installed_once_and_again_when_their_versions_change(commands, monkeypatch):
    monkeypatch.setattr(run.shutil, "which", lambda name: name)
    (run.ROOT / "node_modules").mkdir()
    for versions in ("one", "one", "two"):
        (run.ROOT / "package-lock.json").write_text(versions)
        run.set_up_script_checks()
    assert commands == ["npm ci --ignore-scripts"] * 2


def test_a_machine_that_cannot_get_node_is_told_what_the_lint_needs(commands, monkeypatch):
    monkeypatch.setattr(run.shutil, "which", lambda name: None)
    with pytest.raises(SystemExit, match=r"needs Node\.js"):
        run.set_up_script_checks()


@pytest.mark.parametrize(("bits", "advice"), [(32, "needs 64-bit"), (64, "Check the internet")])
def test_a_failed_install_names_the_likely_cause(commands, monkeypatch, bits, advice):
    run.set_up("")
    monkeypatch.setattr(run, "succeeds", lambda *_: False)
    monkeypatch.setattr(run.sys, "maxsize", 2 ** (bits - 1) - 1)
    with pytest.raises(SystemExit, match=advice):
        run.set_up("[dev]")


@pytest.mark.parametrize(
    ("arguments", "shared"),
    [([], True), (["-q", "--postgres", "-k", "undo"], True), (["-q", "pyproject.toml::test_one"], False)],
)
def test_the_whole_suite_is_shared_between_the_cores(commands, monkeypatch, arguments, shared):
    monkeypatch.chdir(run.ROOT)
    monkeypatch.setattr(run, "become", lambda *words: commands.append(words))
    monkeypatch.setattr(run.shutil, "which", lambda name: name)
    run.main(["test", *arguments])
    assert commands[-1] == ("-m", "pytest", *(run.EVERY_CORE if shared else []), *arguments)
