"""The computer and the phone's screen, each with a stand-in for what grants the request."""

import datetime
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from referee.commands import _awake
from referee.store.db import now
from tests.support.stored import send_hand


class Evening:
    """In place of the event that stops the server: each wait lets the next thing happen."""

    def __init__(self, monkeypatch, granted=True):
        self.steps, self.awake, self.seen, self.granted = [], False, [], granted
        monkeypatch.setattr(_awake.keep, "running", self.running)

    @contextmanager
    def running(self, on_fail):
        self.awake = self.granted
        yield SimpleNamespace(active=self.granted)
        self.awake = False

    def is_set(self):
        return not self.steps

    def wait(self, _seconds):
        if self.steps:
            self.seen.append(self.awake)
            self.steps.pop(0)()
        return self.is_set()


def later(monkeypatch, **span):
    return lambda: monkeypatch.setattr(_awake, "now", lambda: now() + datetime.timedelta(**span))


def test_it_stays_awake_from_the_first_deal_until_a_while_after_the_win(site, monkeypatch):
    evening, slugs = Evening(monkeypatch), []
    site.add_group("League")
    evening.steps = [
        lambda: slugs.append(site.add_game(start={"Ann": 20}, group="League")),
        lambda: send_hand(site.phone(group="League"), slugs[0]),
        later(monkeypatch, minutes=29),
        later(monkeypatch, minutes=31),
        lambda: None,
    ]
    _awake.keep_awake(site.app, evening)
    assert evening.seen == [False, True, True, True, False]


@pytest.mark.parametrize(("hours", "playing"), [(2, True), (4, False)])
def test_a_game_left_unfinished_lets_it_sleep_in_the_end(site, monkeypatch, hours, playing):
    site.add_game()
    later(monkeypatch, hours=hours)()
    assert _awake.is_playing(site.app) is playing


def test_a_computer_that_cannot_be_kept_awake_says_so_once_and_asks_again(site, monkeypatch, caplog):
    site.add_game()
    evening = Evening(monkeypatch, granted=False)
    evening.steps = [lambda: None, lambda: setattr(evening, "granted", True), lambda: None]
    _awake.keep_awake(site.app, evening)
    assert evening.seen == [False, False, True]
    assert caplog.text.count("Cannot keep this computer awake") == 1
