"""Checks for chapter 6, "Movies"."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from .. import pairwise_distances
from . import as_number, close, expect, expect_close, expect_matches, run


def exercise_1(answer: Any) -> None:
    """The most extra viewers that a hit can have and still beat an unrelated film."""
    extra = as_number(answer, "one number, the count of extra people")
    expect(extra != 22, "at 22 the two films are equally far away. The hit must be nearer.")
    expect(extra not in (11, 12), "the action film also differs in the romance's own 10 columns.")
    expect(extra not in (31, 32), "count only the extra people, not the 10 shared viewers.")
    hint = "For each pair of films, count the viewers who rated one and not the other."
    expect_close(extra, 10 + 12 - 1, hint)


def exercise_2(answer: Any) -> None:
    """Scale each row to length 1."""
    square = np.array([[3.0, 4], [5, 12]])
    given = square.copy()
    got = run(answer, given)
    expect((given == square).all(), "your function changed its input. Return a new array.")
    expect(not close(got, square / [5, 13]), "the lengths need keepdims=True to form a column.")

    def draw(rng: np.random.Generator) -> tuple:
        return (rng.integers(1, 6, rng.integers(2, 5, size=2)).astype(float),)

    expect_matches(
        answer,
        lambda rows: rows / np.linalg.norm(rows, axis=1, keepdims=True),
        draw,
        "Divide each row by the square root of its sum of squares.",
        mistakes={
            "you scaled the columns, not the rows.": lambda rows: (
                rows / np.linalg.norm(rows, axis=0)
            )
        },
    )


def exercise_3(answer: Any) -> None:
    """Recommend the film nearest to a viewer's liked films, on average."""

    def draw(rng: np.random.Generator) -> tuple:
        stars = rng.uniform(1, 5, (10, 8)) * (rng.random((10, 8)) < 0.6)
        stars[:, 0] += 1  # a film with no ratings has no direction
        stars *= rng.uniform(0.1, 1, (10, 1))  # long and short rows must count alike
        titles = [f"Film {letter}" for letter in "ABCDEFGHIJ"]
        liked = rng.choice(titles, rng.integers(1, 5), replace=False).tolist()
        return pd.DataFrame(stars, index=titles), liked

    def recommender(metric: str = "cosine", drop: bool = True) -> Callable:
        def recommend(ratings: pd.DataFrame, liked: list[str]) -> str:
            others = ratings.drop(index=liked) if drop else ratings
            distances = pairwise_distances(ratings.loc[liked], others, metric)
            return others.index[distances.mean(axis=0).argmin()]

        return recommend

    expect_matches(
        answer,
        recommender(),
        draw,
        "Average the cosine distances to all the liked films. Of the other films, return the "
        "title (not the position) with the least.",
        mistakes={
            "drop the liked films before you choose.": recommender(drop=False),
            'that is Euclidean distance. Ask for "cosine".': recommender("euclidean"),
        },
    )
