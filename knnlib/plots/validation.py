"""Figures for the chapter on choosing k."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter

from ..distances import Array
from ..models import KNNClassifier
from ..selection import KChoice
from .points import region_panels, scatter
from .style import BLACK, BLUE, GRAY, RED, axes


def regions_by_k(X: Array, y: Array, ks: list[int]) -> Figure:
    """Decision regions for four values of k."""
    models = {f"k = {k}": KNNClassifier(k=k) for k in ks}
    return region_panels(models, X, y, 160, xlabel="feature 1", ylabel="feature 2")


def boundaries(samples: list[tuple[Array, Array]], ks: list[int]) -> Figure:
    """For each k, the boundary between two classes as learned from each of several samples."""
    figure, panels = plt.subplots(1, len(ks), figsize=(7.4, 2.7), sharey=True)
    across, up = np.meshgrid(np.linspace(-1.5, 2.5, 60), np.linspace(-1.2, 1.7, 50))
    all_rows, all_labels = map(np.concatenate, zip(*samples, strict=True))
    grid = np.column_stack([across.ravel(), up.ravel()])
    for ax, k in zip(panels, ks, strict=True):
        scatter(all_rows, all_labels, ax=ax, legend=False)
        plt.setp(ax.collections, alpha=0.3)
        for X, y in samples:
            share = KNNClassifier(k=k).fit(X, y).predict_proba(grid)[:, 0].reshape(up.shape)
            ax.contour(across, up, share, [0.5], colors=BLACK, linewidths=0.6, alpha=0.7, zorder=3)
        ax.set(title=f"k = {k}", xlim=(-1.5, 2.5), ylim=(-1.2, 1.7))
        ax.set(xlabel="feature 1", ylabel="feature 2")
        ax.label_outer()
    return figure


def log_ticks(ax: Axes, ticks: Any, label: str) -> None:
    """Make the x axis logarithmic with plainly written ticks, and the y axis percentages."""
    ax.set(xscale="log", xlabel=label)
    ax.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    ax.xaxis.set_minor_locator(NullLocator())
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.grid(True, axis="y")


def training_and_validation(curves: pd.DataFrame) -> Axes:
    """Accuracy on training and on validation rows, from a table indexed by k."""
    ax = axes(None)
    ax.plot(curves["training"], "s--", color=GRAY, label="on the training rows")
    ax.plot(curves["validation"], "o-", color=RED, label="on the validation rows")
    log_ticks(ax, [1, 3, 5, 15, 45, 120, 200], "k (logarithmic scale)")
    ax.text(1, 0.82, "overfitting", style="italic")
    ax.text(45, 0.76, "underfitting", style="italic")
    ax.set(ylabel="accuracy", title="The training rows point to the wrong k")
    ax.legend(loc="lower left")
    return ax


def folds(count: int = 5) -> Axes:
    """Which rows train and which validate in each round of cross-validation."""
    ax = axes(None, (7, 2.7))
    for turn, fold in np.ndindex(count, count):
        role, color = ("validate", RED) if turn == fold else ("train", "#C7E0EE")
        ax.barh(turn, 0.96, 0.84, left=fold, color=color)
        ink = "white" if turn == fold else BLACK
        ax.text(fold + 0.48, turn, role, ha="center", va="center", color=ink)
    middle = (count - 1) / 2
    ax.barh(middle, 1.3, count - 0.16, left=count + 0.2, color="#DDDDDD")
    ax.text(count + 0.85, middle, "test rows,\nlocked away", ha="center", va="center")
    ax.set_xticks(np.arange(count) + 0.48, [f"fold {i + 1}" for i in range(count)])
    ax.set_yticks(range(count), [f"round {i + 1}" for i in range(count)])
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
    ax.invert_yaxis()
    return ax


def compare(results: dict[str, KChoice], title: str) -> Axes:
    """Several cross-validation curves on one pair of axes."""
    ax = axes(None)
    for name, result in results.items():
        result.plot(ax, name)
    ax.set_title(title)
    return ax


def rules_of_thumb(trials: dict[str, KChoice]) -> Figure:
    """Each data set's curve, with lines at k = 20 and at the root of a round's training rows."""
    figure, panels = plt.subplots(1, len(trials), figsize=(7.5, 3.2))
    for ax, (name, trial) in zip(panels, trials.items(), strict=True):
        trial.plot(ax)
        n = np.count_nonzero(trial.folds)  # the rows outside fold 0
        rules = [
            ax.axvline(20, color=BLACK, linestyle=":", linewidth=1.2),
            ax.axvline(np.sqrt(n), color=RED, linestyle="--", linewidth=1.2),
        ]
        log_ticks(ax, [tick for tick in (1, 10, 100, 1000) if tick <= trial.ks.max()], "k")
        ax.locator_params(axis="y", nbins=5, steps=[1, 2, 10])
        ax.set(title=name, ylabel="cross-validated accuracy" if ax is panels[0] else "")
        ax.legend().remove()
    figure.legend(rules, ["k = 20", "k = √n"], loc="outside lower center", ncols=2)
    return figure


def learning_curve(errors: pd.DataFrame) -> Axes:
    """Validation error against training rows, from one row per shuffle and one column per size."""
    ax = axes(None, (6.4, 3.4))
    ax.errorbar(errors.columns, errors.mean(), errors.sem(), marker="o", color=BLUE, capsize=3)
    ax.set(xlabel="training rows", ylabel="validation error", ylim=(0, None))
    ax.set_title("The first rows are worth the most")
    ax.locator_params(axis="y", steps=[1, 5, 10])
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.grid(True, axis="y")
    return ax
