import sys

import pytest
from jinja2 import DictLoader, Environment

from referee.commands._compiled import CompiledTemplates
from referee.store.models import Role
from referee.web import assets
from tests.support.servers import running
from tests.support.wire import WirePhone


def launch(folder, source="{{ 20 + 1 }}"):
    """The page, and whether it had to be compiled."""
    templates = Environment(loader=DictLoader({"page": source}), bytecode_cache=CompiledTemplates(folder))
    compiled, compile = [], templates.compile
    templates.compile = lambda *arguments: compiled.append(True) or compile(*arguments)
    return templates.get_template("page").render(), bool(compiled)


def test_a_template_is_compiled_again_only_when_it_or_the_release_has_changed(tmp_path, monkeypatch):
    folder = tmp_path / "not" / "made"
    assert [launch(folder), launch(folder)] == [("21", True), ("21", False)]
    assert launch(folder, "11") == ("11", True)
    monkeypatch.setattr(assets, "build", lambda: "the next")
    assert launch(folder, "11") == ("11", True)


@pytest.mark.parametrize("left", [0, 15, 30, -10])
def test_a_file_cut_short_is_made_again(tmp_path, left):
    launch(tmp_path)
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:left])
    assert [launch(tmp_path), launch(tmp_path)] == [("21", True), ("21", False)]


def test_pages_are_drawn_where_nothing_can_be_kept(tmp_path):
    (tmp_path / "a file").touch()
    assert launch(tmp_path / "a file" / "cache") == ("21", True)


@pytest.mark.skipif(sys.platform != "linux", reason="the cache folder is moved as on Linux")
def test_a_server_keeps_them_in_the_cache_folder(site, data, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    with running(data) as server:
        WirePhone(server.port, site.link(Role.SCORE))
    assert any((tmp_path / "cache" / "pitch-referee").iterdir())
