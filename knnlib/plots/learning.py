"""Figures for the chapter on learning the distance."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..guards import Array
from ..neighbors import NearestNeighbors
from .style import BLACK, BLUE, GRAY, GREEN, RED, as_text, axes, class_style


def neighborhoods(X: Array, y: Array, query: Array, weights: dict[str, Array]) -> Figure:
    """The penguins' bills, and one bird's nine neighbors under each of two sets of weights."""
    figure, panels = plt.subplots(1, 2, figsize=(7.4, 3.7), sharex=True, sharey=True)
    for ax, (title, weight) in zip(panels, weights.items(), strict=True):
        stretch = np.sqrt(weight)
        rows = NearestNeighbors(9).fit(X * stretch).kneighbors([query * stretch])[1][0]
        for number, name in enumerate(["Adelie", "Chinstrap"]):
            style = class_style(number) | {"linewidth": 0}
            ax.scatter(*X[y == number, :2].T, s=16, alpha=0.35, label=name, **style)
            ax.scatter(*X[rows[y[rows] == number], :2].T, s=44, zorder=3, **style)
        for row in X[rows]:
            ax.plot([query[0], row[0]], [query[1], row[1]], color=BLACK, linewidth=0.6)
        ax.scatter(*query[:2], s=170, marker="*", color=BLACK, label="query", zorder=4)
        ax.set(title=title, xlabel="bill length (standardized)", ylabel="bill depth (standardized)")
        ax.label_outer()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def stairs_and_slope(weights: Array, hard: list[float], soft: list[float]) -> Figure:
    """The errors of the usual vote and of the soft one, as a single weight changes."""
    figure, (stairs, slope) = plt.subplots(1, 2, figsize=(7.4, 3.1), sharex=True)
    stairs.step(weights, hard, where="mid", color=RED)
    stairs.set(title="The usual vote: stairs", ylabel="birds misclassified")
    stairs.yaxis.get_major_locator().set_params(integer=True)
    slope.plot(weights, soft, color=BLUE)
    slope.set(title="The soft vote: a slope", ylabel="mean squared error")
    for ax in (stairs, slope):
        ax.set(xlabel="weight of bill length")
    return figure


def descent(path: Array) -> Axes:
    """Each weight at each step: the two of the bill first, then the lottery columns'."""
    ax = axes(None, (6.4, 3.6))
    ax.plot(path[:, 0], color=BLUE, label="bill length")
    ax.plot(path[:, 1], color=GREEN, linestyle="--", label="bill depth")
    ax.plot(path[:, 2:], color=GRAY, linewidth=0.8)[0].set_label("lottery columns")
    ax.set(title="The weights sort themselves out", xlabel="step", ylabel="weight", yscale="log")
    ax.yaxis.set_major_formatter("{x:g}")
    ax.legend()
    return ax


def weight_bars(weights: pd.Series) -> Axes:
    """The features from the heaviest to the lightest."""
    ax = axes(None, (6.4, 1 + 0.21 * len(weights)))
    ordered = weights.sort_values(kind="stable")
    ax.barh([as_text(name) for name in ordered.index], ordered, color=BLUE)
    ax.set(title="What the distance learned to look at", xlabel="share of the distance")
    ax.xaxis.set_major_formatter("{x:.0%}")
    ax.tick_params(axis="y", length=0)
    ax.margins(y=0.01)
    return ax


def adjustments(voters: pd.DataFrame, prediction: float, truth: float) -> Axes:
    """A line from each voter's label to its adjusted label."""
    ax = axes(None, (6.4, 3.7))
    places = np.arange(1, len(voters) + 1)
    before, after = voters["label"], voters["adjusted label"]
    ax.vlines(places, before, after, color=GRAY, linewidth=1)
    ax.scatter(places, before, facecolor="white", edgecolor=BLUE, zorder=3, label="label")
    ax.scatter(places, after, color=BLUE, marker="D", zorder=3, label="adjusted label")
    ax.axhline(prediction, color=BLUE, linewidth=1, label="prediction")
    ax.axhline(truth, color=BLACK, linestyle="--", linewidth=1, label="true strength")
    ax.set(title="Each neighbor, corrected for its gaps", xticks=places)
    ax.set(xlabel="neighbor, nearest first", ylabel="strength (MPa)")
    ax.figure.legend(loc="outside lower center", ncols=4)
    return ax


def contest(ratios: pd.DataFrame) -> Axes:
    """Each model's error over a forest's, with a mark for every split of every table."""
    ax = axes(None, (6.4, 3.6))
    tables = list(ratios.index.unique(0))
    rows = np.array([tables.index(table) for table in ratios.index.get_level_values(0)])
    for number, (name, values) in enumerate(ratios.items()):
        style: dict[str, Any] = class_style(number) | {"alpha": 0.8, "linewidth": 0}
        ax.scatter(values, rows + 0.22 * (number - 1), s=40, label=name, **style)
    ax.axvline(1, color=BLACK, linewidth=0.9, label="random forest")
    ax.set_yticks(range(len(tables)), tables)
    ax.invert_yaxis()
    ax.set(title="Farther left is better", xlabel="test error, divided by the random forest's")
    ax.figure.legend(loc="outside lower center", ncols=4)
    return ax
