"""Figures for the chapter on regression."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..distances import Array
from ..models import KNNRegressor
from .style import BLACK, BLUE, GRAY, RED, axes

LABELS = {"xlabel": "cement (kg per cubic meter)", "ylabel": "strength (MPa)"}
DOTS: dict[str, Any] = {"s": 12, "color": BLUE, "alpha": 0.45, "linewidth": 0}


def one_average(model: KNNRegressor, X: Array, y: Array, query: float) -> Axes:
    """A few rows of one feature, the query's neighbors among them, and their average."""
    ax = axes(None, (6.4, 3.4))
    distances, rows = model.kneighbors([[query]])
    edges = query - distances.max() - 6, query + distances.max() + 6
    prediction = model.predict([[query]])[0]
    ax.axvspan(*edges, color="#EEEEEE", zorder=0)
    ax.scatter(X, y, s=55, facecolor="white", edgecolor=BLUE, label="other samples")
    ax.scatter(X[rows[0]], y[rows[0]], s=55, color=BLUE, label="neighbors")
    ax.vlines(X[rows[0], 0], y[rows[0]], prediction, color=BLUE, linewidth=0.8)
    ax.hlines(prediction, *edges, color=BLACK, linewidth=0.8)
    ax.scatter(query, prediction, s=220, marker="*", color=BLACK, label="prediction", zorder=3)
    ax.set(title="The prediction is the neighbors' average height", **LABELS)
    ax.legend()
    return ax


def draw_predictions(ax: Axes, model: Any, X: pd.DataFrame, **style: Any) -> None:
    """Draw a fitted model's prediction across the range of X's one column."""
    queries = pd.DataFrame(np.linspace(X.min(), X.max(), 900), columns=X.columns)
    ax.plot(queries, model.predict(queries), **style)


def curves(models: dict[str, KNNRegressor], X: pd.DataFrame, y: pd.Series) -> Figure:
    """Fit an even number of models on one feature, and draw each in its own panel."""
    lines = len(models) // 2
    size = 7.4, 0.8 + 2.1 * lines
    figure, panels = plt.subplots(lines, 2, figsize=size, sharex=True, sharey=True)
    for ax, (name, model) in zip(panels.flat, models.items(), strict=True):
        ax.scatter(X, y, **DOTS)
        draw_predictions(ax, model.fit(X, y), X, color=RED, linewidth=1.2)
        ax.set(title=name, **LABELS)
        ax.label_outer()
    return figure


def beyond(models: dict[str, Any], X: pd.DataFrame, y: pd.Series, seen: pd.Series) -> Axes:
    """Two fitted models' predictions, over the rows that they saw and those they did not."""
    ax = axes(None, (6.6, 4))
    ax.scatter(X[seen], y[seen], label="training rows", **DOTS)
    ax.scatter(X[~seen], y[~seen], s=14, marker="x", color=GRAY, linewidth=0.9, label="hidden rows")
    ax.axvline(X[seen].to_numpy().max(), color=GRAY, linestyle=":", linewidth=1)
    for (name, model), color, line in zip(models.items(), [RED, BLACK], ["-", "--"], strict=True):
        draw_predictions(ax, model, X, color=color, linestyle=line, label=name)
    ax.set(title="Where the data ends, kNN goes flat", **LABELS)
    ax.legend(loc="upper left")
    return ax


def aging(age: pd.Series, strength: pd.Series) -> Figure:
    """Strength against age, on a plain and a logarithmic axis, for some long-tested mixtures."""
    figure, (plain, log) = plt.subplots(1, 2, figsize=(7.4, 3.2), sharey=True)
    table = pd.DataFrame({"age": age, "strength": strength})
    for _, tests in table.groupby(level=0):
        means = tests.groupby("age")["strength"].mean()
        if len(means) >= 5 and means.index.max() >= 180:
            for ax in (plain, log):
                ax.plot(means, "o-", color=BLUE, alpha=0.5, linewidth=1, markersize=3)
    plain.set(title="One line per mixture", xlabel="age (days)", ylabel=LABELS["ylabel"])
    log.set(title="The same, on a logarithmic scale", xlabel="age (days)", xscale="log")
    log.set_xticks([3, 7, 28, 90, 365], ["3", "7", "28", "90", "365"])
    log.minorticks_off()
    return figure


def predicted_against_true(truth: pd.Series, predictions: dict[str, Array]) -> Figure:
    """Each model's predictions against the truth. A perfect model would follow the diagonal."""
    figure, panels = plt.subplots(1, len(predictions), figsize=(7.2, 3.7), sharex=True, sharey=True)
    for ax, (name, predicted) in zip(panels, predictions.items(), strict=True):
        ax.scatter(truth, predicted, **DOTS)
        ax.axline((0, 0), slope=1, color=BLACK, linewidth=0.9, label="perfect")
        ax.set(
            title=name, xlabel="true strength (MPa)", ylabel="predicted strength (MPa)", aspect=1
        )
        ax.set(xlim=(-5, 90), ylim=(-5, 90))
        ax.label_outer()
    panels[0].legend(loc="upper left")
    return figure
