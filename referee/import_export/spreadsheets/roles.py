"""The role of each column, from all the headings together."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from referee.import_export.spreadsheets.cells import is_number, marked
from referee.import_export.spreadsheets.columns import IGNORED, Samples, mostly, read_columns
from referee.import_export.spreadsheets.headers import (
    NAMES,
    ROLES,
    Heading,
    is_a_figure,
    is_opponent,
    is_side_key,
    words_of,
)

_OUTCOMES = ("winner", "loser")


def guess_roles(headings: Sequence[str], samples: Samples) -> list[str]:
    read = read_columns(headings, samples)
    if one_side := _of_one_side(read):
        return one_side
    keyed = _keyed(_spread(read, headings, samples), headings, samples)
    roles = _without_team_names(list(_numbered(keyed)), headings)
    if any(role.startswith("side") or role in ("loser", "players") for role in roles):
        return roles
    named = _players_own(headings, read, samples)
    return ["named" if index in named else role for index, role in enumerate(roles)]


def _of_one_side(read: Sequence[Heading]) -> list[str] | None:
    """The roles under "Round, Player, Team, Score", where each row is about one player or one side."""
    names = [heading for heading in read if heading.holds in NAMES and heading.key != "winner"]
    scores = read.count(Heading("points"))
    unkeyed = {Heading(holds) for holds in NAMES}
    if not names or not unkeyed.issuperset(names) or len(set(names)) < len(names) or scores > 1:
        return None
    team = "team" if Heading("player") in names else "side1"
    own = {Heading("team"): team, Heading("points"): "score1", Heading("team", "winner"): "winner"}
    roles = dict.fromkeys(unkeyed, "side1") | own
    return [roles.get(each, each.holds if each.holds in ROLES else "ignore") for each in read]


def _is_score(cell: str) -> bool:
    """Even "7*", so that it becomes a doubt and its player is not quietly left out."""
    return is_number(re.sub(r"[*!?]+$", "", cell))


def _spread(read: list[Heading], headings: Sequence[str], samples: Samples) -> list[Heading]:
    """A heading merged over two columns, as Team 1 over both partners, also covers the blank one."""
    blank = [i for i in range(1, len(read)) if not headings[i] and samples[i] and read[i] == IGNORED]
    scores = [i for i in blank if read[i - 1] == Heading("points") and mostly(samples[i], is_number)]
    names = [i for i in blank if read[i - 1].holds == "team" and not mostly(samples[i], is_number)]
    covered = {*scores, *(names if len(names) > 1 else ())}
    return [read[index - 1] if index in covered else heading for index, heading in enumerate(read)]


def _keyed(read: Sequence[Heading], headings: Sequence[str], samples: Samples) -> list[Heading]:
    """Gives every column of names or points the key of its side."""
    players = [index for index, heading in enumerate(read) if heading.holds == "player"]
    # "Player 1, Player 2, Score, Player 3, Player 4, Score": the scores mark where each side ends.
    ends = [index for index, heading in enumerate(read) if heading.holds == "points" and index - 1 in players]
    by_place = 1 < len(ends) < len(players) and len(players) % len(ends) == 0
    # "Player 1, Player 2, Opponent 1, Opponent 2"
    ours = len(players) + read.count(Heading("partner"))
    opposed = read.count(Heading("team", "2")) == ours and Heading("team", "1") not in read
    scored = {key for holds, key in read if holds == "points" and key}
    keyed, current = [], ""
    for index, (holds, key) in enumerate(read):
        if by_place and (holds == "player" or index in ends):
            key = str(1 + sum(end < index for end in ends))
        elif holds in ("player", "partner") and opposed:
            key = "1"
        elif holds == "partner" and not key:
            key = current or "1"
        elif holds in NAMES and not key:
            key = f"column {index}"
        elif not holds and key in scored and not mostly(samples[index], is_number):
            holds = "team"  # "Red", beside "Red points"
        current = key if holds in NAMES else current
        keyed.append(Heading(holds, key))
    if {key for holds, key in keyed if holds in NAMES} == {"winner", "2"}:  # "Winners, Opponents"
        keyed = [Heading(holds, "loser" if key == "2" else key) for holds, key in keyed]
        scored = {"loser" if key == "2" else key for key in scored}
    sides = dict.fromkeys(key for holds, key in keyed if holds in NAMES)
    if scored == {"winner", "2"} and "winner" not in sides:  # "Points won, Opponents' points"
        keyed = [Heading(holds, "1" if key == "winner" else key) for holds, key in keyed]
    # Plain Score columns go to the sides in order.
    plain = [index for index, heading in enumerate(keyed) if heading == Heading("points")]
    order = [key for key in sides if key not in _OUTCOMES] or list(sides)
    unscored = [key for key in order if key not in scored]
    if len(plain) + len(scored) == 1:  # one alone beside Opponents is the row's own
        own = any(map(is_opponent, headings)) and all(mostly(samples[index], is_number) for index in plain)
        unscored = [key for key in unscored if own and key not in ("2", *_OUTCOMES)]
    for index, key in zip(plain, unscored, strict=False):
        keyed[index] = Heading("points", key)
    return keyed


def _numbered(keyed: Sequence[Heading]) -> Iterator[str]:
    keys = dict.fromkeys(key for holds, key in keyed if holds in NAMES and key not in _OUTCOMES)
    spare = (str(n) for n in count(1) if str(n) not in keys)
    sides = {key: key if key.isdigit() else next(spare) for key in keys}
    used = set()
    for holds, key in keyed:
        if key in _OUTCOMES and holds:
            role = f"{key}-score" if holds == "points" else key
        elif holds == "points" or holds in NAMES:
            role = ("score" if holds == "points" else "side") + (sides.get(key, key) or "?")
        else:
            role = holds
        several = holds in NAMES or holds in ("note", "round")
        yield role if role in ROLES and (several or role not in used) else "ignore"
        used.add(role)


def _without_team_names(roles: Sequence[str], headings: Sequence[str]) -> list[str]:
    """Beside "Home players", "Home team" is what they call themselves and not one more of them."""
    words = [set(words_of(heading)) for heading in headings]
    people = [bool(each & {"player", "players", "member", "members"}) for each in words]
    listed = {role for role, named in zip(roles, people, strict=True) if named and role.startswith("side")}
    return [
        "ignore" if role in listed and "team" in each and not (named or "partner" in each) else role
        for role, each, named in zip(roles, words, people, strict=True)
    ]


def _players_own(headings: Sequence[str], read: Sequence[Heading], samples: Samples) -> list[int]:
    """The columns headed by a player's name. None, if the headings may be a layout that is not known here."""
    bare = {key for holds, key in read if not holds}
    unknown = [
        index
        for index, (holds, key) in enumerate(read)
        if holds in ("", "points") and key and key not in _OUTCOMES and samples[index]
        # "Ann total" beside "Ann" is a running total.
        if not (is_a_figure(headings[index]) or (holds and key in bare))
    ]
    # Among other initials, T and S are players rather than Team and Score.
    if all(len(headings[index]) < 3 for index in unknown):
        initials = [
            index for index, heading in enumerate(headings) if len(heading) == 1 and heading.isalpha()
        ]
        unknown = sorted({*unknown, *initials})
    named = [i for i in unknown if any(map(_is_score, samples[i])) or mostly(samples[i], marked)]
    # "Puntos 1" and "Us" are not names, though an initial may be.
    nameless = any(
        any(map(str.isdigit, headings[i])) or (is_side_key(read[i].key) and len(headings[i]) > 1)
        for i in named
    )
    return [] if nameless or len(unknown) - len(named) > 1 else named
