import re

import pytest

from referee.leagues.entry_list import Listed, read_list
from referee.refusal import Refusal


@pytest.mark.parametrize(
    "line",
    [
        "Aces High: Ed & Fran",
        "Aces High - Ed and Fran",
        "3. Aces High (Ed, Fran)",
        "Aces High\tEd\tFran\t",
        "3\tAces High\tEd / Fran",
        "• Aces High:Ed+Fran",
    ],
)
def test_a_named_team_is_read_however_it_was_written(line):
    assert read_list(line) == [Listed(("Ed", "Fran"), "Aces High")]


@pytest.mark.parametrize("line", ["Ed & Fran", "Ed\tFran", "Ed, Fran", "1) Ed AND Fran"])
def test_a_team_needs_no_name(line):
    assert read_list(line) == [Listed(("Ed", "Fran"))]


def test_a_players_name_is_left_whole():
    names = ["Mary-Jo", "Bob (Sr)", "Sandy Anderson", "J. R.", "Bob Smith, Jr."]
    assert read_list("\r\n\r\n".join(names)) == [Listed((name,)) for name in names]


def test_one_line_of_many_names_is_a_list():
    assert read_list("Al, Bo, Cy, Di,") == [Listed((name,)) for name in ("Al", "Bo", "Cy", "Di")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (" \n", "one to a line"),
        ("Al\nJokers:", "Line 2: A name cannot be blank"),
        ("Al\n" + "x" * 41, "Line 2: A name can be at most 40"),
        ("(" * 60_000, "too long"),
        ("Al\n" * 121, "at most 120"),
        ("Names:\n" + "Al\n" * 130, "at most 120"),
    ],
    ids=range(6),
)
def test_a_list_that_cannot_be_read_says_where(text, said):
    with pytest.raises(Refusal, match=said):
        read_list(text)


@pytest.mark.parametrize(
    "text",
    [
        "Al, Bo, Cy and Di",
        "Al; Bo; Cy; Di",
        "Al,\nBo,\nCy,\nDi",
        "Name\nAl\nBo\nCy\nDi",
        "Players:\n1 Al\n2 Bo\n3 Cy\n4 Di",
        "1. Al\n2 - Bo\n#3 Cy\n4: Di",
        "\ufeffAl\n-Bo\n(3) Cy\n☐ Di",
    ],
)
def test_players_are_read_as_people_paste_them(text):
    assert read_list(text) == [Listed((name,)) for name in ("Al", "Bo", "Cy", "Di")]


@pytest.mark.parametrize(
    "text",
    [
        "Team\tPlayer 1\tPlayer 2\n4 Aces\tAl\tBo\nJacks\tCy\tDi",
        "Team name,Player,Partner\n4 Aces,Al,Bo\nJacks,Cy,Di",
        '"Team";"Player";"Partner"\n"4 Aces";"Al";"Bo"\n"Jacks";"Cy";"Di"',
        "#\tPlayer 1\tPlayer 2\tTeam\n1\tAl\tBo\t4 Aces\n2\tCy\tDi\tJacks",
        "Al & Bo - 4 Aces\nCy & Di - Jacks",
        "4 Aces: Al & Bo, Jacks: Cy & Di",
    ],
)
def test_teams_are_read_as_people_paste_them(text):
    assert read_list(text) == [Listed(("Al", "Bo"), "4 Aces"), Listed(("Cy", "Di"), "Jacks")]


def test_brackets_after_each_players_name_are_not_a_teams():
    assert read_list("Bob (Sr) & Bob (Jr)\nAl & Bob (Sr)") == [
        Listed(("Bob (Sr)", "Bob (Jr)")),
        Listed(("Al", "Bob (Sr)")),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name\tPhone\nAl\t5551212\nBo\t\nCy\tnone\nDi\t555-0000",
        "Paid?,Player,E-mail\nyes,Al,al@example.com\n,Bo,\nno,Cy,\n,,\n,Di,",
        "Al\t555-1212\nBo (860) 555-3434\nCy - 860.555.9999\nDi, di@example.com",
        "Al <al@example.com>; Bo <bo@example.com>; Cy <c.y@example.com>; Di <di@example.com>",
        "Fire Hall Night 2027\n=====\nPlayers:\nAl ✅\nBo (paid)\n---\nCy - paid $5\nDi - bringing chips",
    ],
)
def test_what_a_sign_up_sheet_has_beside_the_names_is_left_out(text):
    assert read_list(text) == [Listed((name,)) for name in ("Al", "Bo", "Cy", "Di")]


