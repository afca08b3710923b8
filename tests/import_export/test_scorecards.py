"""Sheets with several rows to a game, and rows that are not games."""

import datetime

import pytest

from referee.import_export.spreadsheets.choices import Choices
from referee.rules.presets import make_rules
from tests.support.spreadsheets import read, told

OWN = "Player,Partner,Opponent 1,Opponent 2,Round,Total\n"
BOTH = "Round,Player,Partner,Opponent 1,Opponent 2,For,Against\n"
GAME = "Ida & Lou* 21, Gus & Meg 9"


@pytest.mark.parametrize(
    "text",
    [
        "Round,Player,Score\n1,Ida,21\n1,Gus,9\n1,Lou,21\n1,Meg,9",
        "Round,Player,Score\n1,Ida,21\n,Gus,9\n,Lou,21\n,Meg,9",
        "Date,Name,Team,Points\n2026-02-03,Ida,A,21\n,Lou,A,\n,Gus,B,9\n,Meg,B,9",
        "Game #,Player,Partner,Score\n1,Ida,Lou,21\n1,Lou,Ida,21\n1,Gus,Meg,9",
        "Game,Team,Score,Result\n1,Ida & Lou,21,W\n1,Gus & Meg,9,L",
        "Round,Player,Score,Won\n1,Ida,21,1\n1,Gus,9,0\n1,Lou,21,1\n1,Meg,9,0",
        "Round,Player,Score,Winner\n1,Ida,21,Ida & Lou\n1,Gus,9,Ida & Lou\n1,Lou,21,\n1,Meg,9,",
        "Total,Round,Opponent 2,Opponent 1,Partner,Player\n21,1,Gus,Meg,Ida,Lou\n9,1.0,Ida,Lou,Gus,Meg",
        OWN + "Ida,Lou,Gus,Meg,1,21\nMeg,Gus,Lou,Ida,1,9",
        "Team,Opponent,Score\nIda & Lou,Gus & Meg,21\nGus & Meg,Ida & Lou,9",
        BOTH + "1,Ida,Lou,Gus,Meg,21,9\n1,Lou,Ida,Gus,Meg,21,9",
    ],
)
def test_the_rows_of_one_game_are_joined(text):
    assert told(read(text)) == [GAME]


def test_rounds_and_tables_keep_games_apart():
    rows = [
        f"{r},{t},{name}{t},{score}" for name, score in (("A", 7), ("B", 2)) for r in (1, 2) for t in (1, 2)
    ]
    assert told(read("\n".join(["Round,Table,Player,Score", *rows]))) == ["A1* 7, B1 2", "A2* 7, B2 2"] * 2
    assert told(read(BOTH + "1,Ida,Lou,Gus,Meg,21,9\n2,Gus,Meg,Ida,Lou,9,21")) == [GAME] * 2


def test_whole_cards_may_stand_one_under_another():
    cards = "Ida,Lou,Gus,Meg,1,21\nIda,Lou,Gus,Meg,2,3\nGus,Meg,Ida,Lou,2,21\nGus,Meg,Ida,Lou,1,9"
    assert told(read(OWN + cards)) == [GAME, "Gus & Meg* 21, Ida & Lou 3"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (OWN + "Ida,Lou,Gus,Meg,1,21\nLou,Ida,Gus,Meg,1,21", "no row for the opponents, Gus & Meg"),
        (
            OWN + "Ida,Lou,Gus,Meg,1,21\nLou,Ida,Gus,Meg,1,20\nGus,Meg,Ida,Lou,1,9",
            "disagree about Ida and Lou",
        ),
        (OWN + "Ida,Lou,Gus,Meg,1,21\nIda,Lou,Gus,Meg,1,4\nGus,Meg,Ida,Lou,1,9", "same number of games"),
        (BOTH + "1,Ida,Lou,Gus,Meg,21,9\n1,Gus,Meg,Ida,Lou,10,21", "also in row 3, and they disagree"),
        ("Date,Player,Score\n2026-02-03,Ida,7\n,Gus,2\n,Ida,3\n,Gus,7", "Number the games"),
        ("Round,Player,Score\n1,Ida,7\n2,Gus,2", "no opponents"),
        ("Round,Player,Score\n1,Ida,7\n1,Gus,2\n1,Lou,two", "not a whole number"),
        ("Round,Player,Score\n1,Ida,7\n1,Gus,2\n11,Lou,3", "may lack the player in row 4"),
        ("Ida,Gus\n3,1\n,4\n0,4\n-21,2\n2,2", "look like the hands"),
        ("Player,Games,Points\nIda,9,7\nGus,9,2", "Cannot tell who played"),
        ("Player 1,Player 2,Player 3,Winner\nIda,Gus,Bye,Ida", "A bye is not a player"),
        ("Player,Points\nIda,70\nGus,20", "Cannot tell who played"),
        ("Team 1,Team 2,Score 1,Score 2\nIda,Gus,21,14\nLou,Meg,,", "Rows 2 and 3 may be one game"),
        ("Winners,Losers\nIda &,Gus &", "missing after “Ida &”"),
        ("Ida & Lou,Gus & Meg\n3,1\n7,1\n4,4\n8,4", "look like the hands"),
        ("Hand,Team 1,Team 2,Score 1,Score 2\n1,Ida,Gus,21,0", "look like the hands"),
    ],
)
def test_no_part_of_a_doubtful_game_is_stored(text, cause):
    assert cause in str(read(text).doubts[0])
    assert not read(text, Choices(skip_doubts=True)).found


