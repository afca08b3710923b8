"""Spreadsheets read as games, before anything is stored."""

import datetime
from collections import Counter

import pytest

from referee.import_export.spreadsheets.choices import Choices
from referee.rules.presets import make_rules
from tests.support.spreadsheets import SAMPLES, STANDINGS, read, told, workbook


@pytest.mark.parametrize("name", STANDINGS)
def test_samples(name):
    won, played = Counter(), Counter()
    for found in read((SAMPLES / name).read_bytes()).found:
        state = found.file.replay.state
        won.update(state.names_of(state.winners))
        played.update(state.names_of(state.sides))
    assert {player: (won[player], played[player]) for player in played} == STANDINGS[name]


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("Team A,Team B,Score A,Score B", "Bob & Dee,Ann & Cal,-3,21"),
        ("team_1,team_2,team_1_score,team_2_score", "Ann/Cal,Bob/Dee,21,−3"),
        (
            "Team1Player1,Team1Player2,Team2Player1,Team2Player2,Team1Score,Team2Score",
            "Ann,Cal,Bob,Dee,21,(3)",
        ),
        (
            "Player 1 (Team A),Player 2 (Team A),Player 1 (Team B),Player 2 (Team B),A,B",
            "Ann,Cal,Bob,Dee,21,-3",
        ),
        ("Home,Away,Home Pts,Away Pts", "Ann and Cal,Bob and Dee,21.0,3-"),
        ("Us,Them,Our score,Their score,Who won?", "Bob+Dee,Ann+Cal,-3,21,them"),
        ("We,Score,They,Score", "Ann & Cal,21,Bob & Dee,-3"),
        ("Team,Score,Score,Opponent", "Ann & Cal,21,-3,Bob & Dee"),
        ("Team 1,Team 2,Score", "Bob & Dee,Ann & Cal,-3-21"),
        ("Team 1,Team 2,Final Score,Winner", "Bob & Dee,Ann & Cal,21 to -3,Team 2"),
        ("Side 1,Side 2,Points 1,Points 2,Winning side", "Bob & Dee,Ann & Cal,-3,21,2"),
        ("Team 1,Team 2,Winner,Winning score,Losing score", "Bob & Dee,Ann & Cal,cal,21,-3"),
        ("Team 1,,Team 2,,Score,", "Ann,Cal,Bob,Dee,21,-3"),
        ("Red,Blue,Red points,Blue points", "Ann & Cal,Bob & Dee,21,-3"),
        ("North,South,East,West,N/S,E/W", "Ann,Cal,Bob,Dee,21,-3"),
        ("A1,A2,B1,B2,Score A,Score B", "Ann,Cal,Bob,Dee,21,-3"),
        ("Player 1A,Player 1B,Player 2A,Player 2B,Score 1,Score 2", "Ann,Cal,Bob,Dee,21,-3"),
        ("Player,Partner,Opponent 1,Opponent 2,For,Against,W/L", "Bob,Dee,Ann,Cal,-3,21,L"),
        ("Player 1,Player 2,Opponent 1,Opponent 2,Score,Opponent score", "Ann,Cal,Bob,Dee,21,-3"),
        ("Player 1,Player 2,Score,Player 3,Player 4,Score", "Ann,Cal,21,Bob,Dee,-3"),
        ("Player 1,Player 2,Player 3,Player 4,Score 1,Score 2,Winners", "Ann,Bob,Cal,Dee,21,-3,Ann & Cal"),
        ("Winner 1,Winner 2,Loser 1,Loser 2,Winner score,Loser score", "Ann,Cal,Bob,Dee,21,-3"),
        ("Winning Team,Score,Losing Team,Score", "Ann & Cal,21,Bob & Dee,-3"),
        ("Game #,Won,Lost,Result", "1,Ann & Cal,Bob & Dee,21--3"),
        ("Game,Match-up,Score", "Game 1,Ann & Cal vs. Bob & Dee,21:-3"),
        ("Ann & Cal,Bob & Dee,Hands", "21,-3,9"),
        ("Ann,Bob,Cal,Dee,Eve,Total", "21,-3,21,-3,,36"),
        ("Ann's score,Bob's score,Cal's score,Dee's score", "21,-3,21,-3"),
        ("Away,Home,Score", "Bob & Dee,Ann & Cal,-3 to 21"),
        ("Team,Opponent,Result", "Bob & Dee,Ann & Cal,L -3-21"),
        ("Team 1,Team 2,Score,Team 2 won?", "Bob & Dee,Ann & Cal,21 to -3,Y"),
        ("Winners,Opponents,Score", "Ann n Cal,Bob w/ Dee,21 to -3"),
        ("1st place,Runners-up", "Ann & Cal (21),Bob & Dee (-3)"),
        ("Team 1,Team 2,Score 1,Score 2,Went out", "Ann-Cal,Bob-Dee,21,-3,Ann-Cal"),
        ("Team 1,Team 2,Score 1,Score 2,Won by", "Ann & Cal,Bob & Dee,21,-3,2"),
        ("Home team,Home players,Away team,Away players,Score", "Aces,Ann & Cal,Kings,Bob & Dee,21 to -3"),
        ("Ann,Bob,Cal,Dee,Hands played,High score,Buy-in,Players", "21,-3,21,-3,9,21,2,4"),
        ("Ann,Bob,Cal,Dee,Ann total,Bob total,Cal total,Dee total", "21,-3,21,-3,40,8,33,15"),
        ("Winners,Losers,Score,,Player,Wins", "Ann & Cal,Bob & Dee,21 to -3,,Eve,4"),
    ],
)
def test_layouts(headings, row):
    reading = read(f"Date played,{headings}\n2026-01-17,{row}\n")
    assert told(reading) == ["Ann & Cal* 21, Bob & Dee -3"]
    assert reading.found[0].file.date == datetime.date(2026, 1, 17)
    assert reading.found[0].file.replay.game.rules == make_rules("partnership")


