"""The figures of chapter 1: the four films, and the method drawn step by step."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from ..models import KNNClassifier
from ..pairwise import pairwise_distances
from .notes import note
from .points import decision_regions, region_panels, scatter
from .style import BLACK, GRAY, as_text, axes, class_style, legend_beside

TITLE_OFFSETS = [(8, 0), (8, 0), (-8, -3), (8, 0)]  # in points, clear of the other films


def draw_films(films: Any, genres: Any, query: Any, ax: Axes, legend: bool = True) -> None:
    """Plot the films with both axes on one scale, so that distances look as long as they are."""
    scatter(films, genres, query, ax, legend)
    ax.set(xlabel="fights", ylabel="kisses", xlim=(-10, 130), ylim=(-10, 115), aspect="equal")


def film_map(films: Any, genres: Any, titles: list[str], query: Any) -> None:
    """The four films by name, and the query among them."""
    ax = axes(None, (6.8, 3.9))
    draw_films(films, genres, query, ax)
    for film, title, offset in zip(films, titles, TITLE_OFFSETS, strict=False):
        note(ax, as_text(title), film, offset)
    note(ax, "the new film", query, (0, 11), fontweight="bold")
    ax.set(xlim=(-10, 160), title="Similar films land close together")


def triangle(query: Any, film: Any, title: str) -> None:
    """The right triangle whose long side joins the query to an action film below it."""
    ax = axes(None, (5.4, 3.5))
    (x0, y0), (x1, y1) = query, film
    ax.plot([x0, x0, x1], [y0, y1, y1], color=GRAY, linestyle="--")
    ax.plot([x0, x1], [y0, y1], color=BLACK)
    ax.scatter(x0, y0, marker="*", s=300, color=BLACK, edgecolor="white", zorder=3)
    ax.scatter(x1, y1, s=90, zorder=3, **class_style(0))
    note(ax, f"the new film ({x0}, {y0})", query, (12, 2))
    note(ax, f"{as_text(title)} ({x1}, {y1})", film, (10, 0))
    note(ax, f"{abs(y1 - y0)} kisses", (x0, (y0 + y1) / 2), (-7, 0))
    note(ax, f"{abs(x1 - x0)} fights", ((x0 + x1) / 2, y1), (0, -7))
    note(ax, "the distance", ((x0 + x1) / 2, (y0 + y1) / 2), (9, 3), fontweight="bold")
    ax.set(xlim=(x0 - 8, x1 + 15), ylim=(y1 - 4, y0 + 3), xlabel="fights", ylabel="kisses")
    ax.set(aspect="equal", title="Two gaps make a right triangle")
    ax.locator_params(steps=[5, 10])


def steps(films: Any, genres: Any, query: Any, k: int) -> None:
    """Measure, keep the nearest and vote, side by side."""
    measure, keep, vote = plt.subplots(1, 3, figsize=(7.4, 2.7), width_ratios=[4, 4, 3])[1]
    lengths = pairwise_distances([query], films)[0]
    order = lengths.argsort()
    for ax, joined in ((measure, order), (keep, order[:k])):
        draw_films(films, genres, query, ax, legend=False)
        for i in joined:
            ax.plot(*np.transpose([query, films[i]]), color="#555555", linewidth=0.9, zorder=1)
    keep.add_patch(Circle(query, lengths[order[k - 1]], fc="#F0F0F0", ec=GRAY, zorder=0))
    classes = sorted(set(genres))
    for number, label in enumerate(classes):
        count = sum(genres[i] == label for i in order[:k])
        vote.scatter([number] * count, range(1, count + 1), s=330, **class_style(number))
    vote.set_xticks(range(len(classes)), [as_text(label) for label in classes])
    vote.set(xlim=(-0.6, len(classes) - 0.4), ylim=(0.4, k + 0.5), yticks=range(1, k + 1))
    vote.set(title="3. Vote", ylabel="votes", box_aspect=1.19)
    measure.set_title("1. Measure")
    keep.set_title(f"2. Keep the nearest {k}")


def film_regions(model: KNNClassifier, films: Any, genres: Any, query: Any) -> None:
    """The genre that the model would give to every possible film."""
    ax = axes(None, (5.8, 3.9))
    draw_films(films, genres, query, ax)
    decision_regions(model, films, genres, ax, legend=False, resolution=500)
    note(ax, "called romance", (32, 72), (0, 0), fontweight="bold")
    note(ax, "called action", (98, 48), (0, 0), fontweight="bold")
    ax.set(xlabel="fights", ylabel="kisses", title=f"Every possible answer, with k = {model.k}")


def bill_regions(bills: Any, species: Any, ks: list[int]) -> None:
    """The penguins' decision regions at each k."""
    models = {f"k = {k}": KNNClassifier(k=k) for k in ks}
    region_panels(models, bills, species, xlabel="bill length (mm)", ylabel="bill depth (mm)")


def mistakes(bills: Any, species: Any, predicted: Any) -> None:
    """The test penguins by true species, with a ring around each one that was misnamed."""
    ax = scatter(bills, species, ax=axes(None, (6.8, 3.4)), legend=False)
    wrong = np.asarray(bills)[np.asarray(species) != predicted]
    ax.scatter(wrong[:, 0], wrong[:, 1], s=190, fc="none", ec=BLACK, label="mistake", gid="legend")
    ax.set(xlabel="bill length (mm)", ylabel="bill depth (mm)")
    ax.set_title("The mistakes are at the edges of the clusters")
    legend_beside(ax)
