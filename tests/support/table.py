"""A phone at one game's table, speaking as its forms and its outbox do."""

import secrets

from tests.support.site import fields_of, soup_of, text_of

SEATS = {"Ann": 0, "Bob": 1, "Cal": 2, "Dee": 3}


def bid(said):
    bidder, number = said.split()
    return {"bidder": SEATS[bidder], "bid": number}


def whole_hand(said, **lost):
    """whole_hand("Ann 3", low=1): every point to the pitcher's side but those named."""
    side = SEATS[said.split()[0]] % 2
    points = dict.fromkeys(("high", "low", "jack", "game"), side) | lost
    return bid(said) | {"by": "points"} | {f"p-{key}": taker for key, taker in points.items()}


def won(name, ago=0):
    return {"winner": SEATS[name], "waited": ago}


def titles(site, slug):
    return [line.title for line in site.played(slug).outcomes]


def told(phone, redirect):
    """The message on the page that a form led to."""
    return soup_of(phone.get(redirect.location)).select_one(".flash").text


def put_right(site, slug, page, button="Save", agreeing="Make the change", phone=None, **fields):
    """Fill in one of a game's pages on another phone, and agree if it asks."""
    phone = phone or site.phone()
    answer = press(phone, phone.get(f"/games/{slug}/{page}"), button, **fields)
    if answer.status_code == 200:
        answer = press(phone, answer, agreeing)
    assert answer.status_code == 303, text_of(answer)


def press(phone, response, label, **changes):
    """Submit the form on a page by the button that starts with this label."""
    page = soup_of(response)
    button = next(b for b in page.select("button") if b.get("aria-label", b.text).strip().startswith(label))
    form = page.find(id=button["form"]) if button.has_attr("form") else button.find_parent("form")
    pressed = {button["name"]: button.get("value", "")} if button.has_attr("name") else {}
    url = button.get("formaction") or form.get("action") or response.request.path
    return phone.post(url, fields_of(form) | pressed | changes)


class Scorekeeper:
    """Sees the table when made and on `look`, and otherwise only its own saves."""

    def __init__(self, site, slug, phone=None, **headers):
        self.phone, self.slug, self.url = phone or site.phone(), slug, f"/games/{slug}"
        self.headers = {"X-Part": "1", **headers}
        self.look()

    def look(self):
        app = soup_of(self.phone.get(self.url)).find(id="app")
        self.saw, self.follows = app["data-saw"], ""

    def send(self, fields=None, to="save"):
        key = secrets.token_hex(12)
        self.last = (
            f"{self.url}/{to}",
            (fields or {}) | {"key": key, "follows": self.follows, "saw": self.saw},
        )
        self.follows = key
        return self.resend()

    def resend(self):
        return self.phone.post(*self.last, headers=self.headers)
