"""Figures of how well a model did."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullFormatter, StrMethodFormatter

from ..inputs.labels import as_labels, distinct
from ..selection import KChoice
from ..tuning.evaluation import score_name
from .points import MOST_CLASSES
from .style import MARKERS, as_text, axes


def k_curve(result: KChoice, ax: Axes | None = None, label: str | None = None) -> Axes:
    """Plot `choose_k`'s mean score against k, in a band of one standard error each way.

    The best k is ringed. To compare several results, give each the same `ax` and a `label`.
    """
    ax = axes(ax)
    ks, mean, error = result.ks, result.mean, result.standard_error
    marker = MARKERS[len(ax.lines) % len(MARKERS)]
    name = as_text(f"{label} (best k = {result.best_k})" if label else f"best k = {result.best_k}")
    (line,) = ax.plot(ks, mean, marker=marker, markersize=3.5, label=name if label else None)
    color = line.get_color()
    ax.fill_between(ks, mean - error, mean + error, color=color, alpha=0.16, linewidth=0)
    ring: dict[str, Any] = {"s": 130, "facecolor": "none", "edgecolor": color, "linewidth": 1.5}
    ax.scatter(result.best_k, result.best_score, label=None if label else name, **ring)
    if ks.max() > 100 * ks.min():
        ax.set_xscale("log")
        ax.xaxis.set(major_formatter=StrMethodFormatter("{x:g}"), minor_formatter=NullFormatter())
    else:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    score = score_name(result.scoring)
    ax.set(xlabel="k (number of neighbors)", ylabel=as_text(f"cross-validated {score}"))
    ax.grid(True, axis="y")
    ax.legend()
    return ax


def confusion_matrix(truth: Any, predicted: Any, ax: Axes | None = None) -> Axes:
    """Count each pairing of true and predicted class: right answers blue, mistakes orange."""
    both = [as_labels(labels, len(truth)).astype(object) for labels in (truth, predicted)]
    classes, codes = distinct(np.concatenate(both))
    if len(classes) > MOST_CLASSES:
        raise ValueError(f"There are {len(classes)} classes; a figure can show {MOST_CLASSES}.")
    counts = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(counts, tuple(codes.reshape(2, -1)), 1)
    side = min(2.6 + 0.25 * len(classes), 9)
    ax = axes(ax, (side + 0.5, side))
    right = np.eye(len(classes), dtype=bool)
    for shown, colors in ((right, "Blues"), (~right & (counts > 0), "Oranges")):
        top = 2 * counts[shown].max(initial=1)  # pale enough for dark text
        ax.imshow(np.ma.masked_where(~shown, counts), cmap=colors, vmin=-top / 10, vmax=top)
    for (row, column), count in np.ndenumerate(counts):
        ax.text(column, row, str(count), ha="center", va="center", alpha=1 if count else 0.3)
    names = [as_text(label) for label in classes]
    slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if len("".join(names)) > 30 else {}
    ax.set_xticks(range(len(names)), names, **slant)
    ax.set_yticks(range(len(names)), names)
    ax.set(xlabel="predicted class", ylabel="true class")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax
