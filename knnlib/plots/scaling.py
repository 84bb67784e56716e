"""Figures for the chapter on scaling."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..distances import Array
from ..models import KNNClassifier
from ..scaling import SCALINGS, mute_constants, standard
from .points import neighbors, region_panels, scatter
from .style import BLACK, BLUE, RED, legend_beside

RAW_LABELS = {"xlabel": "bill length (mm)", "ylabel": "body mass (g)"}
Z_LABELS = {"xlabel": "bill length, scaled", "ylabel": "body mass, scaled"}


def ringed_voters(model: KNNClassifier, X: pd.DataFrame, y: Any, query: Any) -> Axes:
    """A query among the penguins, with a ring around each bird that votes."""
    ax = neighbors(model, X, y, query, legend=False)
    voters = X.to_numpy()[model.explain(query).rows].T
    ring: dict[str, Any] = {"s": 110, "facecolor": "none", "edgecolor": BLACK, "zorder": 3}
    ax.scatter(*voters, label="voter", gid="legend", **ring)
    ax.set(title="Are these really the nearest five?", **RAW_LABELS)
    legend_beside(ax)
    return ax


def true_to_scale(X: pd.DataFrame, y: Any, scaled: pd.DataFrame) -> Figure:
    """The penguins before and after scaling, with a unit equally long on both axes."""
    figure, (left, right) = plt.subplots(1, 2, figsize=(7.4, 3.4))
    scatter(X, y, ax=left, legend=False)
    left.set(title="Raw: only mass is visible", **RAW_LABELS)
    scatter(scaled, y, ax=right).set(title="Scaled: both features count", **Z_LABELS)
    for ax in (left, right):
        ax.set_aspect("equal", adjustable="datalim")
    return figure


def regions_side_by_side(models: dict[str, KNNClassifier], X: Any, y: Any) -> Figure:
    """Each model's decision regions, under its name."""
    return region_panels(models, X, y, 300, **RAW_LABELS)


def squeezed(clean: pd.Series, spoiled: pd.Series) -> Figure:
    """Where each scaling puts the ordinary values of a column, with and without a typo in it."""
    figure, panels = plt.subplots(3, 1, figsize=(7, 4))
    ordinary = clean[clean == spoiled].to_numpy()
    for ax, name, learn in zip(
        panels, ["Min-max", "Standard", "Robust"], SCALINGS.values(), strict=True
    ):
        widths = []
        for height, column, color in [(1, clean, BLUE), (0, spoiled, RED)]:
            center, spread = learn(column.to_numpy()[:, None])
            values = (ordinary - center) / spread
            ax.plot(values, np.full(len(values), height), "|", color=color, markersize=11)
            widths.append(np.ptp(values))
        ax.set_title(f"{name}: the real bills keep {widths[1] / widths[0]:.0%} of their room")
        ax.set_yticks([1, 0], ["clean", "one typo"])
        ax.set_ylim(-0.7, 1.7)
    panels[-1].set_xlabel("scaled bill length (the typo itself is not drawn)")
    return figure


def batches(Z: pd.DataFrame, y: Any, versions: dict[str, pd.DataFrame]) -> Figure:
    """Two scalings of one batch of new rows, each drawn over the scaled training rows."""
    figure, panels = plt.subplots(1, 2, figsize=(7.4, 3.3), sharex=True, sharey=True)
    for ax, (name, batch) in zip(panels, versions.items(), strict=True):
        scatter(Z, y, ax=ax, legend=False).set(title=name, **Z_LABELS)
        plt.setp(ax.collections, alpha=0.4)
        points = batch[Z.columns].to_numpy().T
        ax.scatter(
            *points, marker="x", s=22, color=BLACK, label="new Gentoo", gid="legend", zorder=3
        )
        ax.label_outer()
    legend_beside(panels[-1])
    return figure


def standardized_digit(training_images: Array, images: Array) -> Figure:
    """Each pixel's spread, and the image with the largest z-score before and after scaling."""
    center, spread = standard(training_images)
    scaled = (images - center) / mute_constants(spread)
    worst = scaled.max(axis=1).argmax()
    pictures = {
        "Spread of each pixel": spread,
        "One digit": images[worst],
        "Its z-scores": scaled[worst],
    }
    figure, panels = plt.subplots(1, 3, figsize=(7.4, 2.3))
    for ax, (title, pixels) in zip(panels, pictures.items(), strict=True):
        figure.colorbar(ax.imshow(pixels.reshape(28, 28)), shrink=0.8)
        ax.set(title=title, xticks=[], yticks=[])
        ax.spines[:].set_visible(True)
    return figure
