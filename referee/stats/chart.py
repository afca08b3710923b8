"""The geometry of a line chart; templates/_chart.html draws it."""

from collections.abc import Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 340, 170
LEFT, RIGHT, MARGIN = 34, 222, 12
LABEL_HEIGHT = 18
LABEL_LETTERS = 13


class Series(NamedTuple):
    name: str
    points: Sequence[tuple[float, float]]


class Curve(NamedTuple):
    number: int
    name: str
    path: str
    end: tuple[float, float]
    label_y: float
    picked: bool  # the one that ends highest stands out from the rest


class Chart(NamedTuple):
    lines: list[Curve]
    rules: list[tuple[int, float]]  # a value worth a horizontal line, and its height
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT
    letters: int = LABEL_LETTERS  # that a label has room for


def line_chart(series: Sequence[Series], rules: Sequence[int]) -> Chart:
    """Each series needs at least one point. Its label sits at its right end."""
    xs = [x for one in series for x, _ in one.points]
    ys = [*rules, *(y for one in series for _, y in one.points)]
    first, low = min(xs), min(ys)
    x_scale = (RIGHT - LEFT) / ((max(xs) - first) or 1)
    y_scale = (HEIGHT - 2 * MARGIN) / ((max(ys) - low) or 1)

    def height(y: float) -> float:
        return round(HEIGHT - MARGIN - (y - low) * y_scale, 1)

    paths = [[(round(LEFT + (x - first) * x_scale, 1), height(y)) for x, y in one.points] for one in series]
    ends = [path[-1][1] for path in paths]
    lines = [
        Curve(
            number,
            one.name,
            "M" + " ".join(f"{x},{y}" for x, y in path),
            path[-1],
            label_y,
            picked=number == ends.index(min(ends)),
        )
        for number, (one, path, label_y) in enumerate(zip(series, paths, _spread(ends), strict=True))
    ]
    return Chart(lines, [(value, height(value)) for value in rules])


def _spread(wanted: list[float]) -> list[float]:
    """Move labels apart until none overlap, keeping them inside the chart."""
    placed, floor = list(wanted), float(MARGIN - LABEL_HEIGHT)
    for rank, index in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__), 1):
        lowest = HEIGHT - MARGIN - (len(wanted) - rank) * LABEL_HEIGHT
        floor = placed[index] = min(max(wanted[index], floor + LABEL_HEIGHT), lowest)
    return placed
