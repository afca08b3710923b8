"""A restore takes play back. None of it is lost, and none of it returns unasked."""

import io
from contextlib import ExitStack

import pytest
from sqlalchemy import text

from referee.backups.reading import open_backup
from referee.backups.restoring import Move, restore
from referee.backups.thinning import kept_in
from referee.refusal import Refusal
from referee.store import groups
from referee.store.db import db
from referee.store.jobs import finish
from referee.store.models import Role
from tests.support.servers import referee
from tests.support.site import soup_of, text_of
from tests.support.stored import MADE, download, rows, send_hand, upload


def hands_in(archive):
    """Of the one game in each backup, newest first."""
    found = []
    for kept in kept_in(archive.folder):
        with ExitStack() as stack:
            backup = finish(open_backup(kept.path, stack))
            found += [len(backup.game(game).record.entries) for game in backup.contents.groups[0].games]
    return found


def test_a_restore_can_be_stopped_at_any_step_without_losing_a_hand(site, archive):
    slug, manager, phone = site.add_game(MADE), site.phone(Role.MANAGE), site.phone()
    backup = download(site)
    site.app.config["JOB_SECONDS"] = 0
    url = manager.post("/backups", {"file": (io.BytesIO(backup), "ours")}).location
    while "Restoring games" not in text_of(manager.get(url)):
        pass
    send_hand(phone, slug)
    assert "Backing up" in text_of(manager.get(url))
    assert "Stopped. Nothing was changed." in manager.post(url, follow_redirects=True).text
    assert len(site.played(slug).outcomes) == 2 and not kept_in(archive.folder)


@pytest.mark.parametrize(("saves", "hands"), [(1, [2]), (9, [])])
def test_a_restore_waits_for_a_backup_of_the_last_hand_but_not_for_ever(
    site, archive, tmp_path, saves, hands
):
    slug, phone, sent = site.add_game(MADE), site.phone(), []
    (tmp_path / "ours").write_bytes(download(site))

    def play(progress):
        if (progress.doing, progress.done) == ("Backing up", 1) and len(sent) < saves:
            with site.app.app_context():
                sent.append(send_hand(phone, slug))

    with site.app.app_context(), ExitStack() as stack:
        backup, group = finish(open_backup(tmp_path / "ours", stack)), groups.find(None)
        job = restore(backup, [Move(backup.contents.groups[0], group, group.uid)], archive)
        if hands:
            finish(job, play)
        else:
            with pytest.raises(Refusal, match="played meanwhile"):
                finish(job, play)
    assert hands_in(archive) == hands
    assert len(site.played(slug).outcomes) == (1 if hands else 1 + len(sent))


def test_stop_after_the_end_says_that_it_was_done(site):
    site.add_game(MADE)
    backup, manager = download(site), site.phone(Role.MANAGE)
    site.app.config["JOB_SECONDS"] = 0
    url = manager.post("/backups", {"file": (io.BytesIO(backup), "ours")}).location
    while "data-leave" not in manager.get(url, headers={"X-Part": "1"}).text:
        pass
    assert "Restored 1 game" in manager.post(url, follow_redirects=True).text


@pytest.fixture
def gone_back(site, keep_up, archive):
    """A game that had four hands, restored to two. Returns it, and that backup."""
    slug, phone = site.add_game(MADE), site.phone()
    send_hand(phone, slug)
    backup = download(site)
    send_hand(phone, slug), send_hand(phone, slug)
    assert len(site.played(slug).outcomes) == 4
    keep_up(archive, "2026-03-07 10:00")
    upload(site, backup)
    return slug, backup


def test_hands_that_a_restore_took_back_are_never_thinned_away(site, gone_back, keep_up, archive):
    slug, backup = gone_back
    send_hand(site.phone(), slug, ours=4)
    assert "03-07 10" in keep_up(archive, "2026-03-07 11:00")
    for _ in range(8):
        upload(site, backup)
    assert sorted(hands_in(archive)) == [2, 2, 2, 2, 2, 3, 3, 4, 4]
    assert "before a restore (1 game)" in site.phone(Role.MANAGE).read("/backups")


@pytest.mark.parametrize("played_on", [False, True])
def test_repair_does_not_bring_back_hands_that_a_restore_took_back(site, gone_back, data, played_on):
    slug, _ = gone_back
    if played_on:
        send_hand(site.phone(), slug, ours=4)
    with site.store():
        db.session.execute(text("UPDATE games SET record = 'x' || substr(record, 2)"))
    assert ("Lost to damage: any change" in referee("repair")) == played_on
    assert len(site.played(slug).outcomes) == 2
    assert next(data.glob("damaged-*.txt")).read_text().count('"added"') == 1 + played_on


def test_saying_yes_twice_restores_once(site):
    site.add_group("League")
    site.add_game(MADE, group="League")
    backup, manager = download(site, "League"), site.phone(Role.MANAGE)
    asked = soup_of(manager.post("/backups", {"file": (io.BytesIO(backup), "theirs")}))
    yes = {"waiting": asked.find("input", attrs={"name": "waiting"})["value"]}
    site.app.config["JOB_SECONDS"] = 0
    manager.post("/backups", yes)
    site.app.config["JOB_SECONDS"] = 60
    assert "Restored 1 game" in manager.post("/backups", yes, follow_redirects=True).text
    assert len(rows(site.app)["games"]) == 2


def test_a_job_that_gives_up_its_place_can_tidy_up(site, monkeypatch):
    monkeypatch.setattr("referee.limits.MOST_JOBS", 1)
    monkeypatch.setattr("referee.web.jobs.runner.LEFT_SECONDS", -1)
    site.add_game(MADE)
    backup, manager = download(site), site.phone(Role.MANAGE)
    site.app.config["JOB_SECONDS"] = 0
    url = manager.post("/backups", {"file": (io.BytesIO(backup), "ours")}).location
    while "Restoring games" not in text_of(manager.get(url)):
        pass
    sheet = {"files": (io.BytesIO(b"Winners,Losers\nAnn,Bob\n"), "a.csv")}
    assert manager.post("/records/uploads", sheet).status_code == 303
    assert len(rows(site.app)["groups"]) == 1


@pytest.mark.parametrize(("name", "what"), [("games.csv", "a spreadsheet"), ("everything.zip", "an export")])
def test_a_file_for_import_is_named_and_sent_there(site, name, what):
    site.add_game(MADE)
    page = upload(site, site.phone().get(f"/records/export/{name}").data)
    assert f"This is {what}" in soup_of(page).find(id="file-error").text


def test_a_namesakes_backup_says_that_it_was_added(site, tmp_path):
    site.add_game(MADE)
    (tmp_path / "ours").write_bytes(download(site))
    referee("demo", "--games", "1", "--data", tmp_path / "other")
    said = referee("restore", tmp_path / "ours", "--data", tmp_path / "other")
    assert "added beside it as Our table " in said and "--group 'Our table'" in said


def test_a_backup_to_a_missing_folder_is_refused(site, tmp_path):
    assert "There is no folder" in referee("backup", f"{tmp_path}/stick/", exits=1)
    assert not (tmp_path / "stick").exists()
