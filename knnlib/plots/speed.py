"""Figures for the chapter on fast search."""

from collections.abc import Iterator
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Rectangle
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from ..distances import EARTH_RADIUS, Array
from ..models import KNNClassifier
from .points import decision_regions
from .style import BLACK, BLUE, GRAY, RED

STAR: dict[str, Any] = {"marker": "*", "s": 190, "color": BLACK, "edgecolor": "white", "zorder": 4}


def matrix_product() -> None:
    """Draw how a row of Q and a column of X.T make one entry of their product."""
    _, ax = plt.subplots(figsize=(4.6, 1.7))
    # Each table: its left edge, its columns, its rows, its name, and the cells to highlight.
    tables = [
        (0, 3, 4, "Q\na row\nper query", lambda i, j: i == 1),
        (6, 7, 3, "X.T\na column per\ntraining row", lambda i, j: j == 4),
        (16, 7, 4, "Q @ X.T\na dot product\nper pair", lambda i, j: (i, j) == (1, 4)),
    ]
    for left, columns, rows, name, highlighted in tables:
        for i, j in np.ndindex(rows, columns):
            color = RED if highlighted(i, j) else "#DCECF5"
            ax.add_patch(Rectangle((left + j, i - rows / 2), 1, 1, fc=color, ec="white", lw=1.5))
        ax.text(left + columns / 2, 2.5, name, ha="center", va="top")
    for x, sign in [(4.5, "@"), (14.5, "=")]:
        ax.text(x, 0, sign, ha="center", va="center", fontsize=16)
    ax.set(xlim=(-0.7, 23.3), ylim=(5.3, -2.3), aspect="equal")
    ax.set_axis_off()


def boxes(tree: Any, low: Array, high: Array, depth: int) -> Iterator[tuple[Array, Array]]:
    """Yield the corners of the boxes that the first `depth` levels of a KD-tree make."""
    if depth == 0 or not isinstance(tree, tuple):
        yield low, high
        return
    j, cut, below, above = tree
    on_axis = np.arange(len(low)) == j
    yield from boxes(below, low, np.where(on_axis, cut, high), depth - 1)
    yield from boxes(above, np.where(on_axis, cut, low), high, depth - 1)


def draw_boxes(ax: Axes, points: Array, tree: Any, depth: int) -> None:
    """Draw points in the unit square, inside the boxes of a KD-tree."""
    for low, high in boxes(tree, np.zeros(2), np.ones(2), depth):
        ax.add_patch(Rectangle(tuple(low), *(high - low), fill=False, color=BLUE, linewidth=0.9))
    ax.scatter(points[:, 0], points[:, 1], s=7, color=GRAY)
    ax.set(xlim=(-0.01, 1.01), ylim=(-0.01, 1.01), aspect="equal")
    ax.set_axis_off()


def tree_levels(points: Array, tree: Any, depths: list[int]) -> None:
    """Draw a KD-tree of points in the unit square at several depths."""
    _, panels = plt.subplots(1, len(depths), figsize=(7.4, 2.8))
    for ax, depth in zip(panels, depths, strict=True):
        draw_boxes(ax, points, tree, depth)
        ax.set_title(f"Level {depth}: {2**depth} boxes")


def tree_searches(points: Array, tree: Any, searches: list[tuple[Array, float, list]]) -> None:
    """Draw searches, each given as a query, its nearest distance and the rows measured."""
    _, panels = plt.subplots(1, len(searches), figsize=(7.2, 3.8))
    for ax, (query, radius, measured) in zip(panels, searches, strict=True):
        draw_boxes(ax, points, tree, depth=len(points))
        ax.scatter(*points[measured].T, s=24, color=RED, marker="^", zorder=3)
        ax.add_patch(Circle(tuple(query), radius, fill=False, color=BLACK))
        ax.scatter(query[0], query[1], **STAR | {"s": 110})
        ax.set_title(f"{len(measured)} of {len(points)} rows measured")


def tree_work(by_rows: dict[int, float], by_features: dict[int, float], n: int) -> None:
    """Draw the distances measured per query, against rows and (with n rows) against features."""
    _, (left, right) = plt.subplots(1, 2, figsize=(7.4, 3.2), sharey=True)
    for ax, work, brute in [
        (left, by_rows, [*by_rows]),
        (right, by_features, [n] * len(by_features)),
    ]:
        ax.plot(list(work), brute, "--", color=GRAY, label="brute force")
        ax.plot(list(work), list(work.values()), "o-", label="KD-tree")
    left.set(xscale="log", yscale="log", xlabel="rows", ylabel="distances per query")
    # Automatic limits pass through logarithms, whose last digit depends on the processor.
    left.set(xlim=(40, 1.5 * max(by_rows)), ylim=(8, 2 * max(by_rows)))
    left.set_title("More rows, with 2 features")
    left.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    left.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    left.legend()
    right.set(xlabel="features", title=f"More features, with {n:,} rows")
    right.locator_params(axis="x", integer=True)


