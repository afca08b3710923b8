"""What scripts say of themselves, and what joining and minifying them relies on."""

import re
from collections import Counter
from itertools import takewhile
from pathlib import Path

import pytest

from referee.kinds import FOLDERS
from referee.web import assets
from referee.web.table import steps

SCRIPTS = {path.name: path.read_text("utf-8") for path in (assets.ROOT / "static" / "js").glob("*.js")}
for name in ("pocket/page.js", "pocket/courier.js"):
    SCRIPTS[name] = (assets.ROOT / "static" / "js" / name).read_text("utf-8")
for key, folder in FOLDERS.items():
    SCRIPTS |= {f"{key}/{path.name}": path.read_text("utf-8") for path in folder.glob("static/*.js")}
IN_PAGES = sorted(SCRIPTS.keys() - {"worker.js"})
DATA = r"data-([a-z]+)"


def attributes_used(code):
    found = re.findall(rf'{DATA}|dataset\.(\w+)|"(\w+)" in [\w.]*(?:dataset|job|next)\b|\bjob\.(\w+)', code)
    unpacked = " ".join(re.findall(r"const \{([\w ,]+)\} = \w+\.dataset", code))
    return {"".join(names) for names in found} | set(re.findall(r"\w+", unpacked))


@pytest.mark.parametrize("name", IN_PAGES)
def test_a_script_opens_by_naming_the_data_attributes_that_it_reads(name):
    opening = "\n".join(takewhile(lambda line: line.startswith("//"), SCRIPTS[name].splitlines()))
    stated = set(re.findall(DATA, opening.partition("Reads")[2]))
    assert stated == attributes_used(SCRIPTS[name].removeprefix(opening))


def test_scripts_read_every_data_attribute_that_templates_write_and_no_other():
    paths = [
        path for folder in (assets.ROOT, *FOLDERS.values()) for path in folder.glob("templates/**/*.html")
    ]
    templates = "".join(path.read_text("utf-8") for path in [*paths, Path(steps.__file__)])
    # The first two are set by scripts, and the others are written as data-{{ action }}.
    written = set(re.findall(DATA, templates)) | {"follows", "label", "undo", "redo"}
    assert written == attributes_used("".join(SCRIPTS.values())) | {"initial", "untouched"}  # for styles


def test_no_two_scripts_declare_one_name_since_a_page_joins_them():
    code = "\n".join(assets._with_imports(*IN_PAGES).values())
    declared = Counter(
        re.findall(r"^(?:/\*.*\*/ )?(?:async )?(?:const|let|function|class) (\w+)", code, re.M)
    )
    assert "outbox" in declared and [name for name, times in declared.items() if times > 1] == []
    assert not re.search(r"^(import|export|default) ", code, re.M)


def test_no_template_literal_holds_another_since_the_minifier_would_take_its_spaces_out():
    assert [name for name, code in SCRIPTS.items() if re.search(r"\$\{[^}]*`", code)] == []


def test_a_page_gets_each_script_once_behind_those_that_it_imports(site):
    page = site.phone().get(f"/games/{site.add_game()}").text
    order = ["function shield(", "const app=", "const outbox=", "const table={", "function clearResult("]
    assert [page.count(start) for start in order] == [1] * len(order)
    assert sorted(order, key=page.index) == order


def test_a_templates_indentation_is_not_sent_and_a_users_is(site):
    template = site.app.jinja_env.from_string("<p>\n  Ruling:\n    {{ typed }}</p>")
    assert template.render(typed="a\n  b") == "<p>\nRuling:\na\n  b</p>"


@pytest.mark.parametrize(
    ("headers", "with_worker"),
    [
        ({"Accept-Encoding": "gzip, deflate"}, False),
        ({"Accept-Encoding": "gzip, deflate, br, zstd", "Sec-Fetch-Dest": "document"}, True),
    ],
    ids=["plain http", "a secure context"],
)
def test_the_table_is_light_however_it_is_reached(site, headers, with_worker):
    phone, url = site.phone(), f"/games/{site.add_game()}"
    assert 5_000 < len(phone.get(url, headers=headers).data) < 19_700
    assert (
        "serviceWorker.register" in phone.get(url, headers=headers | {"Accept-Encoding": ""}).text
    ) == with_worker
