"""A season and a tournament, from the paste to the standings."""

from collections import Counter

from playwright.sync_api import expect

from referee.store.models import Role
from tests.support.browser import axe_violations, overflow
from tests.support.leagues import TEAMS, League, people
from tests.support.table_in_browser import Table

PHONE = (390, 664)
PASTE = "Ada Ben Cleo Dot Eli Flo Gil Hal Ida Jo Kit Lou Mel Ned Ola Peg Quin Ray Sal Tom Una Vic Walt"
NAMES = PASTE.split()


class Room(Table):
    def tap(self, *names):
        """Waits out the shield against double taps, as a person would."""
        for name in names:
            self.page.wait_for_load_state()
            expect(self.page.locator(".shield")).to_have_count(0)
            self.control(name).first.tap()
            self.taps += 1

    def write(self, label, text):
        field = self.page.get_by_label(label)
        field.tap()
        self.page.keyboard.insert_text(text)
        self.taps += 1

    def fill_in(self, name, lines, hands):
        self.tap("Leagues")
        self.write("Name", name)
        self.write("Players or teams", "\n".join(lines))
        self.write("Hands a game", str(hands))

    def seating(self):
        """Each table's sides, as the round's page names them."""
        expect(self.page.locator(".match").first).to_be_visible()
        tables = self.page.locator(".match").all()
        return [
            [text.strip() for text in each.locator("> span:not(.totals)").all_text_contents()]
            for each in tables
        ]

    def type_cards(self, *totals):
        """By keyboard alone."""
        self.control("Enter the paper cards").press("Enter")
        expect(self.page.locator("#cards input:focus")).to_be_visible()
        self.page.keyboard.type("".join(f"{total}\n" for total in totals) + "\n")
        self.says("Saved")


def test_a_seven_team_league_over_three_weeks_agrees_with_a_count_on_paper(site, open_phone):
    secretary = Room(page := open_phone("/games", Role.MANAGE, size=PHONE))
    secretary.fill_in("Tuesday League", TEAMS, hands=1)
    page.get_by_text("The draw, byes and forfeits").tap()
    secretary.write("A bye is worth", "12")
    secretary.write("Opponents who forfeit", "15")
    secretary.tap("Draw the tables")
    page.wait_for_url("**/rounds/1")
    url, players = page.url.removesuffix("/rounds/1"), dict(team.split(": ") for team in TEAMS)
    total, won, week = Counter(), Counter(), {}

    def count(tables, *results):
        week.update(dict.fromkeys(players, 12))  # whoever is at no table has the bye
        won.update(players.keys() - {team for table in tables for team in table})
        for (one, other), (ours, theirs) in zip(tables, results, strict=True):
            week.update({one: ours, other: theirs})
            won.update({one: int(ours > theirs), other: int(theirs > ours)})
        total.update(week)

    # Week 1: a table puts in a substitute and keeps score on a phone. The others hand in cards, one level.
    tables = secretary.seating()
    missing, partner = players[tables[0][0]].split(" & ")
    player = Room(open_phone("/games", size=PHONE))
    player.tap("Tuesday League", "Week 1", partner, "Week 1, table 1", "Put in a substitute", missing)
    player.write("Who sits in?", "Lil")
    player.tap("Put them in", "Keep score for table 1", "Lil bids 3", "Save")
    player.settled(4, 0)
    player.tap("Back to Tuesday League")
    player.says(f"Lil (sub) & {partner}")
    secretary.says("Waiting for tables 2 and 3")
    secretary.type_cards(18, 18, 21, -3)
    count(tables, (4, 0), (18, 18), (21, -3))

    # Week 2: a forfeit, and a card typed wrongly.
    secretary.tap("Week 2")
    page.wait_for_url("**/rounds/2")
    tables = secretary.seating()
    secretary.tap("Table 1", "Forfeit or postpone")
    page.get_by_label(tables[0][1]).check()
    secretary.tap("Record the forfeit")
    secretary.type_cards(12, 19, 20, 7)
    count(tables, (15, 0), (21, 19), (20, 7))

    # Week 3, and then the correction to week 2, which an open page follows.
    secretary.tap("Week 3")
    page.wait_for_url("**/rounds/3")
    tables = secretary.seating()
    secretary.type_cards(5, 16, 11, 10, 2, 23)
    count(tables, (5, 16), (11, 10), (2, 23))
    page.goto(f"{url}/rounds/2/tables/2")
    secretary.tap("The sheet", "Correct the result")
    page.locator("[name=side-0]").fill("21")
    secretary.tap("Save")
    page.get_by_role("button", name="won").first.click()

    ranked, rows = total.most_common(), player.page.locator(".standings tbody tr")
    assert len(set(total.values())) == 7
    for rank, (team, points) in enumerate(ranked, 1):
        shown = [rank, f"{week[team]} bye" if week[team] == 12 else week[team], won[team], points]
        expect(rows.nth(rank - 1).locator("th")).to_contain_text(team)
        expect(rows.nth(rank - 1).locator("td")).to_have_text(
            [*map(str, shown), str(ranked[0][1] - points or "–")]
        )
    expect(rows).to_have_count(7)
    player.says("After week 3 of 7")
    assert overflow(player.page)[0] == 0 and axe_violations(player.page) == []


