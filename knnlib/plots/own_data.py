"""Figures for a table that we have never seen: any columns, and classes or numbers."""

import textwrap
from collections.abc import Iterable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.ticker import MaxNLocator
from pandas.api.types import is_numeric_dtype

from ..explanation import Explanation
from ..selection import KChoice
from .results import confusion_matrix, k_curve
from .style import BLACK, BLUE, COLORS, GRAY, RED, as_text, axes

MOST_BARS = 20
PALE = "#E3ECF3"
BASELINE: dict[str, Any] = {
    "color": BLACK,
    "linestyle": "--",
    "linewidth": 1.2,
    "label": "baseline",
}


def _names(labels: Iterable[Any]) -> list[str]:
    return [as_text(textwrap.fill(str(label), 32, max_lines=2)) for label in labels]


def _label_rows(ax: Axes, names: Iterable[Any], notes: list[str]) -> None:
    """Write each row's name on its left, and a note on its right."""
    ax.set_yticks(range(len(notes)), _names(names))
    right = ax.secondary_yaxis("right")
    right.set_yticks(range(len(notes)), notes)
    right.spines[:].set_visible(False)
    for side in ax, right:
        side.tick_params(axis="y", length=0)


def _bars(values: pd.Series, number_format: str) -> Axes:
    ax = axes(None, (6.4, 1 + 0.27 * len(values)))
    ax.barh(range(len(values)), values, color=BLUE, height=0.7)
    _label_rows(ax, values.index, list(map(number_format.format, values)))
    ax.set_ylim(len(values) - 0.4, -0.6)
    ax.margins(x=0.02)
    return ax


def blanks(table: pd.DataFrame) -> None:
    """Map the blank cells. Of a very wide table, show the columns that have most."""
    blank = table.isna()
    blank = blank.loc[:, blank.sum().rank(method="first", ascending=False) <= 2 * MOST_BARS]
    # In a long table a stripe stands for several rows, and shows if any of them is blank.
    stripes = blank.groupby(np.arange(len(blank)) * 500 // len(blank)).any()
    width = blank.shape[1]
    ax = axes(None, (6.4, 1.1 + 0.21 * width))
    extent = (0, len(table), width - 0.5, -0.5)
    colors = ListedColormap([PALE, RED])
    ax.imshow(stripes.T, cmap=colors, vmin=0, vmax=1, aspect="auto", extent=extent)
    ax.hlines(np.arange(width) + 0.5, 0, len(table), color="white", linewidth=2)
    _label_rows(ax, blank.columns, [f"{n} blank" if n else "" for n in blank.sum()])
    ax.spines[:].set_visible(False)
    ax.set_xlabel("row")
    ax.set_title("Blank cells are orange")


def labels(y: pd.Series) -> None:
    """Show how the labels are spread: a histogram of numbers, or the commonest classes."""
    if is_numeric_dtype(y):
        ax = axes(None, (6.4, 2.8))
        ax.hist(y, bins=30, color=BLUE, edgecolor="white")
        ax.set(xlabel=as_text(y.name), ylabel="rows")
        return
    counts = y.value_counts()
    ax = _bars(counts.head(MOST_BARS), "{:.0f}")
    more = f" (the commonest {MOST_BARS} of {len(counts)} classes)" * (len(counts) > MOST_BARS)
    ax.set(xlabel=f"rows{more}", ylabel=as_text(y.name))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))


def columns_alone(scores: pd.Series, baseline: float, scoring: str) -> None:
    """Rank the columns by how well each predicts alone; `scores` has the best first."""
    scores = scores.head(MOST_BARS)
    ax = _bars(scores, "{:z.2f}" if scores.max() < 1000 else "{:,.0f}")
    ax.axvline(baseline, **BASELINE)
    what = {"roc_auc": "ROC AUC", "mae": "MAE (lower is better)"}.get(scoring, scoring)
    ax.set_xlabel(f"cross-validated {what}, with one column alone")
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), borderpad=0)


