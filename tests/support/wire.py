"""A phone without a browser, which speaks to a real server as static/js/live.js and outbox.js do."""

import gzip
import http.client
import json
import re
import secrets
from typing import NamedTuple
from urllib.parse import urlencode

from tests.support.site import FOUR

# No game ends, so that every hand sent is one the rules allow.
ENDLESS = json.dumps({"preset": "partnership", "target": 9999})
UNREACHABLE = (OSError, http.client.HTTPException)


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str


class Tapped(NamedTuple):
    """One hand of Partnership Pitch, by count."""

    bidder: int
    bid: int
    ours: int

    @classmethod
    def at_random(cls, random):
        return cls(random.randrange(4), random.randint(2, 4), random.randint(1, 4))

    @classmethod
    def stored(cls, game):
        return [cls(hand.bidder, hand.bid, hand.taken[hand.bidder % 2]) for hand in game.entries]

    @property
    def fields(self):
        return self._asdict() | {"by": "count"}


class WirePhone:
    def __init__(self, port, link=None, **headers):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.headers = {"Accept-Encoding": "gzip", **headers}
        self.page = {}  # the data- attributes of #app
        if link:
            assert self.request(link).status == 302
            assert self.request("/games").status == 200

    def request(self, path, fields=None, **headers):
        body = None
        if fields is not None:
            body = urlencode(fields | {"csrf_token": self.page["csrf"]})
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        try:
            self.connection.request("POST" if body else "GET", path, body, self.headers | headers)
            response = self.connection.getresponse()
            data = response.read()
        except UNREACHABLE:
            self.connection.close()
            raise
        if cookie := response.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.partition(";")[0]
        text = (gzip.decompress(data) if response.headers["Content-Encoding"] else data).decode(
            errors="replace"
        )
        if response.status == 200 and (app := re.search(r'<div id="app"[^>]*>', text)):
            self.page = dict(re.findall(r'data-(\w+)="([^"]*)"', app[0]))
        return Reply(response.status, response.headers, text)

    def ask(self, path, fields=None, **headers):
        return self.request(path, fields, **{"X-Part": "1"}, **headers)

    def start_game(self, ticket):
        """Opens its table and returns its slug. The same ticket is the same game."""
        seats = {f"seat-{seat}": name for seat, name in enumerate(FOUR)}
        reply = self.request("/games/new", seats | {"rules": ENDLESS, "ticket": ticket})
        assert reply.status == 303, reply.text
        assert self.request(reply.headers["Location"]).status == 200
        return self.page["game"]

    def poll(self):
        return self.ask(f"/games/{self.page['game']}", **{"If-None-Match": f'W/"{self.page["stamp"]}"'})

    def preview(self, fields):
        return self.ask(f"/games/{self.page['game']}/preview?{urlencode(fields)}")

    def queued(self, fields):
        """A save as the outbox keeps it, which may be sent any number of times."""
        return fields | {"key": secrets.token_hex(12), "saw": self.page["saw"]}

    def send(self, save):
        return self.ask(f"/games/{self.page['game']}/save", save)
