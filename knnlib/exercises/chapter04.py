"""Checks for chapter 4, "Scaling"."""

import sys
from typing import Any

import numpy as np
from sklearn.model_selection import train_test_split

from .. import KNNClassifier, datasets
from . import as_named, expect, expect_close, expect_matches, expect_order


def exercise_1(answer: Any) -> None:
    """A flipper of 230 mm, scaled two ways."""
    minmax, robust = as_named(answer, "minmax", "robust")
    expect_order([minmax, robust], [1.25, 1.5])
    expect(
        minmax != 1,
        "take the minimum and the range from the training rows alone. A query may land above 1.",
    )
    hint = "For min-max, subtract the smallest flipper, then divide by largest minus smallest."
    expect_close(minmax, (230 - 180) / 40, hint)
    hint = "For robust scaling, subtract the median, then divide by the gap between the quartiles."
    expect_close(robust, (230 - 200) / 20, f"{hint} They are 190 and 210.")


def exercise_2(answer: Any) -> None:
    """New rows, standardized by the training rows."""

    def draw(rng: np.random.Generator) -> tuple:
        sizes = rng.uniform(1, 100, rng.integers(2, 5))
        rows = (sizes * rng.exponential(size=(rng.integers(7, 14), len(sizes)))).round(1)
        return rows[3:], rows[:3]

    def by(source: np.ndarray, new: np.ndarray, axis: int | None = 0, ddof: int = 0) -> np.ndarray:
        return (new - source.mean(axis)) / source.std(axis, ddof=ddof)

    expect_matches(
        answer,
        by,
        draw,
        "Subtract train's column means, in parentheses, then divide by its standard deviations.",
        mistakes={
            "you scaled the new rows by themselves. Learn from train.": lambda _, new: by(new, new),
            "the new rows leaked into the center and spread. Learn from train.": (
                lambda train, new: by(np.vstack([train, new]), new)
            ),
            "each column needs its own mean and standard deviation: use axis=0.": (
                lambda train, new: by(train, new, axis=None)
            ),
            "divide by the standard deviation, not by its square, the variance.": (
                lambda train, new: by(train, new) / train.std(axis=0)
            ),
            "those are the training rows. Learn from train, but return new.": (
                lambda train, _: by(train, train)
            ),
            "standard scaling subtracts the mean, not the median.": (
                lambda train, new: (new - np.median(train, axis=0)) / train.std(axis=0)
            ),
        },
        also=[lambda train, new: by(train, new, ddof=1)],  # pandas' default
    )


def exercise_3(answer: Any) -> None:
    """Each scaling's accuracy when one bill is 100 times too long."""
    scales = ["minmax", "standard", "robust"]
    accuracies = as_named(answer, *scales)
    X, y = datasets.load_penguins()
    seed = getattr(sys.modules["__main__"], "SEED", 0)  # a notebook's names live in __main__
    parts = train_test_split(X, y, test_size=0.3, stratify=y, random_state=seed)
    train, test, y_train, y_test = parts
    train = train.copy()
    train.iloc[0, 0] *= 100
    for scale, accuracy in zip(scales, accuracies, strict=True):
        wanted = KNNClassifier(k=5, scale=scale).fit(train, y_train).score(test, y_test)
        hint = (
            f'That is not the accuracy for "{scale}". Copy X_train, '
            "multiply .iloc[0, 0] by 100, fit on that copy and score on X_test. "
            "If you changed SEED or X_train itself, first run the chapter again from the top."
        )
        expect_close(accuracy, wanted, hint)
