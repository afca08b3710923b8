"""Every login item here is written under a scratch home."""

import configparser
import plistlib
import shlex
import sys
from types import SimpleNamespace

import pytest

from referee.commands import autostart
from referee.settings import FILE
from tests.support.servers import referee, running

ITEMS = {
    "linux": ".config/autostart/pitch-referee.desktop",
    "darwin": "Library/LaunchAgents/pitch-referee.plist",
    "win32": "Roaming/Microsoft/Windows/Start Menu/Programs/Startup/pitch-referee.cmd",
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    home = tmp_path / "home"
    for name, folder in {"HOME": home, "USERPROFILE": home, "APPDATA": home / "Roaming"}.items():
        monkeypatch.setenv(name, str(folder))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return home


def on(platform, monkeypatch):
    monkeypatch.setattr(autostart, "sys", SimpleNamespace(platform=platform, executable=sys.executable))


def files(home):
    return [path.relative_to(home).as_posix() for path in home.rglob("*") if path.is_file()]


def command_in(item):
    if item.suffix == ".plist":
        agent = plistlib.loads(item.read_bytes())
        assert agent["RunAtLoad"]
        return agent["ProgramArguments"]
    if item.suffix == ".cmd":
        line = item.read_text("utf-8").partition("/min ")[2]
    else:
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(item, "utf-8")
        line = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\")
    return shlex.split(line.replace("%%", "%"))


@pytest.mark.parametrize("platform", ITEMS)
def test_one_file_starts_it_at_login_and_off_removes_it(platform, home, tmp_path, monkeypatch):
    on(platform, monkeypatch)
    data = tmp_path / "Zoë's 100% & more"
    referee("autostart")
    assert str(data) in referee("autostart", "--data", data, "--host", "127.0.0.1", "--port", 0)
    assert files(home) == [ITEMS[platform]]
    command = command_in(home / ITEMS[platform])
    serve = command.index("serve")
    assert command[serve + 1 :] == ["--no-links", "--data", str(data), "--port", "0", "--host", "127.0.0.1"]
    with running(data, *command[serve + 1 :], command=command[:serve], cwd=home):
        assert (data / "referee.sqlite3").exists()
    for _ in range(2):
        assert "will not start" in referee("autostart", "--off")
        assert files(home) == []


@pytest.mark.parametrize(
    ("platform", "word", "written"),
    [("linux", 'a$b"c\\d', r'"a\\$b\\"c\\\\d"'), ("win32", "D:\\", r'"D:\\"')],
)
def test_a_path_is_quoted_as_the_system_reads_it(platform, word, written):
    assert autostart.login_item(platform)[1]([word]).decode().rstrip().endswith(written)


def test_a_setting_that_a_login_would_lack_must_go_in_the_file_first(home, tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_TRUSTED_HOSTS", "pitch.test")
    assert f"{tmp_path / FILE} as trusted_hosts" in referee("autostart", "--data", tmp_path, exits=1)
    assert files(home) == []
    (tmp_path / FILE).write_text('trusted_hosts = "pitch.test"')
    referee("autostart", "--data", tmp_path)
    assert len(files(home)) == 1


def test_a_folder_that_cannot_be_written_is_named(home):
    home.write_text("not a folder")
    assert f"Cannot change {home}" in referee("autostart", exits=1)
