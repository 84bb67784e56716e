"""Show why a model gave the answer it did."""

from dataclasses import dataclass
from html import escape
from typing import Any, Self

import pandas as pd

from .guards import Array, divide
from .search import Neighbors

SHOWN = 20  # voters displayed; the tables hold them all


@dataclass(frozen=True, repr=False, eq=False)
class Explanation:
    """The vote behind one prediction.

    Attributes
    ----------
    prediction
        What the model predicts; None for `NearestNeighbors`, whose voters have only a distance.
    voters : DataFrame
        Every training row that voted, nearest first, with its ``label``, its ``distance`` and
        its ``weight``, which is its share of the vote. Ties can make more than k of them.
    features : DataFrame
        For the same rows, each feature's share of the distance; all 0 for an exact match.
        Under Mahalanobis distance a share can be negative: that gap makes the others less odd.
        Text and other objects have no features.
    rows : array
        The voters' positions in the training table, counted from 0.
    """

    prediction: Any
    voters: pd.DataFrame
    features: pd.DataFrame
    rows: Array

    @classmethod
    def of(
        cls, prediction: Any, near: Neighbors, facts: dict, votes: Any = None, labels: Any = None
    ) -> Self:
        """Lay out what `NearestNeighbors.voters` gives, with each point's vote and row's label."""
        slots, names, parts = facts["slots"], facts["names"], facts["parts"]
        voters = pd.DataFrame({"distance": near.distances[0, slots]}, names)
        shares = divide(parts, parts.sum(axis=1, keepdims=True))
        features = pd.DataFrame(shares, names, facts["features"])
        if votes is None:
            return cls(prediction, voters, features, facts["rows"])
        voters.insert(0, "label", labels)
        voters["weight"] = votes[0, slots] / votes.sum() / near.counts[0, slots]
        voted = votes[0, slots] > 0
        return cls(prediction, voters[voted], features[voted], facts["rows"][voted])

    def _headline(self) -> str:
        shown = f"{self.prediction:.6g}" if isinstance(self.prediction, float) else self.prediction
        count = len(self.voters)
        more = "s" * (count > 1) + f" (the nearest {SHOWN} are shown)" * (count > SHOWN)
        if self.prediction is None:
            return f"{count} neighbor{more}"
        return f"Prediction: {shown}, from {count} voter{more}"

    def _table(self) -> pd.DataFrame:
        table = self.voters.head(SHOWN).copy()
        table["distance"] = [f"{d:.4g}" if d < 1e3 else f"{d:.6g}" for d in table["distance"]]
        if "weight" in table:
            table["weight"] = [f"{weight:.3g}" for weight in table["weight"]]
        if not self.features.empty:
            shares = self.features.head(SHOWN).round(9)  # so that rounding cannot pick the largest
            table["largest part of distance"] = [
                f"{row.idxmax()} ({row.max():.0%})" if row.any() else "(no gap)"
                for _, row in shares.iterrows()
            ]
        return table

    def __repr__(self) -> str:
        return f"{self._headline()}\n{self._table().to_string()}"

    def _repr_html_(self) -> str:
        # The classes keep MathJax away from labels that have dollar signs in them.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<p>{escape(self._headline())}</p>{self._table().to_html(border=0)}</div>"
        )