@pytest.mark.parametrize(
    ("text", "game", "rules"),
    [
        (
            "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\nAnn,7,Bob,2,Cal,1",
            "Ann* 7, Bob 2, Cal 1",
            "cutthroat",
        ),
        ('Winner,Losers\nAnn,"Bob, Cal, and Dee"', "Ann*, Bob, Cal, Dee", "cutthroat"),
        ('Players,Winner,Game\n"Ann, Bob",Bob,pity pat', "Bob*, Ann", "pitty-pat"),
        ("Victor,Bob Best,Cal\n7,2,3", "Victor* 7, Bob Best 2, Cal 3", "cutthroat"),
        ("Winner,Loser\nTeam 3,Team 5", "Team 3*, Team 5", "cutthroat"),
        ("Home,Away,Score\nAces,Kings,14-21", "Kings* 21, Aces 14", {"sides": "solo"}),
        ("Losers,Winners,Score\nB&D,A&C,25-21", "A & C* 21, B & D 25", "partnership"),
        ("Team 1,Team 2,Score 1,Score 2\nB&D,A&C,L,W", "A & C*, B & D", "partnership"),
        (
            ",Winners,,Losers\nGame,Names,Score,Names,Score\n1,A&C,21,B&D,25",
            "A & C* 21, B & D 25",
            "partnership",
        ),
        ("J,T,S,Total\n7,2,3,12", "J* 7, S 3, T 2", "cutthroat"),
        ("Ann,Bob,Cal,Dee\nW,L,W,L", "Ann & Cal*, Bob & Dee", "partnership"),
        ("Game,Ann,Bob,Cal,Dee\nPitty Pat,3,1,0,1", "Ann* 3, Bob 1, Cal 0, Dee 1", "pitty-pat"),
        (
            "Game,Winners,Losers,Score\n10 pt,Ann/Cal,Bob/Dee,52-40",
            "Ann & Cal* 52, Bob & Dee 40",
            "ten-point",
        ),
        ("Game,Ann,Bob,Cal\nSmear,11,3,4", "Ann* 11, Bob 3, Cal 4", {"preset": "smear", "sides": "solo"}),
        ("Team 1,Team 2,Team 3,Winner\nA&D,B&E,C&F,B&E", "B & E*, A & D, C & F", {"sides": 3}),
    ],
)
def test_the_game_fits_the_table(text, game, rules):
    reading = read(text)
    assert told(reading) == [game]
    assert reading.found[0].file.replay.game.rules == make_rules(rules)


TEAMS = (SAMPLES / "teams.csv").read_text().replace("Dee", "Peña")
HEADINGS, *ROWS = TEAMS.splitlines()


