"""Three phones on bad Wi-Fi, against a plain model of what really happened at the table."""

import datetime
import random
import secrets
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

import pytest

from referee.rules.stakes import balances
from referee.store.db import now
from tests.support.site import FOUR, soup_of, text_of
from tests.support.table import Scorekeeper, press, put_right

RULES = {
    "pitch": {"preset": "partnership", "target": 999, "set_stake": 1},
    "pitty-pat": {"preset": "pitty-pat", "target": 99, "stake": 1, "stake_per": "deal"},
}
SEEDS, STEPS = 8, 30


@dataclass(eq=False)
class Real:
    """One deal as it was played. A chair is a place at the real table, which no correction moves."""

    people: list[str]  # by chair
    chair: int  # of the pitcher, or the winner
    bid: int
    took: int
    counts: bool = True  # until it is struck off the sheet
    line: int | None = None


@dataclass
class Table:
    site: object
    kind: str
    luck: random.Random
    clock: datetime.datetime = field(default_factory=now)
    people: list[str] = field(default_factory=FOUR.copy)
    seats: tuple[int, ...] = (0, 1, 2, 3)  # the app's seat for each chair
    deals: list[Real] = field(default_factory=list)
    happened: Counter = field(default_factory=Counter)

    def start(self):
        self.slug, self.fixer = self.site.add_game(rules=RULES[self.kind]), self.site.phone()
        self.phones = [Phone(self) for _ in range(3)]

    @property
    def played(self):
        return self.site.played(self.slug)

    def wait(self, least, most):
        self.clock += datetime.timedelta(seconds=self.luck.randint(least, most))

    def fields(self, deal, seats, whole=True):
        seat = seats[deal.chair]
        if self.kind == "pitty-pat":
            return {"winner": seat}
        return {"bidder": seat, "bid": deal.bid} | ({"by": "count", "ours": deal.took} if whole else {})

    def play(self):
        luck = self.luck
        # Few outcomes, so that one deal often looks just like the next.
        deal = Real(self.people.copy(), luck.choice([0, 0, 1]), 3, luck.choice([3, 3, 2]))
        self.deals.append(deal)
        keepers = luck.sample(self.phones, luck.choice([1, 1, 2, 3]))
        self.wait(5, 20)
        if self.kind == "pitch":
            for phone in keepers:
                phone.tap(deal, whole=False)
            if luck.random() < 0.15 and self.played.pending and not any(each.outbox for each in self.phones):
                self.take_over()
        self.wait(*((60, 200) if self.kind == "pitch" else (20, 120)))
        for phone in keepers:
            self.wait(0, 4)
            phone.tap(deal)

    def put_right(self, *page, **fields):
        self.wait(2, 10)
        put_right(self.site, self.slug, *page, phone=self.fixer, **fields)

    def take_over(self):
        chair, name = self.luck.randrange(4), f"Sub{self.happened['takeover']}"
        self.put_right("takeover", seat=str(self.seats[chair]), player=name)
        self.people[chair] = name
        self.happened["takeover"] += 1

    def between_deals(self):
        # Nobody gives a seat away while the sheet shows a hand in play that is really over.
        if not self.played.pending:
            self.take_over()

    def reseat(self):
        """Moves everyone round, or swaps two partners."""
        state, moves = self.played.opening, self.luck.choice([(1, 2, 3, 0), (0, 3, 2, 1), (2, 1, 0, 3)])
        self.put_right("seats", **{f"seat-{moves[seat]}": state.name(seat) for seat in state.seats})
        self.seats = tuple(moves[seat] for seat in self.seats)
        self.happened["reseat"] += 1

    def adjust(self):
        self.put_right("adjust", **{"side-0": "1", "reason": "pie"})

    def on_the_sheet(self):
        finished = {line.entry.id for line in self.played.finished}
        return [deal for deal in self.deals if deal.counts and deal.line in finished]

    def correct(self):
        for deal in self.luck.sample(sheet := self.on_the_sheet(), min(1, len(sheet))):
            deal.chair, deal.took = 1 - deal.chair, 5 - deal.took
            self.put_right(f"hands/{deal.line}", **self.fields(deal, self.seats))
            self.happened["correction"] += 1

    def strike(self):
        """Deletes a deal, and may think better of it."""
        for deal in self.luck.sample(sheet := self.on_the_sheet(), min(1, len(sheet))):
            self.put_right("sheet", f"Delete {self.played.line(deal.line).name}")
            if self.luck.random() < 0.5:
                self.put_right("sheet", "Undo")
            else:
                deal.counts = False
            self.happened["deletion"] += 1

    def undo(self):
        """Takes back the deal that a phone has just sent, which then taps it again."""
        phone, deal = self.luck.choice(self.phones), self.deals[-1] if self.deals else None
        phone.catch_up()
        if deal and phone.sent is deal and deal.counts and not any(each.outbox for each in self.phones):
            before = self.played.last_deal
            if f"{self.played.finished[-1].why} Undo" in phone.phone.read(phone.url) and before == deal.line:
                assert phone.send(to="undo").status_code == 200
                deal.line = None
                phone.look()
                phone.tap(deal)
                self.happened["undo"] += 1

    def weather(self):
        phone = self.luck.choice(self.phones)
        phone.online = not phone.online
        if phone.online:
            phone.catch_up(may_lose_replies=True)


