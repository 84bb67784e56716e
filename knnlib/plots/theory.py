"""Figures for the chapter on why kNN works, and when it stops."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..distances import Array
from .pictures import images
from .style import BLACK, BLUE, GRAY, GREEN, RED, axes
from .validation import log_ticks


def two_bells(x: Array, height_a: Array, height_b: Array) -> Figure:
    """Two classes' curves with their overlap shaded, above the chance of the second class."""
    figure, (top, bottom) = plt.subplots(2, figsize=(6.6, 4.6), sharex=True, height_ratios=[3, 2])
    top.plot(x, height_a, color=BLUE, label="class A")
    top.plot(x, height_b, "--", color=RED, label="class B")
    top.fill_between(x, np.minimum(height_a, height_b), color="#CCCCCC", label="Bayes error")
    top.set(title="Where the classes overlap, some mistakes are certain", ylabel="how common")
    top.set(xlim=(-4.5, 4.5), ylim=(0, None))
    top.legend()
    p = height_b / (height_a + height_b)
    bottom.plot(x, p, color=BLACK)
    bottom.set(xlabel="the feature", ylabel="p, the chance of B", yticks=[0, 0.5, 1])
    bottom.grid(True, axis="y")
    for ax, curve, color in [(top, height_a, BLUE), (top, height_b, RED), (bottom, p, BLACK)]:
        ax.axvline(0.5, color=GRAY, linewidth=0.8, linestyle=":")
        ax.plot(0.5, np.interp(0.5, x, curve), "o", color=color)
    bottom.text(0.6, 0.06, "our query")
    return figure


def two_tosses(p: float) -> Figure:
    """The four outcomes of two tosses as areas, and the chance that they differ for every p."""
    figure, (square, ax) = plt.subplots(1, 2, figsize=(7.4, 3.5), width_ratios=[1, 1.2])
    sides = [(0.0, p, "p"), (p, 1 - p, "(1−p)")]
    for left, width, across in sides:
        for bottom, height, up in sides:
            wrong = across != up
            color = "#F5C9A8" if wrong else "#EEEEEE"
            square.bar(left, height, width, bottom, align="edge", color=color, edgecolor="white")
            text = f"wrong\n{across}{up}" if wrong else "right"
            square.text(left + width / 2, bottom + height / 2, text, ha="center", va="center")
    middles = [p / 2, (1 + p) / 2]
    square.set_xticks(middles, ["B", "A"])
    square.set_yticks(middles, ["B", "A"])
    square.set(xlabel="the query's label", ylabel="the neighbor's label", aspect=1)
    square.set(title=f"Two tosses, with p = {p:.2f}", xlim=(0, 1), ylim=(0, 1))

    every_p = np.linspace(0, 1, 201)
    r = np.minimum(every_p, 1 - every_p)
    ax.plot(every_p, 2 * r, ":", color=GRAY, label="twice the best")
    ax.plot(every_p, 2 * r * (1 - r), color=RED, label="the copier")
    ax.plot(every_p, r, "--", color=BLACK, label="the best, r")
    ax.set(xlabel="p, the chance of B", ylabel="chance of a mistake", ylim=(0, 1.3))
    ax.set(title="Never more than twice the best", yticks=[0, 0.25, 0.5, 0.75, 1])
    ax.legend(loc="upper left")
    return figure


def error_curves(mean: pd.DataFrame, error: pd.DataFrame, levels: dict[str, float]) -> Axes:
    """Two curves of error rates with error bars, against named horizontal lines."""
    ax = axes(None, (7, 3.9))
    for name, color, marker in zip(mean.columns, [RED, BLUE], "os", strict=True):
        ax.errorbar(mean.index, mean[name], error[name], color=color, marker=marker, label=name)
    for name, level in levels.items():
        ax.axhline(level, color=BLACK, linestyle="--", linewidth=0.9, zorder=1)
        ax.text(1.01, level, name, va="center", transform=ax.get_yaxis_transform())
    log_ticks(ax, mean.index, "")
    ax.locator_params(axis="y", steps=[1, 2, 5, 10])
    ax.grid(False)
    ax.set_ylabel("error rate (± one standard error)")
    return ax