def test_short_games_can_be_said_to_be_whole():
    assert len(read("Ida,Gus\n3,1\n0,3", usual=make_rules("pitty-pat")).found) == 2
    assert len(read("Ida,Gus\n3,1\n0,3", Choices(higher_wins=True)).found) == 2


def test_in_a_list_of_games_two_rows_that_mirror_each_other_are_a_doubt():
    text = "Team,Opponent,Result\nA,B,W\nC,D,W\nB,A,L\nA,C,L\nB,D,W"
    [doubt] = read(text).doubts
    assert "row 4" in doubt.place and "like games, row 2" in doubt.message
    assert [len(read(text, Choices(same_game=same)).found) for same in (True, False)] == [4, 5]


@pytest.mark.parametrize("slip", ["1,Idda,Lou", ",Ida,Lou"])
def test_a_slip_on_one_card_does_not_make_a_second_game(slip):
    text = f"{BOTH}{slip},Gus,Meg,21,9\n1,Lou,Ida,Gus,Meg,21,9\n1,Gus,Meg,Ida,Lou,9,21"
    assert "row 2: No other card has this game" in str(read(text).doubts[0])
    assert [len(read(text, Choices(same_game=same)).found) for same in (True, False)] == [1, 2]


def test_a_column_for_one_player_holds_one_name():
    assert told(read('Player 1,Player 2,Score\n"Smith, Ann","Jones, Cal",7-2')) == [
        "Smith, Ann* 7, Jones, Cal 2"
    ]


def test_a_year_may_be_written_with_a_point():
    assert read("Year,Winner,Loser\n2025.0,Ann,Bob").found[0].file.date == datetime.date(2025, 1, 1)


def test_it_says_what_it_left_out():
    text = "Date,Winner,Loser,Status,Venue\n2026-02-03,Ida,Gus,,Pub\n2026-02-03,Ida,Gus,Abandoned,Pub"
    assert sorted(read(text).remarks) == [
        "games, row 3: passed over, since it was not finished.",
        "games: left out the column “Venue”.",
    ]


@pytest.mark.parametrize(
    ("days", "years"),
    [
        (["Jan 8", "Dec 18", "Oct 2", "Sep 25"], [2027, 2026, 2026, 2026]),
        (["Dec 18", "Jan 8"], [2026, 2027]),
        (["Jan 8", "Feb 5", "Nov 6"], [2026] * 3),
        (["Nov 6", "Feb 5", "Jan 8", "Mar 5", "Dec 4", "Oct 2", "Nov 20"], [2026] * 7),
    ],
    ids=["newest first", "two nights", "a summer off", "in no order"],
)
def test_the_year_turns_only_in_a_list_that_is_in_order(days, years):
    reading = read("Date,Winner,Loser\n" + "".join(f"{day},Ann,Bob\n" for day in days), Choices(year=2026))
    assert [found.file.date.year for found in reading.found] == years


def test_each_card_goes_through_the_same_season():
    rows = "Dec 18,A,B,7\nJan 8,A,B,2\nDec 18,B,A,1\nJan 8,B,A,7"
    reading = read(f"Date,Player,Opponent,Score\n{rows}", Choices(year=2026))
    assert [found.file.date for found in reading.found] == [
        datetime.date(2026, 12, 18),
        datetime.date(2027, 1, 8),
    ]
