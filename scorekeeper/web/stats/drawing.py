"""Draw charts as SVG, each with the table of its numbers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from flask import get_template_attribute
from markupsafe import Markup

from scorekeeper.stats.charts import Scale, across, apart
from scorekeeper.stats.tally import Rate
from scorekeeper.store.models import Player
from scorekeeper.web.stats.figures import DASH, tick

MOST_LINES = 10
STROKES = 4
"""Solid, dashed and so on: as many as the stylesheet defines."""
LONGEST_LABEL = 8
FEW_HANDS = 5
# Joined here: for hundreds of cells, a loop in the template takes several times as long.
_BETWEEN_CELLS = Markup("</td><td>")


@dataclass(frozen=True)
class Series:
    player: Player
    values: Sequence[int | None]
    """None before they had begun. The last is a number."""


@dataclass(frozen=True)
class Axis:
    """What the points of a line chart are, from left to right."""

    title: str
    labels: Sequence[str]
    marked: Sequence[int]
    """The indexes of the labels that there is room for."""


def line_chart(
    title: str,
    axis: Axis,
    series: Sequence[Series],
    wording: Callable[[int], str],
    *,
    hint: str = "",
    currency: str | None = None,
) -> Markup:
    """With more series than can be told apart, the first are drawn and all are in the table."""
    drawn = series[:MOST_LINES]
    values = [value for each in drawn for value in each.values if value is not None]
    scale, xs = Scale.spanning(min(values), max(values)), across(len(axis.labels))
    ends = [scale.y(each.values[-1] or 0) for each in drawn]
    lines = [
        {
            "colour": each.player.colour,
            "stroke": index % STROKES,
            "points": _points(xs, each.values, scale),
            "end": end,
            "label": _clipped(each.player.name),
            "label_at": label_at,
        }
        for index, (each, end, label_at) in enumerate(zip(drawn, ends, apart(ends), strict=True))
    ]
    columns = [[DASH if v is None else wording(v) for v in each.values] for each in series]
    return _macro("line_chart")(
        title=title,
        hint=hint,
        ticks=[(scale.y(value), tick(value, currency)) for value in scale.ticks],
        marks=[(xs[index], axis.labels[index]) for index in axis.marked],
        lines=lines,
        heading=[axis.title, *(each.player.name for each in series)],
        rows=zip(axis.labels, map(_BETWEEN_CELLS.join, zip(*columns, strict=True)), strict=True),
    )


def rate_chart(title: str, axis_title: str, rates: Mapping[int, Rate]) -> Markup:
    """A bar for each rate, paler where its sample is small."""
    if not rates:
        return Markup()
    step = 100 / len(rates)
    bars = [
        {
            "x": round(step * (index + 0.14), 1),
            "middle": round(step * (index + 0.5), 1),
            "width": round(step * 0.72, 1),
            "height": round(100 * (rate.value or 0), 1),
            "few": rate.sample < FEW_HANDS,
            "label": label if len(rates) <= 12 or index % 2 == 0 else "",
        }
        for index, (label, rate) in enumerate(rates.items())
    ]
    return _macro("rate_chart")(title, axis_title, bars, rates)


def _macro(name: str) -> Callable[..., Markup]:
    macro: Callable[..., Markup] = get_template_attribute(f"stats/_{name}.html", name)
    return macro


def _points(xs: Sequence[float], values: Sequence[int | None], scale: Scale) -> str:
    pairs = zip(xs, values, strict=True)
    return " ".join(f"{x:g},{scale.y(value):g}" for x, value in pairs if value is not None)


def _clipped(name: str) -> str:
    return name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 1].rstrip() + "…"
