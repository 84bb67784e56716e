"""Figures for the chapter on fairness and privacy."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.ticker import PercentFormatter

from .style import BLACK, BLUE, GRAY, RED, class_style


def by_group(rates: dict[str, dict[str, Any]], title: str, xlabel: str) -> None:
    """Draw a row for each named pair of rates. Each rate has a `share` and a `margin`."""
    _, ax = plt.subplots(figsize=(6, 1.3 + 0.65 * len(rates)))
    for number, group in enumerate(["Black", "white"]):
        shares, margins = np.transpose([pair[group] for pair in rates.values()])
        heights = np.arange(len(rates)) + 0.26 * number - 0.13
        style: Any = class_style(number) | {"linestyle": "none", "markersize": 7}
        ax.errorbar(shares, heights, xerr=margins, label=f"{group} applicants", **style)
    ax.set_yticks(range(len(rates)), [name.replace(", ", ",\n") for name in rates])
    ax.set(xlim=(0, None), ylim=(len(rates) - 0.5, -0.5), title=title, xlabel=xlabel)
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.grid(True, axis="x")
    ax.figure.legend(loc="outside lower center", ncols=2)


def membership(nearest: Any, member: Any) -> None:
    """Draw the distance to the nearest training row, for training rows and for the others."""
    _, ax = plt.subplots(figsize=(6, 3.2))
    edges = np.arange(-0.05, 4.1, 0.1).tolist()  # zero has a bar of its own
    ax.hist(nearest[member], edges, color=RED, hatch="//", label="in the training rows")
    ax.hist(nearest[~member].clip(max=4), edges, color=BLUE, alpha=0.8, label="not in them")
    ax.set_xticks(range(5), ["0", "1", "2", "3", "4 or more"])
    ax.set(xlabel="distance to the nearest neighbor", ylabel="people", title="Were you a customer?")
    ax.legend(loc="upper right")


def defenses(trials: Any) -> None:
    """Draw each defense's mean scores over repeated splits, on a line from lowest to highest."""
    titles = {"snoop": "The snoop: lower is safer", "model": "The model: higher is better"}
    _, panels = plt.subplots(2, figsize=(6, 5), sharex=True)
    for ax, (column, title), color in zip(panels, titles.items(), [RED, BLUE], strict=True):
        scores = trials.groupby("defense", sort=False)[column]
        ax.hlines(scores.mean().index, scores.min(), scores.max(), color=GRAY)
        ax.plot(scores.mean(), scores.mean().index, "o", color=color)
        ax.axvline(0.5, color=BLACK, linestyle="--", linewidth=1)
        ax.set(title=title, ylim=(scores.ngroups - 0.5, -0.5))
        ax.grid(True, axis="x")
    panels[-1].set_xlabel("ROC AUC (dashed: guessing)")
