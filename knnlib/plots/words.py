"""Figures for the chapter on searching text."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.ticker import PercentFormatter

from .style import BLUE, GRAY, RED, class_style


def stripes(vectors: dict[str, Any], title: str) -> None:
    """Draw the start of each vector as a row of bars, up for positive and down for negative."""
    _, panels = plt.subplots(len(vectors), figsize=(6, 0.8 + 0.9 * len(vectors)), sharex=True)
    for ax, (name, vector) in zip(panels, vectors.items(), strict=True):
        start = np.asarray(vector[:40], dtype=float)
        ax.bar(np.arange(1, 41), start, color=np.where(start > 0, BLUE, RED))
        ax.set_title(name, fontweight="normal")
        ax.set(yticks=[0], ylim=1.05 * np.abs(start).max() * np.array([-1, 1]))
    panels[-1].set_xlabel(f"the first 40 of the {len(vector)} numbers")
    panels[0].figure.suptitle(title, x=0.01, ha="left", fontweight="bold", fontsize=10.5)


def accuracies(scores: dict[str, float]) -> None:
    """Draw a bar for each accuracy. The first is the baseline."""
    _, ax = plt.subplots(figsize=(6, 2.5))
    colors = [GRAY] + [class_style(number)["color"] for number in range(len(scores) - 1)]
    bars = ax.barh(list(scores), list(scores.values()), color=colors)
    ax.bar_label(bars, fmt="{:.0%}", padding=3)
    ax.set(xlim=(0, 1), xlabel="test entries given the right topic", title="One vote, three rulers")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.invert_yaxis()


def recall_curves(hits: dict[str, Any], kinds: Any) -> None:
    """Draw recall at k for each kind of query. `hits` marks each query's answer in its list."""
    _, panels = plt.subplots(1, 2, figsize=(6.8, 3.5), sharey=True)
    for ax, kind in zip(panels, ["synonym", "example"], strict=True):
        for number, (name, hit) in enumerate(hits.items()):
            recall = hit[np.asarray(kinds) == kind].mean(axis=0).cumsum()
            ax.plot(range(1, len(recall) + 1), recall, label=name, **class_style(number))
        ax.set(title=f"Asking with {kind}s", xlabel="k", xticks=[1, 5, 10], ylim=(0, 1))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.grid(True, axis="y")
    panels[0].set_ylabel("recall at k")
    panels[0].legend(loc="upper left", ncols=2)


def best_matches(answerable: Any, unanswerable: Any) -> None:
    """Draw the similarity of the nearest entry, with and without the answers in the dictionary."""
    _, ax = plt.subplots(figsize=(6, 3.3))
    edges = np.linspace(0, 1, 26).tolist()
    ax.hist(answerable, edges, color=BLUE, alpha=0.6, label="answer present")
    ax.hist(unanswerable, edges, color=RED, histtype="step", linewidth=2, label="answer removed")
    ax.set(xlabel="cosine similarity of the nearest entry", ylabel="queries")
    ax.set_title("Something is always nearest")
    ax.legend(loc="upper left")
