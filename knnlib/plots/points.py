"""Figures of rows with two features."""

import copy
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from ..distances import Array
from ..inputs.labels import as_labels, distinct
from ..inputs.tables import one_row
from ..models import KNN, KNNClassifier
from ..ruler import Ruler
from .style import BLACK, as_text, axes, class_style, legend_beside

MOST_CLASSES = 30  # more cannot be told apart in a figure


def scatter(X: Any, y: Any, query: Any = None, ax: Axes | None = None, legend: bool = True) -> Axes:
    """Plot rows of two features, with a color and a marker for each class.

    Rows that share a spot look like their commonest class.
    `query` is one more row, drawn as a star. Returns the axes, as every plot here does.
    """
    rows, names = two_columns(X)
    classes, codes = distinct(as_labels(y, len(rows)))
    if len(classes) > MOST_CLASSES:
        raise ValueError(f"y has {len(classes)} classes; a figure can show {MOST_CLASSES}.")
    ax = axes(ax)
    size = float(np.clip(400 / np.sqrt(len(rows)), 8, 80))
    shown = commonest_at_spot(rows, codes)
    for number, label in enumerate(classes):
        style = class_style(number)
        style.update(s=size, edgecolor="white", linewidth=size / 100)
        spots = rows[shown & (codes == number)]
        ax.scatter(*spots.T, label=as_text(label), gid="legend", zorder=2, **style)
    if query is not None:
        star: dict[str, Any] = {"marker": "*", "s": 260, "color": BLACK, "edgecolor": "white"}
        ax.scatter(*point_like(X, query), label="query", gid="legend", zorder=3, **star)
    ax.set(xlabel=as_text(names[0]), ylabel=as_text(names[1]))
    if legend:
        legend_beside(ax)
    return ax


def commonest_at_spot(rows: Array, codes: Array) -> Array:
    """Whether each row is of the commonest class at its spot. The others would cover those."""
    spots = np.unique(rows, axis=0, return_inverse=True)[1].ravel()
    counts = np.zeros((spots.max() + 1, codes.max() + 1), dtype=np.int32)
    np.add.at(counts, (spots, codes), 1)
    return counts[spots, codes] == counts.max(axis=1)[spots]


def neighbors(
    model: KNN, X: Any, y: Any, query: Any, ax: Axes | None = None, legend: bool = True
) -> Axes:
    """Plot the rows that a model was fitted on, and join a query to each row that votes."""
    ax = scatter(X, y, query, ax, legend)
    start = point_like(X, query)
    for end in two_columns(X)[0][model.explain(query).rows]:
        ax.plot(*np.transpose([start, end]), color="#555555", linewidth=1, zorder=1)
    return ax


def decision_regions(
    model: KNNClassifier,
    X: Any,
    y: Any,
    ax: Axes | None = None,
    legend: bool = True,
    resolution: int = 300,
) -> Axes:
    """Shade the plane by the class that would be predicted there, behind the rows X, y.

    A copy of `model` is fitted on X and y, so it need not be fitted itself. `resolution` is the
    number of queries along each side.
    """
    if not isinstance(model, KNNClassifier):
        raise TypeError(f"decision_regions needs a KNNClassifier, not {model!r}.")
    ax = scatter(X, y, ax=ax, legend=legend)
    shade(model, X, y, ax, resolution)
    return ax


def region_panels(
    models: dict[str, Any], X: Any, y: Any, resolution: int = 200, **labels: str
) -> Figure:
    """The decision regions of several classifiers, from any library, each under its name.

    `labels` may give an `xlabel` and a `ylabel` in place of the columns' names.
    """
    lines, columns = (2, 2) if len(models) == 4 else (1, len(models))
    size = (7.4, 5.2 if lines == 2 else 3.5 if columns < 3 else 3.1)
    figure, panels = plt.subplots(lines, columns, figsize=size, sharex=True, sharey=True)
    for ax, (title, model) in zip(np.ravel(panels), models.items(), strict=True):
        scatter(X, y, ax=ax, legend=False).set(title=title, **labels)
        dot = np.clip(400 / np.sqrt(len(y)), 8, 80) * min(1, (2 / columns) ** 2)
        plt.setp(ax.collections, sizes=[dot], linewidth=dot / 100)
        shade(model, X, y, ax, resolution)
        ax.locator_params(axis="x", nbins=10 // columns)
        ax.label_outer()
    entries = ax.get_legend_handles_labels()
    figure.legend(*entries, loc="outside lower center", ncols=5, markerscale=np.sqrt(40 / dot))
    return figure


def shade(model: Any, X: Any, y: Any, ax: Axes, resolution: int) -> None:
    """Fit a copy of a classifier, and color the axes' background by its predictions."""
    rows, _ = two_columns(X)
    labels = as_labels(y, len(rows))
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    middles = (np.arange(resolution) + 0.5) / resolution
    grid = np.meshgrid(left + (right - left) * middles, bottom + (top - bottom) * middles)
    winners = copy.deepcopy(model).fit(rows, labels).predict(np.dstack(grid).reshape(-1, 2))
    colors = np.ones((len(winners), 3))
    for number, label in enumerate(distinct(labels)[0]):
        colors[winners == label] = to_rgb(class_style(number)["color"])
    pale = 0.78 + 0.22 * colors.reshape(resolution, resolution, 3)
    extent = (left, right, bottom, top)
    ax.imshow(pale, extent=extent, origin="lower", aspect=ax.get_aspect(), zorder=0)


def two_columns(X: Any) -> tuple[Array, list]:
    """A table of two numeric features as an array, and the features' names."""
    ruler = Ruler("euclidean")
    rows = ruler.read(X, "the plot")
    if rows.shape[1] != 2:
        raise ValueError(f"This plot needs exactly two columns, but X has {rows.shape[1]}.")
    return rows.astype(float), ruler.columns.names or ["feature 0", "feature 1"]


def point_like(X: Any, query: Any) -> Array:
    """One query's coordinates, in the order of X's columns."""
    ruler = Ruler("euclidean")
    ruler.read(X, "the plot")
    return ruler.columns.encode(one_row(query))[0]
