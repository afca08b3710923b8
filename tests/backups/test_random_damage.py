"""Damage at random places gives back everything, or a list of exactly what is lost."""

import datetime
import itertools
import random
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee.backups.archive import Archive
from referee.store.data_folder import DATABASE
from tests.support.servers import referee, scratch_site
from tests.support.stored import MADE, furnish, in_words, send_hand

SEEDS = range(30)


@contextmanager
def the_same_every_time():
    """Ids and times, so that a seed always damages the same bytes."""
    minutes = (datetime.datetime(2026, 6, 1) + datetime.timedelta(minutes=n) for n in itertools.count())
    clock = SimpleNamespace(UTC=None, datetime=SimpleNamespace(now=lambda _: next(minutes)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.token_bytes", random.Random(0).randbytes)
        patch.setattr("referee.store.db.datetime", clock)
        patch.setattr(Archive, "server", "this one")
        yield


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A data folder with a backup, and hands and games newer than it. Each game has a night of its own."""
    folder = tmp_path_factory.mktemp("club")
    with the_same_every_time(), scratch_site(folder) as site:
        furnish(site, demo_games=0)
        phone = site.phone()

        def add(day, hands):
            slug = site.add_game(
                *[MADE] * hands, date=str(datetime.date(2026, 1, 1) + datetime.timedelta(day))
            )
            if hands < 5:
                send_hand(phone, slug)
            return slug

        older = [add(day, 1 + day % 7) for day in range(22)]
        backup = referee("backup", "--data", folder).removeprefix("Wrote ").strip()
        then = in_words(site)["Friday night"]
        for slug in older[:3]:
            send_hand(phone, slug)
        for day in range(22, 30):
            add(day, 1 + day % 7)
        return SimpleNamespace(folder=folder, backup=backup, then=then, now=in_words(site)["Friday night"])


def damaged(data, seed):
    """As a disk fails: a few wrong bytes, a stretch of noise or of zeros, or the end cut off."""
    chance, data = random.Random(seed), bytearray(data)
    written = [at for at, byte in enumerate(data) if byte]
    if seed % 10 == 9:
        return data[: chance.randrange(len(data) // 4, len(data))]
    for at in chance.sample(written, chance.randint(1, 4)):
        size = 1 if seed % 3 == 0 else len(data[at : at + chance.choice([16, 512])])
        data[at : at + size] = bytes(size) if seed % 3 == 1 else chance.randbytes(size)
    return data


def games_of(group):
    """Without two times that only decide the order of lists and who may correct, and have no checksum."""
    return {game["uid"]: game | {"changed_at": 0, "ended_on": 0} for game in group["games"]}


def the_rest(group):
    """A ruling outlives its game, and so is compared without it."""
    return group | {"games": [], "own_rulings": [each | {"game_id": 0} for each in group["own_rulings"]]}


def title(game):
    return f"game of {game['date'].day} {game['date']:%b %Y}"


def back_in(folder):
    with scratch_site(folder) as site:
        [group] = in_words(site).values()
        assert site.phone().read("/games")
        return group


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_backup_gives_all_but_the_games_that_it_names(club, tmp_path, seed):
    (tmp_path / "backup").write_bytes(damaged(Path(club.backup).read_bytes(), seed))
    lost = re.findall(r"Lost to damage: (.*)\.", referee("restore", tmp_path / "backup"))
    back = back_in(tmp_path / "data")
    missing = [game for game in club.then["games"] if game["uid"] not in games_of(back)]
    assert back["games"] == [game for game in club.then["games"] if game not in missing]
    assert the_rest(back) == the_rest(club.then)
    assert len(lost) == len(missing)
    for said, game in zip(lost, missing, strict=True):
        assert title(game) in said and all(name in said for name in game["record"].players)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_database_gives_all_but_what_it_names(club, tmp_path, seed):
    data = shutil.copytree(club.folder, tmp_path / "data")
    (data / DATABASE).write_bytes(damaged((data / DATABASE).read_bytes(), seed))
    lost = re.findall(r"Lost to damage: (.*)\.", referee("repair"))
    back = back_in(data)
    if lost and lost[0].startswith("anything after"):
        assert back == club.then
        return
    assert the_rest(back) == the_rest(club.now)
    have, backed_up = games_of(back), games_of(club.then)
    assert list(have) == [uid for uid in games_of(club.now) if uid in have]
    for uid, game in games_of(club.now).items():
        said = [each for each in lost if title(game) in each]
        if uid not in have:
            assert uid not in backed_up
            unnamed = [each for each in lost if "unknown night" in each or each.startswith("any game begun")]
            assert (said or unnamed) and all(each.startswith("the game") for each in said)
        elif have[uid] != game:
            assert said, (uid, [(k, v, have[uid][k]) for k, v in game.items() if v != have[uid][k]])
            assert have[uid] == (game | {"history": []} if "history" in said[0] else backed_up[uid])
        else:
            assert all(each.startswith("any change") for each in said)