def splits() -> None:
    """Draw three ways to hold out a quarter of a table of eight people with four visits each."""
    person, visit = np.divmod(np.arange(32), 4)
    ways = {
        "More rows like these": np.isin(np.arange(32), [2, 4, 11, 13, 16, 22, 25, 31]),
        "Other people": np.isin(person, [2, 5]),
        "Later rows": visit == 3,
    }
    _, panels = plt.subplots(1, 3, figsize=(6.4, 2.9), sharey=True)
    for ax, (title, test) in zip(panels, ways.items(), strict=True):
        ax.scatter(visit[~test] + 1, person[~test], color=BLUE, s=40, label="training row")
        ax.scatter(visit[test] + 1, person[test], color=RED, s=50, marker="s", label="test row")
        ax.set(title=title, xlabel="visit", xticks=range(1, 5), xlim=(0.4, 4.6), ylim=(7.7, -0.7))
        ax.set_yticks(range(8), list("ABCDEFGH"))
    panels[0].set_ylabel("person")
    ax.figure.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2)


def weights(values: np.ndarray, names: Iterable[Any]) -> None:
    """Rank the columns by their share of a learned distance's weights."""
    ranked = pd.Series(values, list(names)).round(6).sort_values(ascending=False, kind="stable")
    _bars(ranked.head(MOST_BARS), "{:.2f}").set_xlabel("weight in the learned distance")


def k_against_baseline(result: KChoice, baseline: float) -> None:
    """Draw the curve of scores against k, and the score that it has to beat."""
    ax = k_curve(result)
    ax.axhline(baseline, **BASELINE)
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), borderpad=0, ncols=2)


def mistakes(truth: pd.Series, predicted: np.ndarray) -> None:
    """Compare predictions with the truth. Beyond ten classes, the rarer ones are pooled."""
    if is_numeric_dtype(truth):
        ax = axes(None, (4.6, 4.2))
        ax.scatter(truth, predicted, s=14, alpha=0.6, linewidth=0)
        ends = [truth.min(), truth.max()]
        ax.plot(ends, ends, color=GRAY, linewidth=1, label="a perfect prediction")
        ax.set(xlabel=as_text(f"true {truth.name}"), ylabel=as_text(f"predicted {truth.name}"))
        ax.locator_params(nbins=4)
        ax.legend()
        return
    both = pd.Series([*truth, *predicted])
    both = both.where(both.isin(both.value_counts().index[:10]), "(all others)")
    confusion_matrix(both[: len(truth)], both[len(truth) :])


def voters(explanation: Explanation) -> None:
    """Draw each voter's distance as a bar, divided among the features that make it up."""
    near = explanation.voters.head(MOST_BARS)
    distances = near["distance"].replace(np.inf, 0)  # no feature in common, so nothing to draw
    parts = explanation.features.head(MOST_BARS).mul(distances, axis=0)
    largest = parts.sum().round(9).sort_values(ascending=False, kind="stable").index[:5]
    pieces = [(name, parts[name], color) for name, color in zip(largest, COLORS, strict=False)]
    if len(largest) < parts.shape[1]:
        pieces.append(("other features", parts.drop(columns=largest).sum(axis=1), GRAY))
    ax = axes(None, (6.4, 1.5 + 0.19 * len(near)))
    left = np.zeros(len(near))
    for _, widths, color in pieces:
        ax.barh(range(len(near)), widths, left=left, color=color, edgecolor="white")
        left = left + widths.to_numpy()
    votes = [f"{vote:.6g}" if isinstance(vote, float) else vote for vote in near["label"]]
    _label_rows(ax, [f"line {line}" for line in near.index], _names(votes))
    ax.set(xlabel="distance from the query", ylabel="voters, nearest first")
    ax.set(xlim=(0, 1.02 * left.max() or 1), ylim=(len(near) - 0.4, -0.6))
    names = _names(name for name, _, _ in pieces)
    ax.legend(ax.containers, names, loc="lower left", bbox_to_anchor=(0, 1), borderpad=0, ncols=2)


def two_columns(
    X: pd.DataFrame, y: pd.Series, seed: int = 0
) -> tuple[pd.DataFrame, pd.Series] | None:
    """Return a sample of the first two numeric columns that suits the explorable, if any does.

    Numeric labels become two classes, on either side of their median.
    """
    pair = X.select_dtypes("number").iloc[:, :2].dropna()
    y = y.loc[pair.index]
    if is_numeric_dtype(y):
        middle = y.median()
        y = (y > middle).map({True: f"above {middle:.6g}", False: f"up to {middle:.6g}"})
    y = y[y.isin(y.value_counts().index[:7])]
    y = y.sample(min(len(y), 500), random_state=seed)
    return (pair.loc[y.index], y) if pair.shape[1] == 2 and y.nunique() > 1 else None
