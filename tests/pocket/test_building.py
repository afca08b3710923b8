import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from referee.pocket import fetching, site_files
from referee.refusal import Refusal
from tests.support.servers import CHECKOUT, referee

ONLY_ON_A_SERVER = {"flask-compress", "pystemmer", "segno", "waitress", "wakepy"}


def test_every_library_of_the_app_is_pinned_for_the_phone_within_its_range():
    lines = fetching.LIBRARIES.read_text().splitlines()[1:]
    pins = {canonicalize_name(line.split("==")[0]): line.split("==")[1].split()[0] for line in lines}
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    for needed in map(Requirement, project["dependencies"]):
        if (name := canonicalize_name(needed.name)) not in ONLY_ON_A_SERVER:
            assert pins[name] in needed.specifier


def test_without_node_it_says_what_it_needs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs Node.js 18 or newer, with npm" in referee("pocket", tmp_path / "site", exits=1)
    assert not (tmp_path / "site").exists()


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "has other files in it" in referee("pocket", tmp_path, exits=1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_package_with_another_hash_is_refused(tmp_path):
    with pytest.raises(Refusal, match="its hash is wrong"):
        fetching.fetch_package(fetching.XZ._replace(sha512=fetching.PYODIDE.sha512), tmp_path)
    assert not any(tmp_path.iterdir())


def test_writing_a_site_again_clears_only_its_own_old_files(tmp_path):
    for release in ("old", "new"):
        (draft := tmp_path / release).joinpath("files").mkdir(parents=True)
        (draft / "files" / release).touch()
        (draft / "worker.js").write_text(release)
        site_files.publish(draft, tmp_path / "site")
        (tmp_path / "site" / "CNAME").touch()
    assert site_files.files_in(tmp_path / "site") == [site_files.MARK, "CNAME", "files/new", "worker.js"]
    assert (tmp_path / "site" / "worker.js").read_text() == "new"
