"""Figures for the dating project."""

from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from ..models import KNNClassifier
from ..selection import KChoice
from .notes import note
from .points import region_panels, scatter
from .style import BLUE, GRAY, RED, SKY

NAMES = {"miles": "miles a year", "gaming": "gaming (% of time)", "ice_cream": "ice cream (liters)"}


def pairs(X: pd.DataFrame, y: pd.Series) -> None:
    """Plot each pair of the three features, with the legend in the spare corner."""
    panels = plt.subplots(2, 2, figsize=(7.2, 5.8))[1]
    for ax, pair in zip(panels.flat[[0, 2, 3]], combinations(X.columns, 2), strict=True):
        scatter(X[list(pair)].rename(columns=NAMES), y, ax=ax, legend=False)
        ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    panels[0, 0].set_title("Miles and gaming separate the classes")
    panels[1, 0].set_title("Ice cream adds only height")
    panels[0, 1].set_axis_off()
    entries = panels[0, 0].get_legend_handles_labels()
    panels[0, 1].legend(*entries, loc="center", markerscale=2.5, fontsize=11)


def regions(models: dict[str, KNNClassifier], X: pd.DataFrame, y: pd.Series) -> None:
    """Draw the decision regions of several models side by side."""
    for ax in region_panels(models, X.rename(columns=NAMES), y).axes:
        ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def feature_scores(results: dict[str, KChoice]) -> None:
    """Show each set of features' best score, beside a line at the first one's."""
    ax = plt.subplots(figsize=(6.4, 2.6))[1]
    for line, result in enumerate(results.values()):
        error = result.standard_error[result.ks == result.best_k][0]
        ax.errorbar(result.best_score, line, xerr=error, fmt="o", color=BLUE, capsize=3)
        note(ax, f"{result.best_score:.1%}", (result.best_score + error, line), (5, 0))
    ax.axvline(next(iter(results.values())).best_score, color=GRAY, linestyle=":", zorder=0)
    ax.set_yticks(range(len(results)), list(results))
    ax.set(xlabel="cross-validated accuracy, with one standard error", xlim=(0.55, 1.03))
    ax.set(ylim=(len(results) - 0.5, -0.5), title="Only ice cream can go")
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def yes_grid(X: pd.DataFrame, said_yes: pd.Series) -> None:
    """Draw a disk for each pair of whole ratings: its area counts dates, its color the yeses."""
    across, up = (X[name].round().to_numpy() for name in X.columns)
    groups = pd.Series(said_yes.to_numpy()).groupby([across, up])
    x, y = np.transpose(groups.size().index.tolist())
    colors = LinearSegmentedColormap.from_list("decisions", [BLUE, "white", RED])
    figure, ax = plt.subplots(figsize=(6, 4.6))
    disks = ax.scatter(x, y, s=2 * groups.size(), c=groups.mean(), cmap=colors, vmin=0, vmax=1)
    disks.set(edgecolor="#666666", linewidth=0.5)
    ax.set(xlabel=X.columns[0], ylabel=X.columns[1], xticks=range(11), yticks=range(11), aspect=1)
    ax.set_title("A bigger disk is more dates")
    figure.colorbar(disks, label="dates that ended in yes", format=PercentFormatter(1))


def yes_rates(rates: pd.Series) -> None:
    """Draw a histogram of how often each person said yes."""
    ax = plt.subplots(figsize=(6.4, 3))[1]
    ax.hist(rates.round(6), bins=[tenth / 10 for tenth in range(11)], color=SKY, edgecolor="white")
    ax.set(xlabel="share of a person's dates that got a yes", ylabel="people")
    ax.set_title("Some people say yes to nobody, and some to everybody")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