def test_first_and_last_names_in_two_columns_are_one_player():
    assert read_list("First name\tLast name\nAl\tLee\nBo\t") == [Listed(("Al Lee",)), Listed(("Bo",))]


def test_a_team_is_not_named_after_a_note_and_may_be_called_anything():
    assert read_list("Al & Bo - paid\nPaid in Full: Cy & Di 555-1234\nEd & Flo - Well Paid") == [
        Listed(("Al", "Bo")),
        Listed(("Cy", "Di"), "Paid in Full"),
        Listed(("Ed", "Flo"), "Well Paid"),
    ]


def test_two_words_and_a_comma_are_a_player_or_a_team_as_the_heading_says():
    names = "Lee, Al\nRay, Bo"
    with pytest.raises(Refusal, match="“Lee, Al” could be one player or a team"):
        read_list(names)
    assert read_list(f"Last name, First name\n{names}") == [Listed(("Al Lee",)), Listed(("Bo Ray",))]
    assert read_list(f"```\nPlayer, Partner\n{names}\n```") == [Listed(("Lee", "Al")), Listed(("Ray", "Bo"))]


@pytest.mark.parametrize(
    "text",
    [
        "Rank\tName\tRating\tSigned up\n1st\tAl\t1500\t3/4/2026\n2nd\tBo\t1400\t\n3rd\tCy\t\t\n4th\tDi\t9\t",
        'Timestamp,Your name,Comments,Owes\n3/4/26 9:00,Al,"late, sorry",$5\n,Bo,,\n,Cy,,\n,Di,,',
        "Fall night\nSaturday\nSeed;Player name;In?\n1;Al;Y\n2;Bo;N\n3;Cy;Y\n4;Di;Y",
        "Al\t8605551212\tyes\t4\nBo\t860 555 3434\tno\t2\nCy\task Bo\tTRUE\t1\nDi\t\t\t3",
        "Al,al@example.com,x\nBo,bo@example.com,\nCy,,x\nDi,n/a,x",
        'Name\tNotes\tFee\nAl\t"late,\nsorry"\t5\nBo\t\t5\nCy\nDi\nTotal\t\t10',
        "Players\nAl\t4 Mar 2026\t8.6E+09\nBo\tMarch 5th\nCy\nDi",
        "Al 8605551212\nBo +44 7700 900123\nCy (555-1212) paid\nDi $5",
    ],
)
def test_columns_that_hold_no_names_are_left_out_whatever_their_heading(text):
    assert read_list(text) == [Listed((name,)) for name in ("Al", "Bo", "Cy", "Di")]


@pytest.mark.parametrize(
    "text",
    [
        "Player 1\tPlayer 2\tTeam\tPlace\nAl\tBo\tTeam 1\t2\nCy\tDi\tJacks\t1",
        "Team 1\tAl\t5551212\tBo\t5553434\tPaid\nJacks\tCy\t5550000\tDi\t\tOwes",
        "Team,Team captain,Captain's phone,Partner's name\nTeam 1,Al,5551212,Bo\nJacks,Cy,,Di",
    ],
)
def test_teams_are_read_from_among_other_columns(text):
    assert read_list(text) == [Listed(("Al", "Bo"), "Team 1"), Listed(("Cy", "Di"), "Jacks")]


def test_one_latecomers_row_is_one_player_and_initials_are_players():
    assert read_list("Al\t860 555 1212\tyes\t7") == [Listed(("Al",))]
    assert read_list("W, X, Y, Z") == [Listed((name,)) for name in "WXYZ"]


def test_a_column_that_may_hold_players_is_asked_about():
    with pytest.raises(Refusal, match="Does the column “Town” hold players"):
        read_list("Name\tTown\nAl\tAvon\nBo\tTroy")