@pytest.mark.parametrize(
    "data",
    [
        TEAMS.replace(",", ";").encode("cp1252"),
        TEAMS.replace(",", "\t").encode("utf-16"),
        TEAMS.replace("\n", "\r").encode("utf-8-sig"),
        "sep=|\n" + TEAMS.replace(",", " | "),
        TEAMS.upper(),
        f"Friday cards, the winter\nExported,2026-03-01\n\n{TEAMS},,,,,\nTotal,,,60,75,\nKept by Ann",
        f"{TEAMS},,,60,75,",
        "\n".join([HEADINGS, *ROWS[:2], "", "February", HEADINGS, *ROWS[2:]]),
        "\n".join([HEADINGS, ROWS[0], ROWS[1].removeprefix("2026-01-17"), *ROWS[2:]]),
        TEAMS.replace("2026-01-17", "17/1/26")
        .replace("2026-01-24", "46046")
        .replace("2026-02-14", "Feb 14 2026"),
        workbook(
            Notes=[["Bring pie"]],
            January=[HEADINGS.split(","), *(row.split(",") for row in ROWS[:3])],
            February=[
                [],
                [None, *HEADINGS.split(",")],
                [None, datetime.datetime(2026, 2, 14, 20), "Ann & Peña", "Bob & Cal", 21.0, 25, "Ann"],
            ],
            Standings=[["Player", "Won", "Lost"], ["Ann", 3, 1], ["Bob", 0, 4]],
        ),
    ],
    ids=range(11),
)
def test_ways_of_saving_give_the_same_games(data):
    reading, plain = read(data), read(TEAMS)
    assert told(reading) == told(plain)
    assert [found.file.id for found in reading.found] == [found.file.id for found in plain.found]


@pytest.mark.parametrize(
    ("row", "cause", "settled", "game"),
    [
        ("3/4/2026,Ann,Bob,7,2,", "day or the month", Choices(day_first=True), "Ann* 7, Bob 2"),
        ("4 March,Ann,Bob,7,2,", "no year", Choices(year=2026), "Ann* 7, Bob 2"),
        ("2026-03-04,A&C,B&D,21,25,", "21-25", Choices(higher_wins=True), "B & D* 25, A & C 21"),
        ("2026-03-04,A&C,B&D,21,25,", "lower score", Choices(winners={"0.0.2": 0}), "A & C* 21, B & D 25"),
        ("2026-03-04,Ann,Bob,5,5,", "level", Choices(winners={"0.0.2": 1}), "Bob* 5, Ann 5"),
        (
            "2026-03-04,Ann,Bob,7,2,Eve",
            "“Eve” is not Ann or Bob",
            Choices(winners={"0.0.2": 0}),
            "Ann* 7, Bob 2",
        ),
        ("2026-03-04,A&C,B&D,21,2,A&B", "not on one side", Choices(skip_doubts=True), None),
        ("2026-03-04,Ann,Bob,7,,", "no winner", Choices(skipped=frozenset({"0.0.2"})), None),
        ("2026-03-04,Ann,Bob,7.5,2,", "whole number", Choices(skip_doubts=True), None),
        ("2026-03-04,Ann,ann,7,2,", "two seats", Choices(skip_doubts=True), None),
        ("2026-03-04,Ann & Cal,Bob,7,2,", "uneven", Choices(skip_doubts=True), None),
        ("soon,Ann,Bob,7,2,", "not a date", Choices(skip_doubts=True), None),
    ],
)
def test_doubts_name_the_row_and_the_cause(row, cause, settled, game):
    (doubt,) = read(f"{HEADINGS}\n{row}").doubts
    assert "row 2" in str(doubt) and cause in str(doubt)
    assert told(read(f"{HEADINGS}\n{row}", settled)) == ([game] if game else [])


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (
            "Fecha,Equipo 1,Equipo 2,Puntos 1,Puntos 2\n2026-03-04,Ann & Cal,Bob & Dee,21,9",
            {"equipo 1": "side1", "Equipo 2": "side2", "Puntos 1": "score1", "Puntos 2": "score2"},
        ),
        (
            "2026-03-04,Ann & Cal,Bob & Dee,21,9",
            {"Column B": "side1", "Column C": "side2", "Column D": "score1", "Column E": "score2"},
        ),
        (
            "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2\nAnn,Cal,Bob,Dee,21,9",
            {"Player 2": "side1", "Player 3": "side2", "Player 4": "side2"},
        ),
    ],
)
def test_columns_are_matched_by_hand_rather_than_guessed(text, columns):
    assert [doubt.field for doubt in read(text).doubts] == ["columns"]
    assert told(read(text, Choices(columns=columns))) == ["Ann & Cal* 21, Bob & Dee 9"]


def test_sides_without_names_are_not_players():
    assert [doubt.field for doubt in read("Date,Us,Them\n2026-03-04,21,9").doubts] == ["columns"]


