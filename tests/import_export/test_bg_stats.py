"""Exports from BG Stats, with the fields that the app writes."""

import json

import pytest

from tests.support.importers import SAME_GAME, Answer, option

NAMES = ["Ida", "Gus", "Lou", "Meg", "Anonymous player"]
GAMES = ["Setback", "Azul", "Grandpa's Cards", "Pitty Pat"]


def play(*scores, game="Setback", uuid="A1", **more):
    """A score is (name, score, winner, team)."""
    return {
        "uuid": uuid,
        "playDate": "2026-02-03 19:00:00",
        "gameRefId": GAMES.index(game),
        "usesTeams": any(team for _, _, _, *team in scores),
        "ignored": False,
        "metaData": '{"playUsedGameCopy":0}',
        "playerScores": [
            {"playerRefId": NAMES.index(name), "score": score, "winner": won, "rank": 0, "seatOrder": 0}
            | ({"team": team[0]} if team else {})
            for name, score, won, *team in scores
        ],
        "expansionPlays": [],
    } | more


def export(*plays):
    players = [{"id": at, "name": name, "isAnonymous": at == 4} for at, name in enumerate(NAMES)]
    games = [{"id": at, "name": name, "isBaseGame": 1} for at, name in enumerate(GAMES)]
    whole = {"tags": [], "players": players, "games": games, "plays": plays, "userInfo": {"meRefId": 0}}
    return {"BGStatsExport.json": json.dumps(whole)}


IDA_WON = ("Ida", "7", True), ("Gus", "4", False)


@pytest.mark.parametrize(
    ("scores", "result"),
    [
        ([("Ida", "3+4", True), ("Gus", "2 - 4", False)], "Ida beat Gus, 7 to −2"),
        ([("Ida", None, False), ("Gus", "", True)], "Gus beat Ida"),
        ([("Ida", 7, False), ("Gus", 4.0, False)], "Ida beat Gus, 7–4"),
        (
            [
                ("Ida", "21", True, "0"),
                ("Lou", None, True, "0"),
                ("Gus", "9", False, "1"),
                ("Meg", "9", False, "1"),
            ],
            "Ida & Lou beat Gus & Meg, 21–9",
        ),
        (
            [("Ida", "21", True), ("Gus", "9", False), ("Lou", "21", True), ("Meg", "9", False)],
            "Ida & Lou beat Gus & Meg, 21–9",
        ),
    ],
    ids=["sums", "no scores", "no winner", "teams", "partners with no teams"],
)
def test_a_play_is_a_game(bring, scores, result):
    bring(export(play(*scores)))
    assert bring.results() == [result] and bring.dates() == ["2026-02-03"]


def test_other_games_and_ignored_plays_are_said_to_be_left_out(bring):
    others = [play(*IDA_WON, game=game, uuid=game) for game in GAMES[1:]]
    file = export(play(*IDA_WON, ignored=True), *others)
    said = bring(file)
    assert "left out 2 plays of “Azul” and “Grandpa's Cards”" in said and "play 1: passed over" in said
    assert len(bring.results()) == 1
    bring(file, Answer(("--game", "Grandpa's Cards=cutthroat"), {"game:Grandpa's Cards": "cutthroat"}))
    assert len(bring.results()) == 2


def test_the_target_can_be_given(bring):
    file = export(play(("Ida", "10", False), ("Gus", "8", False)))
    assert "played to" in bring(file)
    bring(file, option("target", 10))
    assert bring.results() == ["Ida beat Gus, 10–8"]


def test_a_play_that_was_edited_is_offered_as_a_correction(bring):
    bring(export(play(*IDA_WON)))
    edited = export(play(("Ida", "7", True), ("Gus", "5", False)), play(*IDA_WON, uuid="B2"))
    assert "may correct a game" in bring(edited)
    bring(edited, SAME_GAME)
    assert bring.results() == ["Ida beat Gus, 7–5", "Ida beat Gus, 7–4"]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (export(play(IDA_WON[0], ("Anonymous player", "4", False))), "anonymous"),
        (export(play(("Ida", "2*3", True), IDA_WON[1])), "not a whole number"),
        (export(play(("Ida", "9", True, "0"), ("Lou", "12", True, "0"))), "different scores"),
        (export(play()), "at least two sides"),
        (export(play(*IDA_WON, playDate=None)), "BG Stats export cannot be read"),
    ],
    ids=range(5),
)
def test_what_is_not_sure_is_a_doubt(bring, file, cause):
    assert cause in bring(file)
    assert bring.results() == []
