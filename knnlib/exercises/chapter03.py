"""Checks for chapter 3, "Distance between patterns"."""

import re
from typing import Any

import numpy as np

from . import as_named, close, expect, expect_close, expect_matches, expect_order, flatten


def exercise_1(answer: Any) -> None:
    """Two playlists that differ on three of the five songs in either."""
    hamming, jaccard = as_named(answer, "Hamming", "Jaccard")
    expect_order([hamming, jaccard], [3, 3 / 5])
    expect_close(hamming, 3, "For Hamming, count the places that differ. Do not divide.")
    expect(not close(jaccard, 3 / 8), "for Jaccard, leave out the places where both rows have 0.")
    expect(not close(jaccard, 2 / 5), "that is the Jaccard similarity. The distance is the rest.")
    expect_close(jaccard, 3 / 5, "Divide the differences by the places where either row has a 1.")


def exercise_2(answer: Any) -> None:
    """The correlation distance."""

    def r(a: np.ndarray, b: np.ndarray) -> float:
        return np.corrcoef(a, b)[0, 1]

    expect_matches(
        answer,
        lambda a, b: 1 - r(a, b),
        lambda rng: tuple(rng.uniform(0, 10, (2, rng.integers(3, 8))).round(1)),
        "Take from each row its own mean, then find the cosine distance.",
        mistakes={
            "that is the correlation. Subtract it from 1.": r,
            "keep the correlation's sign: opposites are 2 apart.": lambda a, b: 1 - abs(r(a, b)),
            "that is the cosine distance. First take from each row its own mean.": (
                lambda a, b: 1 - a @ b / np.sqrt((a @ a) * (b @ b))
            ),
        },
    )


def exercise_3(answer: Any) -> None:
    """Two more codewords, 4 or more from all the others."""
    words = [str(part) for part in flatten(answer)]
    if len(words) == 12:  # two rows of bits
        words = ["".join(words[:6]), "".join(words[6:])]
    expect(len(words) == 2, "give a list of two codewords.")
    for word in words:
        expect(re.fullmatch("[01]{6}", word), f"{word} is not six 0s and 1s, such as '010011'.")
    pairs = [(word, given) for word in words for given in ("000000", "111100")]
    for a, b in [*pairs, (words[0], words[1])]:
        gap = sum(x != y for x, y in zip(a, b, strict=True))
        expect(gap >= 4, f"{a} and {b} are at distance {gap}. Every pair must be 4 or more apart.")