def test_a_tournament_of_23_is_set_up_in_ten_taps_and_takes_a_latecomer(site, open_phone):
    secretary = Room(page := open_phone("/games", Role.MANAGE, size=PHONE))
    secretary.fill_in("Charity Night", NAMES, hands=8)
    secretary.tap("Draw the tables")
    first = secretary.seating()
    assert secretary.taps <= 10 and len(first) == 5
    secretary.says("Round 1 of 6")
    secretary.type_cards(*range(10, 20))

    secretary.tap("Manage", "Latecomers")
    secretary.write("Add latecomers", "Zed")
    secretary.tap("Add to the draw")
    secretary.says("drawn afresh from round 2")
    url, rounds = page.url.removesuffix("/entrants"), []
    for number in range(1, 7):
        page.goto(f"{url}/rounds/{number}")
        rounds.append([[side.split(" & ") for side in table] for table in secretary.seating()])
    assert [[" & ".join(side) for side in table] for table in rounds[0]] == first
    for tables in rounds[1:]:
        assert sorted(name for table in tables for side in table for name in side) == [*NAMES, "Zed"]
    assert max(Counter(frozenset(side) for each in rounds for table in each for side in table).values()) == 1

    number, sides = next((n, table) for n, table in enumerate(rounds[1], 1) if "Zed" in table[0] + table[1])
    ours, theirs = sorted(sides, key=lambda side: "Zed" not in side)
    zed = Room(open_phone("/games", size=PHONE))
    zed.tap("Charity Night", "Zed")
    expect(zed.page.locator(".seat")).to_have_text(
        f"Zed, you are at Table {number} with {ours[ours[0] == 'Zed']}, against {' and '.join(theirs)}",
        use_inner_text=True,
    )
    assert overflow(zed.page) == (0, 0) and axe_violations(zed.page) == []
    zed.tap(f"Keep score for table {number}", "Zed bids 3", "Save")
    zed.sent()
    secretary.tap("Tables")
    secretary.says("Playing hand 2")
    page.get_by_text("Call time on every table").tap()
    secretary.tap("Stop now")
    zed.tap("Back to Charity Night")
    zed.says("4 points")


def test_a_refused_card_opens_on_its_cause_wherever_it_lies(site, open_phone):
    room = Room(page := open_phone("/games", Role.MANAGE))
    room.tap("Large print")
    cards = f"{League(site, people(12)).url}/rounds/1/cards"
    for box in range(6):
        page.goto(cards)
        page.locator(".paper input").nth(box).fill("x")
        page.locator(".paper input").nth(box ^ 1).fill("3")
        room.tap("Save the totals")
        expect(page.locator(".error")).to_be_in_viewport()
        cause, tabs = (page.locator(part).bounding_box() for part in (".error", ".tabs"))
        assert 0 <= cause["y"] <= tabs["y"] - cause["height"], box


def test_the_scoreboard_fits_a_tv_for_any_size_of_room(site, open_phone):
    for count in (27, 51, 83, 120):
        league = League(site, people(count), length=2)
        league.play(1)
        page = open_phone(f"{league.url}/board", Role.WATCH, size=(1280, 720))
        assert overflow(page) == (0, 0), count
    assert axe_violations(page) == []
