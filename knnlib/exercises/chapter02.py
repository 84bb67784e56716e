"""Checks for chapter 2, "Distance in space"."""

from typing import Any

import numpy as np

from . import as_named, as_numbers, expect, expect_close, expect_matches, expect_order


def exercise_1(answer: Any) -> None:
    """Three distances across gaps of 2, 6 and 3."""
    manhattan, euclidean, chebyshev = as_named(answer, "Manhattan", "Euclidean", "Chebyshev")
    expect_order([manhattan, euclidean, chebyshev], [11, 7, 6])
    expect_close(manhattan, 11, "For Manhattan, drop each gap's minus sign, then add.")
    expect_close(euclidean, 7, "For Euclidean, square the gaps, add, and take the square root.")
    expect_close(chebyshev, 6, "For Chebyshev, drop the minus signs, then take the largest gap.")


def exercise_2(answer: Any) -> None:
    """The Minkowski distance."""

    def draw(rng: np.random.Generator) -> tuple:
        a, b = rng.integers(-9, 10, (2, rng.integers(2, 6))).astype(float)
        return a, b, [0.5, 1, 1.5, 2, 3, 5][rng.integers(6)]

    def total(a: np.ndarray, b: np.ndarray, p: float) -> float:
        return np.sum(np.abs(a - b) ** p)

    expect_matches(
        answer,
        lambda a, b, p: total(a, b, p) ** (1 / p),
        draw,
        "Take absolute values before the power, add, and take the root with ** (1 / p).",
        mistakes={
            "that is the sum of the powers. Take its root with ** (1 / p).": total,
            "that is a square root. The root must follow p: ** (1 / p).": (
                lambda a, b, p: total(a, b, p) ** 0.5
            ),
            "** 1 / p raises to the power 1 and then divides. Write ** (1 / p).": (
                lambda a, b, p: total(a, b, p) / p
            ),
        },
    )


def exercise_3(answer: Any) -> None:
    """Three points that break the triangle inequality for the squared distance."""
    a, b, c = np.reshape(as_numbers(answer, 6, "three points of two numbers each"), (3, 2))
    direct = ((a - c) ** 2).sum()
    detour = ((a - b) ** 2).sum() + ((b - c) ** 2).sum()
    expect(
        direct > detour * (1 + 1e-9),
        f"going straight from a to c costs {direct:g}, and going by way of b costs {detour:g}. "
        "The detour must cost less. Where could b stand to make both legs short?",
    )
