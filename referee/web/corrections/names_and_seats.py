"""Putting right who played: a name typed over another is a move, another person, or a spelling."""

from collections.abc import Mapping

from referee.rules.entries import Takeover
from referee.rules.replay import Replay
from referee.rules.reseating import reseated, seat_moves
from referee.store import changes, players, rosters
from referee.store.games import StoredGame
from referee.web import access
from referee.web.corrections.confirming import Correction, agreed_to
from referee.words import listed, name_key


def everyone_in(played: Replay) -> list[int]:
    """Those in the opening seats, then each substitute."""
    later = (entry.player for entry in played.game.entries if isinstance(entry, Takeover))
    return list(dict.fromkeys([*played.game.players, *later]))


def corrections_to(game: StoredGame, typed: list[str]) -> list[Correction]:
    """One, or two where an unknown name could be either a new person or a regular's spelling."""
    people, names = everyone_in(game.played), game.played.state.names
    keys = [name_key(name) for name in typed]
    known = {player.name_key for player in players.every(game.group)}
    # The name now standing for each person: their own wherever it has moved, or else the one typed over it.
    moves = seat_moves([name_key(names[player]) for player in people], keys)
    sure: dict[int, str] = {}
    unsure: dict[int, str] = {}
    for player, name in zip(people, (typed[to] for to in moves), strict=True):
        if name_key(name) == name_key(names[player]):
            sure |= {player: name} if name != names[player] else {}
        elif name_key(name) not in known:
            elsewhere = rosters.nights(game.group, players.kept(player), but=game.row.id)
            (unsure if elsewhere else sure)[player] = name
    if not unsure:
        return [_correction(game, typed, sure)]
    was = listed(names[player] for player in unsure)
    roles = (changes.role_to_respell(game, players.kept(p), names[p], name) for p, name in unsure.items())
    same = _correction(game, typed, sure | unsure)
    same = same._replace(label="The same person: fix the spelling", notes=[f"Every game will respell {was}."])
    if agreed_to(same):
        return [same]  # alone, since the other way adds a player by that name
    other = _correction(game, typed, sure)._replace(label="Someone else: change this game only")
    if access.may(max(roles)):
        return [same, other]
    return [other._replace(notes=[f"Other games keep {was}. Only a manager can respell a name in those."])]


def _correction(game: StoredGame, typed: list[str], respelt: Mapping[int, str]) -> Correction:
    played, names = game.played, game.played.state.names
    people, seats = everyone_in(played), len(played.game.players)
    here = {name_key(respelt.get(player, names[player])): player for player in people}
    ids = [here.get(name_key(name)) or players.ids_for(game.group, [name])[0] for name in typed]
    changed = reseated(played, ids[:seats], dict(zip(people[seats:], ids[seats:], strict=True)))
    said = [f"Respelt {names[player]} as {name}." for player, name in respelt.items()]
    if ids != people:
        later = f", and {listed(typed[seats:])} sat in" if typed[seats:] else ""
        said.append(f"The seats are {listed(typed[:seats])}{later}.")
    spellings = {players.kept(player): (names[player], name) for player, name in respelt.items()}
    return Correction(changed, " ".join(said), names=spellings)
