"""Move the panels and legends of a figure."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.offsetbox import VPacker


def panels_of(figure: Figure) -> list[Axes]:
    """The axes in the figure's grid, if it has just one. Color bars and insets follow them."""
    panels = [ax for ax in figure.axes if ax.get_subplotspec()]
    return panels if len({ax.get_gridspec() for ax in panels}) == 1 else []


def grid_shape(figure: Figure) -> tuple[int, int]:
    """The numbers of rows and columns of panels."""
    panels: list[Any] = panels_of(figure)
    return panels[0].get_gridspec().get_geometry() if panels else (1, 1)


def place(ax: Any) -> tuple[int, int]:
    """A panel's row and column."""
    return ax.get_subplotspec().rowspan.start, ax.get_subplotspec().colspan.start


def titles(ax: Any) -> list:
    """A panel's left, center and right titles. Matplotlib gives out only their strings."""
    return [ax._left_title, ax.title, ax._right_title]


def fold(figure: Figure, columns: int) -> None:
    """Deal the panels into fewer columns, and make the figure taller to match."""
    panels: list[Any] = panels_of(figure)
    places = sorted({place(ax) for ax in panels})  # twin axes share one
    titled = {place(ax)[0] for ax in panels if any(title.get_text() for title in titles(ax))}
    if titled == {0}:  # the titles head whole columns, which must stay together
        places.sort(key=lambda spot: spot[1] // columns)
    old = np.array(panels[0].get_gridspec().get_height_ratios())
    heights = [old[row] for row, _ in places[::columns]]
    grid = figure.add_gridspec(len(heights), columns, height_ratios=heights)
    labels = [(ax, shared_label(ax, "x"), shared_label(ax, "y")) for ax in panels]
    for ax in panels:
        ax.set_subplotspec(grid[places.index(place(ax))])
        for bar in ax._colorbars:  # the layout makes room for a color bar where it finds it
            bar.set_position(ax.get_position().shrunk(0.05, 1))
            bar.set_in_layout(True)
    for ax, across, up in labels:
        if across is not None:
            ax.xaxis.set_tick_params(labelbottom=True)
            ax.set_xlabel(across)
        if up is not None:
            first = place(ax)[1] == 0
            ax.yaxis.set_tick_params(labelleft=first)
            ax.set_ylabel(up if first else "")
    figure.set_figheight(figure.get_figheight() * sum(heights) / old.sum())


def shared_label(ax: Axes, name: str) -> str | None:
    """The label of an axis that other panels share, or None if it is the panel's own."""
    sharers = getattr(ax, f"get_shared_{name}_axes")().get_siblings(ax)
    axis_of = [getattr(other, f"{name}axis") for other in [ax, *sharers]]
    numbered = any(axis.get_ticklabels() for axis in axis_of)
    if len(sharers) == 1 or not numbered:
        return None
    return next(filter(None, (axis.get_label_text() for axis in axis_of)), "")


def move_below(legend: Any, figure: Figure) -> None:
    """Hand a legend to the figure, which keeps room for it under the panels."""
    if legend not in figure.legends:
        legend.axes.legend_ = None  # remove() would also cut it off from the figure
        legend.parent, legend.isaxes = figure, False
        figure.legends.append(legend)
    legend.set_bbox_to_anchor(None)
    legend.set_loc("outside lower center")
    legend.set_in_layout(True)
    # A new legend would lose compound symbols such as error bars, so repack the old entries.
    box = legend._legend_handle_box
    first, entries = box.get_children()[0], []
    for column in box.get_children():
        entries += column.get_children()
    for columns in range(len(entries), 0, -1):
        rows = math.ceil(len(entries) / columns)
        box.get_children()[:] = [
            VPacker(0, first.sep, align="baseline", children=entries[start : start + rows])
            for start in range(0, len(entries), rows)
        ]
        box.set_figure(figure)
        if legend.get_window_extent().width < 0.95 * figure.bbox.width:
            break