def test_a_score_that_became_a_date_is_a_doubt():
    rows = [["Winners", "Losers", "Score"], ["Ann", "Bob", datetime.datetime(2026, 12, 21)]]
    assert "made a date of it" in str(read(workbook(Games=rows)).doubts[0])


def test_a_name_the_group_knows_is_not_split():
    assert told(read('Winner,Loser\n"Smith, J.",Bob', names={"smith, j.": "Smith, J."})) == [
        "Smith, J.*, Bob"
    ]


def test_the_groups_house_rules_apply():
    usual = make_rules({"target": 11})
    assert "11-13" in str(read(f"{HEADINGS}\n2026-03-04,A&C,B&D,11,13,", usual=usual).doubts[0])
    assert read(TEAMS, usual=usual).found[0].file.replay.game.rules == usual


@pytest.mark.parametrize(
    "data",
    [
        "Timestamp,Date of game,Winner,Loser\n1/19/2026 8:01,1/17/2026,Ann,Bob",
        "Year,Month,Day,Winner,Loser\n2026,1,17,Ann,Bob",
        "Year,Month,Day,Winner,Loser\n2026,January,17,Ann,Bob",
        "Year,Date,Winner,Loser\n2026,Jan 17,Ann,Bob",
        "Winner,Loser\n10 January 2026\nBob,Ann\n17 January 2026\nAnn,Bob",
        "Date,Winner,Loser\n2026-01-17,Bob,Ann\nPie\nditto,Ann,Bob",
        workbook(**{"2026": [["Date", "Winner", "Loser"], ["Jan 17", "Ann", "Bob"]]}),
        workbook(**{"17 Jan 2026": [["Winner", "Loser"], ["Ann", "Bob"]]}),
    ],
    ids=range(8),
)
def test_where_the_date_is_written(data):
    reading = read(data)
    assert told(reading)[-1] == "Ann*, Bob"
    assert reading.found[-1].file.date == datetime.date(2026, 1, 17)


def test_a_two_digit_year_is_past_and_a_date_to_come_is_remarked_on():
    reading = read("Date,Winner,Loser\n1/17/85,Ann,Bob\n1/17/2185,Ann,Bob")
    assert [found.file.date.year for found in reading.found] == [1985, 2185]
    [remark] = reading.remarks
    assert "row 3" in remark and "has not come yet" in remark


def test_a_game_is_named_by_its_sheet_or_once_a_night_and_totals_are_not_games():
    names, night = ["Ann", "Bob", "Cal"], "2026-01-17"
    sheets = {
        "Pitty Pat": [["Date", *names], [night, 3, 1, 0]],
        "Spring": [["Date", "Game", *names], [night, "Smear", 11, 1, 0], [None, None, 1, 11, 0]],
        "Euchre": [["Date", *names], [night, 10, 1, 0]],
        "Summary": [["Year", *names], [2026, 6, 2, 1]],
    }
    reading = read(workbook(**sheets))
    assert [found.file.replay.game.rules.preset for found in reading.found] == ["pitty-pat", "smear", "smear"]
    assert [doubt.about for doubt in reading.doubts] == ["Euchre"]
    assert "likely totals" in reading.remarks[-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann,Bob,Cal,Dee\n1,2,3,4", "places rather than scores"),
        ("Ann,Bob,Cal\n7*,3,1", "“7*” is not a whole number"),
        ("Hand,Ann,Bob\n1,2,1\n2,4,1", "look like the hands"),
        ("Winner,Loser,Score\nAnn,Bob,21 -4", "in the hole"),
        ("Team 1,Team 2,Team 1 won,Team 2 won\nAnn,Bob,yes,yes", "does not say which side won"),
    ],
)
def test_what_only_looks_like_results_is_a_doubt(text, cause):
    reading = read(text)
    assert not reading.found and cause in str(reading.doubts[0])


def test_a_game_listed_for_each_side_is_one_game():
    rows = "A&C,B&D,21,9\nB&D,A&C,9,21\n" * 2
    reading = read(f"Team,Opponent,For,Against\n{rows}")
    assert told(reading) == ["A & C* 21, B & D 9"] * 2
    assert "4 rows make 2 games" in reading.remarks[0]
    assert len(read(f"Team 1,Team 2,Score 1,Score 2\n{rows}").found) == 4


def test_a_row_has_the_id_that_earlier_releases_gave_it():
    assert read((SAMPLES / "teams.csv").read_bytes()).found[0].file.id == "357ee4749efd433ad2348304-1"
