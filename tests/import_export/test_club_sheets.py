"""The shapes that clubs keep, by the command and by the preview. Right values are model-labelled."""

import pytest

from tests.support.importers import SKIP_DOUBTS, ByCommand, column, option, same

ONE_GAME = ["Ida & Lou beat Gus & Meg, 14–9"]


@pytest.mark.parametrize(
    ("name", "results", "said"),
    [
        ("row-per-player.csv", ONE_GAME, "4 rows make 1 game"),
        ("own-total-only.csv", ONE_GAME, "4 rows make 1 game"),
        ("bye.csv", ["Jacks beat Deuces, 21–9"], "row 2: passed over, since it is a bye"),
        (
            "losers-score-only.csv",
            ["Ida & Lou beat Gus & Meg", "Gus & Lou beat Ida & Meg"],
            "only the winner is kept",
        ),
        (
            "points-won.csv",
            ["Ida & Lou beat Gus & Meg, 8–5", "Lou & Meg beat Ida & Gus, 9–4"],
            "nobody reached 21",
        ),
        ("named-scores.csv", ["Ida beat Gus"], "left out the column “Scores”"),
        ("bg-stats.json", ["Ida beat Gus, 7–4"], "Gus and Ida"),
    ],
)
def test_what_can_be_read_is_stored_once(bring, name, results, said):
    assert said in bring.club(name)
    assert bring.results() == results
    assert "already here" in bring.club(name).lower()
    assert bring.results() == results


@pytest.mark.parametrize(
    ("name", "cause", "answer", "results"),
    [
        ("row-per-hand.csv", "look like the hands of a game", SKIP_DOUBTS, []),
        ("partner-on-next-line.csv", "Rows 2 and 3 may be one game", SKIP_DOUBTS, []),
        (
            "figure-column.csv",
            "The column “Kitty” may be a player",
            column("Kitty", "ignore"),
            [
                "Ida (7) beat Gus (3) and Lou (2)",
                "Gus (7) beat Ida (4) and Lou (0)",
                "Lou (7) beat Ida (5) and Gus (1)",
            ],
        ),
        (
            "scores-as-dates.csv",
            "Excel, or another spreadsheet, made a date of it",
            SKIP_DOUBTS,
            ["Bob & Dee beat Ann & Cal, 21–17", "Bob & Dee beat Ann & Cal, 21–15"],
        ),
        (
            "singles-to-ten.csv",
            "played to",
            option("target", 10),
            ["Ida beat Gus, 10–8", "Gus beat Ida, 10–7", "Ida beat Gus, 10–3"],
        ),
    ],
)
def test_the_rest_is_a_doubt_that_names_its_cause(bring, name, cause, answer, results):
    assert cause in bring.club(name)
    assert bring.results() == []
    bring.club(name, answer)
    assert bring.results() == results


def test_a_doubt_about_the_target_offers_the_option(site, tmp_path):
    assert "--target" in ByCommand(site, tmp_path).club("singles-to-ten.csv")


def test_kitty_may_be_a_player_and_is_asked_about_only_once(bring):
    bring.club("figure-column.csv", column("Kitty", "named"))
    bring("Date,Ida,Kitty\n2026-03-03,2,7")
    assert bring.results()[3:] == ["Kitty beat Ida, 7–2"]


def test_a_season_runs_on_into_the_next_year(bring):
    said = bring("Date,Winner,Loser\nOct 2,Ann,Bob\nDec 18,Bob,Ann\nJan 1,Ann,Bob", option("year", 2026))
    assert bring.dates() == ["2026-10-02", "2026-12-18", "2027-01-01"]
    assert "“Jan 1” is taken to be in 2027" in said


def test_a_year_of_two_digits_is_past(bring):
    bring("Date,Winner,Loser\n4-Mar-70,Ann,Bob")
    assert bring.dates() == ["1970-03-04"]


@pytest.mark.parametrize("ring", [[], [same("Pat", "Patricia")]], ids=["chain", "ring"])
def test_names_matched_one_to_the_next_are_one_player(bring, ring):
    rows = "Winner,Loser\nPatricia,Bob\nPatty,Cal\nPat,Dee"
    bring(rows, same("Patty", "Pat"), same("Patricia", "Patty"), *ring)
    assert bring.results() == ["Pat beat Bob", "Pat beat Cal", "Pat beat Dee"]


@pytest.mark.parametrize(
    "rows",
    [
        'Winners,Losers\n"Smith, Ann & Jones, Cal","Brown, Bob and Day, Dee"',
        'Winner 1,Winner 2,Loser 1,Loser 2\n"Smith, Ann","Jones, Cal","Brown, Bob","Day, Dee"',
        'Team 1,Team 2,Winner\n"Smith, Ann/Jones, Cal","Brown, Bob/Day, Dee","Jones, Cal"',
    ],
)
def test_a_name_with_its_surname_first_is_one_player(bring, rows):
    bring(rows)
    assert bring.results() == ["Smith, Ann & Jones, Cal beat Brown, Bob & Day, Dee"]


def test_new_names_are_listed_and_the_encoding_can_be_chosen(bring):
    data = "Winner,Loser\rJosé,Bob".encode("macintosh")
    said = bring(data, name="misread.csv")
    assert "JosŽ" in said and "If a name looks wrong" in said
    bring(data.replace(b"Bob", b"Cal"), option("encoding", "macintosh"))
    assert bring.results()[1] == "José beat Cal"


def test_text_that_is_in_no_usual_encoding_asks_for_one(bring):
    data = "Winner,Loser\rHélène,François".encode("macintosh")
    assert "is not in UTF-8" in bring(data)
    assert "not in the encoding utf-8" in bring(data, option("encoding", "utf-8"))
    bring(data, option("encoding", "macintosh"))
    assert bring.results() == ["Hélène beat François"]