@pytest.mark.parametrize(
    "text",
    [
        "Fire Hall Pitch Night\nAl\nBo\nCy",
        "Fall 2027\nAl & Bo\nCy & Di",
        "Legion Post 12\n\nAl\nBo\nCy",
        "Legion Post 12\r\n-----\r\nAl\r\nBo\r\n",
        "Who is coming\n1. Al\n2. Bo",
        "Who is coming\n1 Al\n2 Bo",
        "Legion Hall\n• Al\n• Bo",
        "Legion Hall\n1. Al\n2. Bo\nCy",
        "Legion Hall\n1\tAl\n2\tBo",
        "Legion Hall\nTuesday\n1. Al\n2. Bo",
        "Legion Hall\nAl & Bo\nCy & Di",
        "Legion Hall\nAces\tAl\tBo\nJacks\tCy\tDi",
        "Legion Hall\nAl, Bo, Cy, Di",
        "Legion Hall\nPlayers\nAl\nBo",
        "Legion Hall\n\nAl\nBo\n\nCy\nDi",
        "Legion Hall\n====\nAl\n\nBo\n\nCy",
        "LEGION HALL\nAl\nBo",
        "*Legion Hall*\nAl\nBo",
        "=== Legion Hall ===\nAl\nBo",
        "# Legion Hall\nAl\nBo",
    ],
)
def test_what_may_be_a_title_is_asked_about(text):
    with pytest.raises(Refusal, match=re.escape(f"Is “{text.splitlines()[0]}” a title")):
        read_list(text)
    assert read_list(f"Names:\n{text}")[0] == Listed((text.splitlines()[0],))


@pytest.mark.parametrize("title", ["Legion Hall:", "--- Legion Hall ---", "Legion Hall - 1/5"])
def test_a_title_that_reads_as_a_team_or_an_item_is_asked_about(title):
    with pytest.raises(Refusal, match=f"Is “{title}” a title"):
        read_list(f"{title}\n1. Al\n2. Bo")


@pytest.mark.parametrize(
    "text",
    [
        "Lee Hall\nAl\nBo",
        "Lee Hall\n\nAl\n \nBo",
        "Lee Hall\nAl\n\nBo\nCy\nDi",
        "Lee Hall\n2. Al\n3. Bo",
        "Lee Hall\nAl & Bo",
        "Lee Hall\nAl\nCaptain",
        "Lee Hall\nAl\t555-1212\nBo\t555-3434",
        "Lee Hall\nAl +44 7700 900123\nBo +44 7700 900124",
        "LEE HALL\nAL RAY\nBOB DAY",
        "AJ\nAl\nBo",
    ],
)
def test_a_first_line_that_nothing_sets_apart_is_a_name(text):
    assert read_list(text)[0] == Listed((text.splitlines()[0],))


@pytest.mark.parametrize("between", ["\t", ","])
@pytest.mark.parametrize("names", [("Al", "", "Bo", "Cy"), ("LEE HALL", "Bo"), ("Night Owls", "Aces")])
def test_a_sheets_first_numbered_place_is_no_title(names, between):
    text = "\n".join(f"{place}{between}{name}" for place, name in enumerate(names, 1))
    assert read_list(text) == [Listed((name,)) for name in names if name]


def test_a_first_team_with_its_players_is_no_title():
    assert read_list("Night Owls: Al & Bo\nJacks: Cy & Di")[0] == Listed(("Al", "Bo"), "Night Owls")


@pytest.mark.parametrize(
    "text",
    [
        "1. Al\n2. Bo\n3.\n4. Cy\n5.",
        "1) Al\n2) Bo\n3) Cy\n4) ______\n5) ____ & ____",
        "1\tAl\t$10\n2\tBo\t\n3\tCy\t\n4\t\t\n5\t\t",
        "1,Al,TRUE\n2,Bo,FALSE\n3,Cy,TRUE\n4,,FALSE",
        "Al\tTRUE\nBo\tFALSE\nCy\tTRUE\n\tFALSE",
        "☐ Al\n☐ Bo\n☐ Cy\n☐ ......",
    ],
)
def test_places_that_nobody_signed_up_for_are_left_out(text):
    assert read_list(text) == [Listed((name,)) for name in ("Al", "Bo", "Cy")]


def test_a_markdown_table_is_read_as_a_sheet_is():
    pasted = "| Name | Phone |\r\n|:---|---:|\r\n| Ann | 555-0101 |\r\n| Bob Lee | 555-0102 |\r\n"
    assert read_list(pasted) == read_list("Ann\nBob Lee")