class Phone(Scorekeeper):
    """Taps into an outbox, and answers the server's questions truthfully."""

    def __init__(self, table):
        self.table, self.outbox, self.online, self.sent = table, [], True, None
        super().__init__(table.site, table.slug)

    def look(self):
        super().look()
        self.seats, state = self.table.seats, self.table.played.now
        self.shown = sorted(state.name(seat) for seat in state.seats)

    def tap(self, deal, whole=True):
        if self.online and not self.outbox and self.table.luck.random() < 0.8:
            self.look()
        fields = self.table.fields(deal, self.seats, whole)
        fields |= {"key": secrets.token_hex(12), "saw": self.saw, "follows": self.follows}
        if self.outbox and not self.outbox[-1][1] and (len(self.outbox) > 1 or not self.online):
            # As the outbox does, a hand takes the place of its unsent bid.
            _, _, bid_at, bid, _ = self.outbox.pop()
            since_bid = int((self.table.clock - bid_at).total_seconds())
            fields |= {"saw": bid["saw"], "follows": bid["follows"], "since_bid": since_bid}
        self.outbox.append((deal, whole, self.table.clock, fields, self.shown))
        self.follows = fields["key"]
        if self.online:
            self.catch_up(may_lose_replies=True)

    def catch_up(self, may_lose_replies=False):
        while self.outbox:
            self.send_first()
            if may_lose_replies and self.table.luck.random() < 0.2:
                self.table.happened["resend"] += 1
                return
            self.sent = self.outbox.pop(0)[0]
        self.look()

    def send_first(self):
        table, (deal, whole, tapped, fields, shown) = self.table, self.outbox[0]
        before = {line.entry.id for line in table.played.finished}
        waited = {"waited": int((table.clock - tapped).total_seconds())}
        reply = self.phone.post(f"{self.url}/save", fields | waited, headers=self.headers)
        if reply.status_code != 200:
            assert reply.status_code == 409, text_of(reply)
            table.happened["question"] += 1
            assert press(self.phone, reply, self.answer(deal, whole, shown, reply)).status_code == 303
        added = {line.entry.id for line in table.played.finished} - before
        assert len(added) == (whole and deal.line is None), "lost or doubled"
        deal.line = added.pop() if added else deal.line

    def answer(self, deal, whole, shown, question):
        offered = [button.text for button in soup_of(question).select("#question button")]
        if deal.line is not None or not whole:
            wanted = ["Keep the sheet's", "Leave it out"]
        elif "Put it before that change" in offered and sorted(deal.people) == shown:
            wanted = ["Put it before"]
        else:
            wanted = ["Both", "Add it"]
        return next(label for label in wanted if any(text.startswith(label) for text in offered))


def owed(kind, deals):
    money = Counter()
    for deal in deals:
        for chair, name in enumerate(deal.people):
            if kind == "pitty-pat":
                money[name] += 3 if chair == deal.chair else -1
            elif deal.took < deal.bid:
                money[name] += -1 if chair % 2 == deal.chair % 2 else 1
    return {name: Decimal(amount) for name, amount in money.items() if amount}


@pytest.mark.parametrize("kind", RULES)
@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_sheet_ends_as_what_really_happened(site, monkeypatch, kind, seed):
    table = Table(site, kind, random.Random(seed))
    monkeypatch.setattr("referee.web.forms.now", lambda: table.clock)
    table.start()
    steps = [table.play] * 8 + [table.weather] * 5
    steps += [table.between_deals, table.reseat, table.correct, table.strike, table.undo, table.adjust]
    for step in table.luck.choices(steps, k=STEPS):
        step()
    for phone in table.luck.sample(table.phones, 3):
        phone.catch_up()

    played, real = table.played, [deal for deal in table.deals if deal.counts]
    sheet = [line for line in played.outcomes if line.scored]
    assert real and [line.entry.id for line in sheet] == [deal.line for deal in real]
    for line, deal in zip(sheet, real, strict=True):
        assert [line.before.name(table.seats[chair]) for chair in range(4)] == deal.people
        assert line.title.split()[0] == deal.people[deal.chair]
    money = {played.state.names[player]: amount for player, amount in balances(played).items() if amount}
    assert money == owed(kind, real) and sum(money.values()) == 0
