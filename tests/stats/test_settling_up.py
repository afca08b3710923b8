from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from referee.stats.settling_up import MOST_SEARCHED, settle


def most_circles(balances):
    """By trying every way to split off a circle that holds the first person."""
    if not balances:
        return 0
    first, *rest = balances
    return max(
        1 + most_circles([cents for place, cents in enumerate(rest) if place not in chosen])
        for size in range(len(rest) + 1)
        for chosen in combinations(range(len(rest)), size)
        if first + sum(rest[place] for place in chosen) == 0
    )


def paid(balances):
    debts, left = settle(balances), list(balances)
    for payer, payee, cents in debts:
        assert cents > 0 and balances[payer] < 0 < balances[payee]
        left[payer] += cents
        left[payee] -= cents
    assert not any(left)
    return len(debts)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-9, 9), max_size=7))
def test_everyone_is_squared_in_the_fewest_payments(some):
    balances = [*some, -sum(some)]
    assert paid(balances) == len(balances) - most_circles(balances)


def test_it_beats_paying_the_largest_debt_first():
    assert paid([4, 3, 3, -6, -4]) == 3


def test_a_crowd_still_needs_fewer_payments_than_people():
    some = list(range(1, 3 * MOST_SEARCHED))
    balances = [cents if cents % 3 else -cents for cents in some]
    assert paid([*balances, -sum(balances)]) <= len(some)
