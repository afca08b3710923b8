"""What a process keeps from one request to the next never changes an answer."""

import re

import pytest

from referee.store import changes, games
from referee.store.changes import Author
from referee.store.db import now
from referee.store.models import Role
from referee.web.table.forms import DealForm, SaveForm, _drawn
from referee.web.table.kinds import form_for
from tests.support.disks import spoil
from tests.support.notation import hand
from tests.support.site import FOUR, fields_of, soup_of
from tests.support.table import Scorekeeper, bid, put_right, whole_hand

CALLED = {"rules": "call-partner", "players": [*FOUR, "Eve"]}


@pytest.mark.parametrize(
    ("in_play", "table", "asked"),
    [
        (hand("Ann 2"), {}, ""),
        (hand("Bob smudge", trump="H"), {}, "by=count"),
        (hand("Bob 3"), {}, "p-game=0&checked-game=yes"),
        (hand("Cal 3"), {"rules": "cutthroat"}, "p-jack=none"),
        (hand("Cal 5", partner="Eve"), CALLED, ""),
        ({"trump": "S"}, {"rules": "all-fours"}, "p-high=1&p-jack=0"),
    ],
)
def test_kept_buttons_are_those_that_the_whole_form_would_draw(site, monkeypatch, in_play, table, asked):
    phone, url = site.phone(), f"/games/{site.add_game(in_play, **table)}?{asked}"
    phone.get(f"/games/{site.add_game(**table)}")
    kept = phone.get(url).text
    monkeypatch.setattr(DealForm, "drawn", lambda form, macro, *_names, **more: macro(form, **more))
    afresh = phone.get(url).text
    token = re.compile(r'(?:csrf="|csrf_token" value=")[^"]+')
    assert "Who took what?" in kept and token.sub("", kept) == token.sub("", afresh)


@pytest.mark.parametrize(
    ("in_play", "table", "name"),
    [
        (hand("Ann 2"), {}, "p-game"),
        (hand("Ann 2"), {}, "checked-game"),
        ({"trump": "S"}, {"rules": "all-fours"}, "p-high"),
    ],
)
def test_a_value_that_the_form_does_not_offer_is_not_kept(site, in_play, table, name):
    phone, url = site.phone(), f"/games/{site.add_game(in_play, **table)}?{name}="
    phone.get(url)
    drawings = _drawn.cache_info().misses
    for junk in ("7", "x" * 2000):
        assert "Who took what?" in phone.get(url + junk).text
    assert _drawn.cache_info().misses == drawings


def test_a_kept_macro_cannot_read_the_request(site):
    slug, macro = site.add_game(), site.app.jinja_env.get_template("_forms.html").module.csrf
    with site.app.test_request_context():
        played = games.find(slug).played
        assert "csrf_token" in macro()
        with pytest.raises(RuntimeError, match="outside of"):
            form_for(played.rules)(played.now).drawn(lambda _form: macro())


def test_a_correction_and_a_new_name_reach_every_hand_already_scored(site):
    keeper = Scorekeeper(
        site, site.add_game(hand("Ann 2", "Ann Ann Ann Ann"), hand("Bob 2", "Bob Bob Bob Bob"))
    )
    keeper.send(bid("Ann 3"))
    put_right(site, keeper.slug, "hands/1", **{"p-low": "1"})
    assert site.played(keeper.slug).state.totals == (3, 5)
    put_right(site, keeper.slug, "seats", **{"seat-1": "Rob"})
    assert "Rob" in site.played(keeper.slug).outcomes[1].why


def test_the_token_on_the_screen_after_a_save_is_good_for_the_next(site):
    keeper = Scorekeeper(site, site.add_game())
    keeper.phone.csrf = soup_of(keeper.send(bid("Ann 3"))).find(id="app")["data-csrf"]
    assert keeper.send(whole_hand("Ann 3")).status_code == 200


def test_a_note_on_a_damaged_game_does_not_make_it_look_sound(site):
    slug = site.add_game(hand("Ann 3", "Ann Ann Ann Ann"))
    assert site.played(slug).state.totals == (4, 0)
    spoil(site, slug)
    with site.store():
        changes.note(games.find(slug), Author("Phone", "key", Role.SCORE, now()), "Seen.", "past", None, None)
    with site.store():
        assert games.find(slug).damaged


def test_kept_addresses_follow_the_path_that_the_app_is_under(site):
    phone, url = site.phone(), f"/games/{site.add_game()}"
    for root in ("", "/pitch", ""):
        page = soup_of(phone.get(url, environ_overrides={"SCRIPT_NAME": root}))
        assert page.find(id="deal")["action"] == f"{root}{url}/save"


def test_a_change_that_was_rolled_back_is_in_no_later_score(site):
    slug = site.add_game(hand("Ann 3", "Ann Ann Ann Ann"), hand("Bob 2", "Bob Bob Bob Bob"))
    with pytest.raises(OSError, match="full"), site.store():
        game = games.find(slug)
        without_the_first = game.trial(game.played.game.spliced(0, 1))
        changes.change(game, without_the_first, Author("Phone", "key", Role.SCORE, now()), "Deleted.")
        raise OSError("The disk is full")
    assert site.played(slug).state.totals == (4, 4)


def test_what_one_save_sent_is_not_in_the_form_of_the_next(site):
    with site.app.test_request_context(
        method="POST", data={"follows": "abc", "waited": "90", "from_sheet": ""}
    ):
        first = SaveForm()
    with site.app.test_request_context(method="POST", data={"saw": "1"}):
        second = SaveForm()
    read = [
        (form.follows.data, form.waited.data, form.from_sheet.data, form.saw.data) for form in (first, second)
    ]
    assert read == [("abc", 90, True, ""), ("", 0, False, "1")]


def test_a_previews_basis_is_the_same_in_a_process_that_did_not_make_the_last_change(site):
    site.add_game(players=["Eve", "Fay", "Gus", "Hal"])
    slug, phone = site.add_game(hand("Ann 3", "Ann Ann Ann Ann")), site.phone()
    takeover = fields_of(soup_of(phone.get(f"/games/{slug}/takeover")).select_one("main form"))
    assert phone.post(f"/games/{slug}/takeover", takeover | {"seat": "1", "player": "Eve"}).status_code == 303
    here = soup_of(phone.get(f"/games/{slug}")).find(id="app")["data-basis"]
    games._last_replay_of.cache_clear()
    assert soup_of(phone.get(f"/games/{slug}")).find(id="app")["data-basis"] == here