def skipped_balls(places: Array, query: Array, balls: list[tuple[Array, float]]) -> None:
    """Draw the half of the globe around a query, and the balls that its search did not open."""
    _, ax = plt.subplots(figsize=(4.6, 4.6))
    view = frame(query)
    # A mesh over the visible half, as directions: toward the viewer, across and up.
    tilt, turn = np.meshgrid(np.linspace(0, np.pi / 2, 150), np.linspace(0, 2 * np.pi, 500))
    mesh = np.array([np.cos(tilt), np.sin(tilt) * np.cos(turn), np.sin(tilt) * np.sin(turn)])
    for center, radius in balls:
        depth = np.tensordot(view @ frame(center)[0], mesh, 1) - np.cos(radius / EARTH_RADIUS)
        if depth.max() > 1e-9:
            surface = [values.round(7) for values in (mesh[1], mesh[2], depth)]
            ax.contourf(*surface, levels=[0, 2], colors=[BLUE], alpha=0.13)
            ax.contour(*surface, levels=[0], colors=[BLUE], linewidths=0.8)
    seen = np.array([view @ frame(place)[0] for place in places]).round(6)
    front = seen[:, 0] > 0
    ax.scatter(seen[front, 1], seen[front, 2], s=5, color="#555555", linewidth=0)
    nearest = np.hypot(*seen[seen[:, 0].argmax(), 1:])
    ax.add_patch(Circle((0, 0), nearest, fill=False, color=RED, linewidth=1.5))
    ax.add_patch(Circle((0, 0), 1, fill=False, color=GRAY, clip_on=False))
    ax.scatter(0, 0, **STAR)
    ax.set(aspect="equal", title="One distance rules out each shaded ball")
    ax.set_axis_off()


def frame(place: Array) -> Array:
    """The directions up, east and north at a latitude and a longitude."""
    latitude, longitude = np.radians(place)
    east = np.array([-np.sin(longitude), np.cos(longitude), 0])
    up = np.array([east[1], -east[0], np.tan(latitude)]) * np.cos(latitude)
    return np.array([up, east, np.cross(up, east)])


def shortlist(bounds: Array, distances: Array, limit: float) -> None:
    """Draw each row's lower bound against its full distance, and the limit that filters them."""
    _, ax = plt.subplots(figsize=(6.2, 3.7))
    kept = bounds <= limit
    ax.scatter(bounds[~kept], distances[~kept], s=4, color=GRAY, linewidth=0)
    ax.scatter(bounds[kept], distances[kept], s=10, color=RED, marker="^", linewidth=0)
    ax.axline((0, 0), slope=1, color=BLUE, linewidth=1)
    ax.axvline(limit, color=BLACK, linestyle="--", linewidth=1)
    top = distances.max()
    ax.text(limit - 1, top, f"{kept.sum()} kept", ha="right", color=RED)
    ax.text(limit + 1, top, f"{np.sum(~kept):,} ruled out")
    ax.text(0.55 * top, 0.45 * top, "no row can lie\nbelow this line", color=BLUE, va="top")
    ax.set(xlabel="distance on some pixels (cheap)", ylabel="distance on all pixels")
    ax.set(ylim=(0, 1.1 * top), title="A cheap lower bound rules out most rows")


def condensed(X: Any, y: Any, kept: list[int]) -> None:
    """Draw the regions of one nearest neighbor, from all rows and from the kept ones."""
    _, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3.3), sharex=True, sharey=True)
    decision_regions(KNNClassifier(k=1), X, y, ax=left, legend=False, resolution=200)
    decision_regions(KNNClassifier(k=1), X.iloc[kept], y.iloc[kept], ax=right, resolution=200)
    for dots in [*left.collections, *right.collections]:
        dots.set(sizes=[14], linewidth=0.2)
    left.set_title(f"All {len(X):,} rows")
    right.set(title=f"The {len(kept)} that are kept", ylabel="")


def cells(points: Array, centers: Array, query: Array) -> None:
    """Draw points in the unit square, the cell of each center, and a search of one cell."""
    from scipy.spatial import Voronoi

    _, ax = plt.subplots(figsize=(6, 3.8))
    far = [[-9, -9], [-9, 9], [9, -9], [9, 9]]  # these close the outer cells
    diagram = Voronoi(np.vstack([centers, far]))
    for ridge in sorted(diagram.ridge_vertices):
        if -1 not in ridge:
            ax.plot(*diagram.vertices[ridge].round(6).T, color=BLUE, linewidth=0.9)
    cell_of = KNNClassifier(k=1).fit(centers, range(len(centers))).predict
    opened = cell_of(points) == cell_of([query])
    x, y = points[np.linalg.norm(points - query, axis=1).argmin()]
    ax.scatter(points[~opened, 0], points[~opened, 1], s=9, color=GRAY, label="skipped")
    ax.scatter(points[opened, 0], points[opened, 1], s=24, color=RED, marker="^", label="measured")
    ax.scatter(centers[:, 0], centers[:, 1], s=45, color=BLUE, marker="s", label="center of a cell")
    ax.scatter(query[0], query[1], label="query", **STAR)
    ax.scatter(x, y, s=110, facecolor="none", edgecolor=BLACK, label="true nearest row")
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(True)
    ax.set_title("One probe can miss")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), labelspacing=1)


def recall_curve(results: Any) -> None:
    """Draw recall against work, from a table that is indexed by the number of probes."""
    _, ax = plt.subplots(figsize=(6.4, 3.4))
    ax.plot(results["work"], results["recall"], "o-")
    for probes, row in results.iterrows():
        name = "1 probe" if probes == 1 else str(probes)
        ax.annotate(name, (row["work"], row["recall"]), (6, -12), textcoords="offset points")
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.set(xlabel="distances measured, as a share of brute force", ylabel="recall")
    ax.set(xlim=(0, None), title="The last few neighbors cost the most")
    ax.margins(y=0.12)
    ax.grid(True, axis="y")
