"""Figures for the chapter on rare classes: churn and fraud."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.patches import Circle
from matplotlib.ticker import MaxNLocator

from ..distances import Array
from .style import BLACK, BLUE, GRAY, RED, class_style


def vote_counts(votes: Array, left: Array, k: int) -> None:
    """Draw how many of k neighbors had left, for customers who stayed and who left."""
    _, panels = plt.subplots(2, 1, figsize=(6.4, 3.9), sharex=True)
    groups = [("stayed", ~left, BLUE), ("left", left, RED)]
    for ax, (name, rows, color) in zip(panels, groups, strict=True):
        ax.hist(np.round(votes[rows]), bins=np.arange(k + 2) - 0.5, color=color, rwidth=0.85)
        ax.axvline(k / 2, color=BLACK, linestyle="--", linewidth=1)
        ax.set(title=f"The {rows.sum():,} who {name}", ylabel="customers")
    panels[0].text(k / 2 + 0.4, 0.8 * panels[0].get_ylim()[1], "a majority: flagged →")
    panels[1].set_xlabel(f"how many of the customer's {k} neighbors left")


def trade_off(thresholds: Array, precision: Any, recall: Any) -> None:
    """Draw precision and recall against the threshold."""
    _, ax = plt.subplots(figsize=(6.4, 3.3))
    ax.plot(thresholds, precision, "o-", label="precision")
    ax.plot(thresholds, recall, "^-", label="recall")
    ax.set(xlabel="threshold", ylim=(0, 1.03), title="The threshold trades one for the other")
    ax.grid(True, axis="y")
    ax.legend(loc="center right")


def roc(false_alarms: Array, caught: Array) -> None:
    """Draw a ROC curve, with the area under it shaded."""
    _, ax = plt.subplots(figsize=(4.6, 4))
    ax.fill_between(false_alarms, caught, color=BLUE, alpha=0.12, linewidth=0)
    ax.plot(false_alarms, caught, "o-", markersize=4, clip_on=False, label="a dot per threshold")
    ax.plot([0, 1], [0, 1], "--", color=GRAY, label="guessing")
    ax.set(xlabel="share of stayers flagged", ylabel="share of leavers flagged (recall)")
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal", title="The ROC curve")
    ax.legend(loc="lower right")


def costs(thresholds: Array, cost: Any, break_even: float, baselines: dict[str, float]) -> None:
    """Draw the cost per customer against the threshold, with a level line for each baseline."""
    _, ax = plt.subplots(figsize=(6.4, 3.5))
    ax.plot(thresholds, cost, "o-", markersize=4)
    for name, level in baselines.items():
        ax.axhline(level, color=GRAY, linestyle="--", linewidth=1)
        ax.text(0.33, level + 0.2, name, ha="center", va="bottom")
    for name, threshold in {"break-even": break_even, "majority vote": 0.5}.items():
        ax.vlines(threshold, 0, np.interp(threshold, thresholds, cost), BLACK, ":", linewidth=1.2)
        ax.text(threshold + 0.008, 0.6, name)
    ax.set(xlabel="threshold", ylabel="cost per customer (dollars)")
    ax.set(ylim=(0, 1.15 * max(baselines.values())), title="The cheapest threshold is a low one")


def reach(points: Array, radii: dict[int, Array], circled: list[int]) -> None:
    """For each k, draw a circle out to the k-th neighbor around some of the points."""
    _, panels = plt.subplots(1, len(radii), figsize=(7.2, 3.3), sharex=True, sharey=True)
    for ax, (k, radius) in zip(panels, radii.items(), strict=True):
        ax.scatter(points[:, 0], points[:, 1], s=12, color=GRAY)
        for row in circled:
            x, y = points[row]
            ax.scatter(x, y, s=30, color=RED, marker="^", zorder=3)
            ax.add_patch(Circle((x, y), radius[row], color=RED, alpha=0.16, linewidth=0))
            ax.add_patch(Circle((x, y), radius[row], color=RED, fill=False))
        ax.set(aspect="equal", title=f"k = {k}", xticks=[], yticks=[])
        ax.set(xlabel="feature 1", ylabel="feature 2")


def caught(found: dict[str, Array], frauds: int, purchases: int) -> None:
    """Draw running totals of frauds found, as each list of suspects is read from the top."""
    _, ax = plt.subplots(figsize=(6.8, 3.6))
    for number, (name, totals) in enumerate(found.items()):
        checked = np.arange(1, len(totals) + 1)
        ax.plot(checked, totals, label=name, markevery=(24, 25), **class_style(number))
    ax.plot(checked, checked * frauds / purchases, "--", color=GRAY, label="at random")
    ax.axhline(frauds, color=BLACK, linestyle=":", linewidth=1)
    ax.text(0, frauds + 1, f"all {frauds} frauds", va="bottom")
    ax.set(xlabel="purchases checked, most suspicious first", ylabel="frauds found")
    ax.set(ylim=(0, 1.13 * frauds), title="Simulated fraud: how soon is it found?")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 0.9))


def fold_by_fold(scores: Any) -> None:
    """Draw a table of ROC AUC, with a row for each split and a column for each of two models."""
    _, ax = plt.subplots(figsize=(6.4, 3))
    ax.hlines(scores.index, scores.min(axis=1), scores.max(axis=1), color=GRAY, zorder=1)
    for number, name in enumerate(scores):
        ax.scatter(scores[name], scores.index, s=55, label=name, **class_style(number))
    ax.axvline(0.5, color=BLACK, linestyle="--", linewidth=1)
    ax.text(0.505, scores.index[-1], "guessing", va="center")
    ax.set(xlabel="ROC AUC on the held-out rows", ylabel="split", title="Who will buy insurance?")
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    ax.invert_yaxis()
    ax.legend(loc="upper left", bbox_to_anchor=(0.08, 1))