def convergence(
    mean: pd.DataFrame, error: pd.DataFrame, bayes: float, limit: float, bound: float
) -> Axes:
    """Simulated error against training rows, beside what the theory predicts."""
    levels = {"Bayes error": bayes, "predicted limit\nfor k = 1": limit, "Cover-Hart bound": bound}
    ax = error_curves(mean, error, levels)
    ax.set(xlabel="n, the number of training rows", title="The simulation meets the theory")
    ax.legend(loc="upper right")
    return ax


def noise_features(mean: pd.DataFrame, error: pd.DataFrame, bayes: float, bound: float) -> Axes:
    """Simulated error against the number of features, when only one of them is useful."""
    levels = {"Bayes error": bayes, "Cover-Hart bound": bound, "guessing": 0.5}
    ax = error_curves(mean, error, levels)
    ax.set(xlabel="m, the number of features (one is useful)", title="Noise buries the signal")
    ax.legend(loc="upper left", bbox_to_anchor=(0, 0.92))
    return ax


def concentration(relative: dict[int, Array]) -> Figure:
    """A histogram of distances, relative to their mean, for each number of features."""
    figure, panels = plt.subplots(len(relative), figsize=(6.6, 4.2), sharex=True)
    for ax, (m, distances) in zip(panels, relative.items(), strict=True):
        ax.hist(distances, bins=110, range=(0, 2.2), color=BLUE)
        ax.set_title(f"{m:,} features: the nearest row is at {distances.min():.0%} of the average")
        ax.set_ylabel("rows")
    panels[-1].set_xlabel("distance from the query, divided by the average distance")
    return figure


def principal_components(cloud: Array, pca: Any) -> Figure:
    """A fitted PCA's two directions, and the points moved onto the first."""
    figure, (left, right) = plt.subplots(1, 2, figsize=(7.4, 3), sharex=True, sharey=True)
    arrows = 1.6 * np.sqrt(pca.explained_variance_)[:, None] * pca.components_
    for name, arrow, shift in zip(["first", "second"], arrows, [(4, -3), (-30, 7)], strict=True):
        style = {"arrowstyle": "-|>", "color": RED, "linewidth": 2, "shrinkA": 0}
        left.annotate("", pca.mean_ + arrow, pca.mean_, arrowprops=style)
        left.annotate(name, pca.mean_ + arrow, shift, textcoords="offset points")
    moved = pca.mean_ + pca.transform(cloud)[:, :1] * pca.components_[0]
    right.plot(*np.stack([cloud, moved]).transpose(2, 0, 1), color=GRAY, linewidth=0.8)
    right.plot(*moved.T, "s", color=GREEN, markersize=3)
    for ax, title in [(left, "The two principal components"), (right, "Keeping only the first")]:
        ax.plot(*cloud.T, "o", color=BLUE, alpha=0.5, markersize=4)
        ax.set(title=title, xlabel="feature 1", ylabel="feature 2", aspect=1)
        ax.margins(0.15)
        ax.label_outer()
    return figure


def components_curve(accuracy: pd.Series) -> Axes:
    """Validation accuracy against the number of principal components kept."""
    ax = axes(None, (6.4, 3.4))
    ax.plot(accuracy, "o-", color=BLUE)
    log_ticks(ax, accuracy.index, "principal components kept")
    ax.set(ylabel="validation accuracy", title="A few directions do better than all of them")
    return ax


def before_and_after(noisy: Array, rebuilt: Array) -> Array:
    """Noisy images above the same images rebuilt from their principal components."""
    grid = images(np.clip(np.vstack([noisy, rebuilt]), 0, 255), columns=len(noisy))
    grid[0, 0].set_ylabel("noisy")
    grid[1, 0].set_ylabel("after PCA")
    return grid
