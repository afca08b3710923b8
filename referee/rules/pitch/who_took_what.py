"""Who took what, from a hand's points, counts or tricks."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from referee.refusal import Refusal
from referee.rules.cards import SITS_OUT, Card
from referee.rules.pitch.hand import ALONE, Hand, Takings, Team
from referee.rules.pitch.options import PitchRules
from referee.rules.state import State
from referee.rules.tricks.play import Play
from referee.rules.tricks.points import POINTS, game_value, trump_order
from referee.words import listed


def teams_of(state: State[PitchRules], bidder: int, partner: int | None) -> tuple[Team, ...]:
    """Each side is its own team, unless the pitcher calls a partner."""
    if state.rules.sides != "called":
        if partner not in (None, ALONE):
            raise Refusal("Nobody calls a partner in this game.", field="partner")
        return tuple([(side,) for side in state.sides])
    pitchers = (bidder,) if partner is None or partner in (ALONE, bidder) else (bidder, partner)
    defenders = tuple(side for side in state.sides if side not in pitchers)
    if not defenders:
        raise Refusal("With two players there is nobody to call as partner.", field="partner")
    return pitchers, defenders


def game_winner(card_points: Sequence[int]) -> int | None:
    """The index of the outright highest count. A tie goes to nobody."""
    most = max(card_points)
    return card_points.index(most) if card_points.count(most) == 1 else None


def from_points(
    state: State[PitchRules], teams: tuple[Team, ...], given: Mapping[str, int | None]
) -> Takings:
    rules = state.rules
    if extra := [key for key in given if key not in rules.points]:
        message = f"“{extra[0]}” is not a point in this game, which has {listed(rules.points)}."
        raise Refusal(message, field="points")
    if missing := [key for key in rules.points if key not in given]:
        raise Refusal(f"Say who took {listed(POINTS[key].name for key in missing)}.", field=missing[0])
    for key in rules.sure_points:
        if given[key] is None:
            raise Refusal(f"{POINTS[key].name} always goes to somebody, since a trump is led.", field=key)
    state.check_seats(*given.values())
    points = {key: None if (seat := given[key]) is None else state.side_of(seat) for key in rules.points}
    counts = [sum([POINTS[key].value for key, side in points.items() if side in team]) for team in teams]
    return Takings(teams, tuple(counts), points)


def from_counts(state: State[PitchRules], teams: tuple[Team, ...], given: Mapping[int, int]) -> Takings:
    rules = state.rules
    state.check_seats(*given)
    counts = []
    for team in teams:
        said = [count for seat, count in given.items() if state.side_of(seat) in team]
        if len(said) > 1:
            raise Refusal(
                f"{state.spoken(*team)} are on one side, so give one count for them.", field="taken"
            )
        if said and said[0] < 0:
            raise Refusal(f"{state.spoken(*team)} cannot take less than nothing.", field="taken")
        counts.append(sum(said))
    if sum(counts) > rules.top:
        raise Refusal(f"That makes {sum(counts)} points, and a hand has only {rules.top}.", field="taken")
    if sum(counts) < len(rules.sure_points):
        sure = listed(POINTS[key].name for key in rules.sure_points)
        raise Refusal(f"The counts come to {sum(counts)}, but {sure} must go to somebody.", field="taken")
    return Takings(teams, tuple(counts))


def point_cards(rules: PitchRules, trump: str, in_play: Sequence[Card]) -> dict[str, Card]:
    """The card behind each point, for the points whose card is in play."""
    trumps = [card for card in trump_order(rules.points, trump) if card in in_play]
    if not trumps:
        return {}
    ends = {"high": trumps[0], "low": "2" + trump if rules.deuce_only else trumps[-1]}
    cards = {key: ends.get(key) or POINTS[key].card(trump) for key in rules.points}
    return {key: card for key, card in cards.items() if card is not None and card in trumps}


def count_game(state: State[PitchRules], teams: tuple[Team, ...], play: Play) -> tuple[int, ...]:
    """Each team's card points in the tricks so far."""
    won = [(state.side_of(trick.winner), card) for trick in play.tricks for _, card in trick.plays]
    return tuple(sum(game_value(card) for side, card in won if side in team) for team in teams)


def from_play(state: State[PitchRules], teams: tuple[Team, ...], play: Play, bidder: int) -> Takings:
    rules = state.rules
    holders = {card: seat for trick in play.tricks for seat, card in trick.plays if card != SITS_OUT}
    captors = {card: trick.winner for trick in play.tricks for _, card in trick.plays if card != SITS_OUT}
    cards = point_cards(rules, play.trump, list(holders))
    points: dict[str, int | None] = dict.fromkeys(rules.points)
    for key, card in cards.items():
        points[key] = holders[card] if key == "low" and rules.low == "holder" else captors[card]
    card_points = None
    if "game" in points:
        card_points = count_game(state, teams, play)
        winner = game_winner(card_points)
        points["game"] = None if winner is None else teams[winner][0]
    takings = from_points(state, teams, points)
    pitchers = teams[takings.team_of(state.side_of(bidder))]
    swept = all(state.side_of(trick.winner) in pitchers for trick in play.tricks)
    return replace(takings, all_tricks=swept, cards=cards, card_points=card_points)


def with_sweep(state: State[PitchRules], takings: Takings, hand: Hand, bidder: int) -> Takings:
    """Add what the hand says about taking every trick, if the points allow it."""
    if hand.all_tricks is None:
        return takings
    ours = takings.team_of(state.side_of(bidder))
    who = state.spoken(*takings.teams[ours])
    if takings.all_tricks not in (None, hand.all_tricks):
        did = "took" if takings.all_tricks else "did not take"
        raise Refusal(f"The cards show that {who} {did} every trick.", field="all_tricks")
    # Low can go to its holder without a trick being won.
    held_low = state.rules.low == "holder" and "low" in state.rules.points
    if held_low and takings.points is not None:
        held_low = takings.points["low"] not in (None, *takings.teams[ours])
    if hand.all_tricks and sum(takings.counts) - takings.counts[ours] > held_low:
        message = f"{who} cannot have taken every trick, since another side captured a point."
        raise Refusal(message, player=state.name(bidder), field="all_tricks")
    return replace(takings, all_tricks=hand.all_tricks)
