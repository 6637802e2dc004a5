"""The look of every figure."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# Okabe and Ito's colours, which people with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#000000")
GREY = "#8a8f8c"
MARKERS = ("o", "^", "s")
SEQUENTIAL = "viridis"
DIVERGING = "PuOr"

STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "font.size": 10,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "veg2vec",
    "text.parse_math": False,  # A "$" in a user's term is not a formula.
}


def new_figure(rows: int = 1, columns: int = 1, height: float = 3.6, **options: Any) -> tuple[Figure, Any]:
    """A figure as wide as the report's text, and its axes as `Figure.subplots` gives them."""
    figure = Figure(figsize=(9, height), layout="constrained")
    return figure, figure.subplots(rows, columns, **options)


def category_style(number: int) -> dict[str, Any]:
    """A colour, and past the seventh category another marker."""
    return {"color": COLOURS[number % len(COLOURS)], "marker": MARKERS[number // len(COLOURS) % len(MARKERS)]}
