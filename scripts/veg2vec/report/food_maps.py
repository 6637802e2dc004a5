"""Figures of the t-SNE maps of foods."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from veg2vec.report.style import DIVERGING, GREY, SEQUENTIAL, category_style, new_figure

_LABEL_POINTS = 7.5
_MOST_LABELS = 110
_MOST_GROUPS = 21
_RARE_OPACITY = 0.35


def group_map(foods: pd.DataFrame, groups: list[str], naming: str) -> Figure:
    """Coloured by group and sized by CBM count, with as many labels as fit."""
    figure, axes = new_figure(height=7.4)
    styles = {group: category_style(number) for number, group in enumerate(groups[:_MOST_GROUPS])}
    sizes = 14 + 9 * foods["cbm_count"].fillna(0).clip(upper=25)
    for group, members in foods.groupby("group", dropna=False):
        opacity = np.where(members["rare"], _RARE_OPACITY, 0.85)
        style = styles.get(str(group), {"color": GREY})
        axes.scatter(members["x"], members["y"], sizes[members.index], alpha=opacity, linewidths=0, **style)
    if handles := [Line2D([], [], linestyle="", label=group, **style) for group, style in styles.items()]:
        figure.legend(handles=handles, loc="outside lower center", ncols=5, fontsize=9)
    axes.set_axis_off()
    labels = foods["word"].str.replace("_", " ")
    _label(
        axes,
        foods.assign(radius=sizes**0.5 / 2, label=labels.str.capitalize() if naming == "scientific" else labels),
        naming,
    )
    return figure


def amount_maps(maps: pd.DataFrame, titles: dict[str, str]) -> Figure:
    """A row for each amount in `titles`, and a column for each naming."""
    namings = list(maps["naming"].unique())
    figure, grid = new_figure(len(titles), len(namings), height=3.7 * len(titles), squeeze=False)
    for row, (column, title) in zip(grid, titles.items(), strict=True):
        # The extremes are clipped, or a few dried herbs would take the whole scale.
        limit = max(float(maps[column].abs().quantile(0.9)), 1e-9)
        colours = {"cmap": SEQUENTIAL, "vmin": 0, "vmax": max(limit, 1)}
        if is_signed := maps[column].min() < 0:
            colours = {"cmap": DIVERGING, "norm": CenteredNorm(halfrange=limit)}
        for axes, naming in zip(row, namings, strict=True):
            foods = maps[maps["naming"] == naming]
            known = foods.dropna(subset=column)
            axes.scatter(foods["x"], foods["y"], 3, GREY, linewidths=0)
            dots = axes.scatter(known["x"], known["y"], 26, known[column], edgecolors=GREY, lw=0.4, **colours)
            axes.set_title(f"By {naming} name")
            axes.set_axis_off()
        figure.colorbar(dots, ax=row, label=title, shrink=0.8, extend="both" if is_signed else "max")
    return figure


def _label(axes: Axes, foods: pd.DataFrame, naming: str) -> None:
    """Name the commonest foods first, and skip a label that would touch an earlier one."""
    axes.figure.draw_without_rendering()  # type: ignore[union-attr]
    foods = foods.sort_values("count", ascending=False)
    points = axes.transData.transform(foods[["x", "y"]].to_numpy()) * 72 / axes.figure.dpi
    points[:, 1] += foods["radius"].to_numpy()
    half_widths = 0.29 * _LABEL_POINTS * foods["label"].str.len().to_numpy() + 3
    placed: list[int] = []
    for at, (x, y, radius, label) in enumerate(foods[["x", "y", "radius", "label"]].to_numpy()):
        gaps = np.abs(points[placed] - points[at])
        touches = (gaps[:, 0] < half_widths[placed] + half_widths[at]) & (gaps[:, 1] < 1.5 * _LABEL_POINTS)
        if len(placed) < _MOST_LABELS and not touches.any():
            placed.append(at)
            axes.annotate(
                label,
                (x, y),
                (0, radius + 2),
                textcoords="offset points",
                ha="center",
                fontsize=_LABEL_POINTS,
                style="italic" if naming == "scientific" else "normal",
                bbox={"facecolor": "white", "alpha": 0.55, "linewidth": 0, "pad": 0.5},
                in_layout=False,
            )
