"""Figures for the chapter on how sure a prediction is."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.ticker import MultipleLocator, PercentFormatter
from scipy.stats import binomtest

from .style import BLACK, BLUE, GRAY, RED, class_style


def reliability(bands: Any) -> None:
    """Draw each band's observed share against its vote share, with a 95% confidence interval."""
    _, ax = plt.subplots(figsize=(5, 4))
    ax.plot([0, 1], [0, 1], "--", color=GRAY, linewidth=1, label="perfectly calibrated")
    for band in bands.itertuples():
        low, high = binomtest(round(band.observed * band.tumors), band.tumors).proportion_ci()
        ax.vlines(band.share, low, high, color=BLUE, linewidth=1.2)
    ax.plot(bands["share"], bands["observed"], "o", color=BLUE, label="a band of votes")
    ax.set(xlabel="vote share for malignant", ylabel="share that were malignant")
    ax.set_title("What the vote said, and what happened")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="lower right")


def places(scores: list[int], cutoff: int) -> None:
    """Draw sorted scores, and the places among them where one more could fall."""
    _, ax = plt.subplots(figsize=(4.6, 1.7))
    for place in range(len(scores) + 1):
        covered = place < len(scores) and scores[place] <= cutoff
        ax.plot(place, 0.6, "v" if covered else "X", color=BLUE if covered else RED, markersize=8)
    for place, score in enumerate(scores):
        box = {"boxstyle": "round", "facecolor": "white", "edgecolor": GRAY}
        ax.text(place + 0.5, 0, str(score), ha="center", va="center", fontsize=11, bbox=box)
    last = scores.index(cutoff) + 0.5
    ax.annotate("cutoff", (last, -0.25), (last, -0.9), ha="center", arrowprops={"arrowstyle": "->"})
    ax.set(xlim=(-0.5, len(scores) + 0.5), ylim=(-1, 1), title="Where will the next score fall?")
    ax.set_axis_off()


def coverages(by_rule: dict[str, Any], promise: float, tested: int) -> None:
    """Draw a histogram of each rule's coverage of `tested` rows, over repeated splits."""
    _, panels = plt.subplots(len(by_rule), figsize=(6, 3.9), sharex=True, sharey=True)
    edges = (np.arange(round(0.88 * tested), tested + 2) - 0.5) / tested  # a bar for each count
    for ax, (name, values), color in zip(panels, by_rule.items(), [GRAY, BLUE], strict=True):
        ax.hist(values, bins=edges, color=color, rwidth=0.85)
        ax.axvline(promise, color=BLACK, linestyle="--", linewidth=1)
        ax.set(title=f"{name.capitalize()}: {np.mean(values):.1%} on average", ylabel="splits")
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panels[0].text(promise, 0.8 * panels[0].get_ylim()[1], " promise")
    panels[-1].set_xlabel("coverage of the test rows")


def drift(table: Any, promise: float) -> None:
    """Draw coverage against the factor by which all lengths are misread."""
    _, ax = plt.subplots(figsize=(6, 3.4))
    for number, name in enumerate(["coverage", "of malignant"]):
        label = ["all tumors", "malignant tumors"][number]
        ax.plot(1 - table.index, table[name], label=label, **class_style(number))
    ax.axhline(promise, color=BLACK, linestyle="--", linewidth=1, label="promise")
    ax.set(xlabel="how much too short the lengths read", ylabel="coverage")
    ax.set_title("A different microscope breaks the promise")
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.xaxis.set_major_locator(MultipleLocator(0.1))
    ax.yaxis.set_major_locator(MultipleLocator(0.05))
    ax.legend(loc="lower left")


def remoteness(usual: Any, limit: float, stranger: float) -> None:
    """Draw the calibration rows' distances to their last neighbor, the limit, and one stranger."""
    _, ax = plt.subplots(figsize=(6, 3.2))
    ax.hist(usual, bins=30, color=BLUE, rwidth=0.85, label="calibration tumors")
    ax.axvline(limit, color=BLACK, linestyle="--", linewidth=1, label="limit")
    ax.plot(stranger, 0.1 * ax.get_ylim()[1], "*", color=RED, markersize=14, label="the empty form")
    ax.set(xlabel="distance to the farthest voter", ylabel="tumors")
    ax.set_title("The distance knows what the vote does not")
    ax.legend(loc="upper right")
