"""One game's totals, hand by hand."""

from referee.rules.replay import Replay
from referee.stats.chart import Chart, Series, line_chart


def score_chart(played: Replay) -> Chart:
    state = played.state
    moves = [played.opening, *(o.after for o in played.outcomes if o.scored or any(o.change))]
    series = [
        Series(state.label(side), [(hand, then.totals[side]) for hand, then in enumerate(moves)])
        for side in state.sides
    ]
    target = state.rules.finish_line
    return line_chart(series, [0] if target is None else [0, target])
