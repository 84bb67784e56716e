"""Figures for the chapter on scikit-learn."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.ticker import PercentFormatter

from .points import region_panels
from .style import GRAY, class_style


def regions(models: dict[str, Any], X: Any, y: Any) -> None:
    """Fit each of some models, from any library, on two columns, and shade its predictions."""
    region_panels(models, X, y, resolution=160)


def pipeline() -> None:
    """Draw what a scaler and a kNN model do during `fit` and during `predict`."""
    _, ax = plt.subplots(figsize=(4.6, 3))
    columns = {
        "fit": ["training rows", "scaler: learn min\nand max, rescale", "kNN: remember\nthe rows"],
        "predict": ["new rows", "scaler: reuse\nmin and max", "kNN: find the\nneighbors, vote"],
    }
    arrow: dict[str, Any] = {"arrowstyle": "->", "color": "#555555"}
    for x, (method, steps) in enumerate(columns.items()):
        ax.text(x, -0.4, method, family="monospace", weight="bold", ha="center")
        for y, (step, color) in enumerate(zip(steps, ["white", "#DCECF5", "#FAE6D6"], strict=True)):
            box = {"boxstyle": "round,pad=0.5", "facecolor": color, "edgecolor": GRAY}
            ax.text(x, y, step, ha="center", va="center", bbox=box)
        for start, end in [(0.2, 0.7), (1.3, 1.7)]:
            ax.annotate("", (x, end), (x, start), arrowprops=arrow)
    for y in (1, 2):
        ax.annotate("", (0.68, y), (0.35, y), arrowprops=arrow | {"linestyle": "--"})
        ax.text(0.5, y - 0.1, "kept", ha="center", fontsize=9)
    ax.set(xlim=(-0.45, 1.45), ylim=(2.35, -0.6))
    ax.set_axis_off()


def grid_scores(scores: Any) -> None:
    """Draw a table of accuracies as shaded squares, labeled from its index and columns."""
    _, ax = plt.subplots(figsize=(7, 2.4))
    low, high = scores.min(axis=None), scores.max(axis=None)
    ax.imshow(scores, cmap="Blues", aspect="auto", vmax=2 * high - low)  # pale, for dark text
    for (row, column), score in np.ndenumerate(scores):
        ax.text(column, row, f"{score:.3f}", ha="center", va="center")
    ax.set_xticks(range(scores.shape[1]), scores.columns)
    ax.set_yticks(range(scores.shape[0]), scores.index)
    ax.set(xlabel=scores.columns.name, ylabel=scores.index.name, title="Cross-validated accuracy")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def disagreements(counts: Any, total: int) -> None:
    """Draw a bar for each k, from a Series that counts disagreements among `total` digits."""
    _, ax = plt.subplots(figsize=(6, 2.8))
    ax.bar_label(ax.bar(counts.index, counts), padding=2)
    ax.set(xticks=counts.index, xlabel="k (number of neighbors)", ylabel="digits")
    ax.set_title(f"Digits that the two libraries label differently, out of {total:,}")
    ax.locator_params(axis="y", integer=True, nbins=5)
    ax.margins(y=0.12)


def contest(errors: Any, margins: Any) -> None:
    """Draw error rates with their margins: a panel for each row and a point for each column."""
    _, panels = plt.subplots(1, len(errors), figsize=(7.5, 2.3), sharex=True, sharey=True)
    for ax, task in zip(panels, errors.index, strict=True):
        for number, model in enumerate(errors):
            error, margin = errors.loc[task, model], margins.loc[task, model]
            ax.errorbar(error, number, xerr=margin, markersize=5, **class_style(number))
        ax.set(title=task, xlabel="test error")
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])
        ax.grid(True, axis="y")
    ax.set_yticks(range(errors.shape[1]), errors.columns)
    ax.set(xlim=(0, None), ylim=(errors.shape[1] - 0.5, -0.5))
