"""Ways to score predictions against the truth. Classes come as their numbers: 0, 1, 2, ..."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..guards import Array, divide

CLASS_SCORES = ("accuracy", "balanced_accuracy", "f1", "roc_auc", "average_precision")
NUMBER_SCORES = ("rmse", "mae", "r2")
OF_SHARES = ("roc_auc", "average_precision")
# What scikit-learn calls its scores of probabilities, and their arguments.
WANT_SHARES = {"roc_auc_score", "average_precision_score", "log_loss", "brier_score_loss"}
WANT_SHARES |= {"y_score", "y_prob", "y_proba"}


@dataclass(frozen=True)
class Score:
    """A way to score predictions or, if it `needs_shares`, the classes' probabilities."""

    name: str
    function: Callable
    needs_shares: bool = False
    is_error: Callable[[], bool] = bool

    def __call__(self, truth: Array, predicted: Array) -> float:
        return self.function(truth, predicted)

    @property
    def lower_is_better(self) -> bool:
        return bool(self.is_error())


def find_score(scoring: Any, classes: Array, y: Array) -> Score:
    """The score for class numbers y or, if there are no classes, for numbers."""
    if callable(scoring):
        return users_score(scoring, classes, y)
    names = CLASS_SCORES if len(classes) else NUMBER_SCORES
    name = names[0] if scoring is None else scoring
    if name not in names:
        raise ValueError(
            f"scoring={scoring!r} does not suit this model. Use one of {', '.join(names)}, "
            "or a function of the true and the predicted labels."
        )
    function = globals()[name]
    if name in ("f1", *OF_SHARES):
        sizes = np.bincount(y, minlength=2)
        function = partial(
            function, positive=int(sizes[1] <= sizes[0]) if len(classes) == 2 else None
        )
    return Score(name, function, name in OF_SHARES, partial(bool, name in ("rmse", "mae")))


def users_score(scoring: Callable, classes: Array, y: Array) -> Score:
    name = getattr(scoring, "__name__", "score").replace("<lambda>", "score")
    called = getattr(getattr(scoring, "__code__", None), "co_names", ())
    words = {name, *called, *list(inspect.signature(scoring).parameters)[:2]}
    if "estimator" in words:
        raise ValueError("scoring is a scorer, of an estimator. Pass the function that it wraps.")
    if len(classes) and words & WANT_SHARES:
        raise ValueError(
            "A scoring function is given the true and the predicted labels, but this one needs "
            "vote shares. Use scoring='roc_auc' or 'average_precision'."
        )
    function = partial(by_label, scoring, classes) if len(classes) else scoring
    # Wrong both ways, since a loss may punish only one. Some scores refuse a guess below every y.
    if len(classes):
        wrong = [(y + 1) % len(classes), (y - 1) % len(classes)]
    else:
        wrong = [2 * y.max() - y + 1, np.full(len(y), y.min())]
    return Score(name, function, is_error=partial(prefers_low, function, y, wrong))


def by_label(scoring: Callable, classes: Array, truth: Array, predicted: Array) -> float:
    return scoring(classes[truth], classes[predicted])


def prefers_low(function: Callable, y: Array, wrong: list[Array]) -> bool:
    return any(function(y, y) < function(y, guess) for guess in wrong)


def accuracy(truth: Array, predicted: Array) -> float:
    """The share of predictions that are right."""
    return np.count_nonzero(truth == predicted) / len(truth)


def balanced_accuracy(truth: Array, predicted: Array) -> float:
    """The share of each class that is found, averaged over the classes."""
    sizes = np.bincount(truth)
    found = np.bincount(truth, truth == predicted)
    return float(np.mean(found[sizes > 0] / sizes[sizes > 0]))


def f1(truth: Array, predicted: Array, positive: int | None) -> float:
    """The harmonic mean of precision and recall for one class, or its average over them all."""
    mentions = np.bincount(np.concatenate([truth, predicted]), minlength=2)
    found = np.bincount(truth, truth == predicted, minlength=len(mentions))
    each = divide(2 * found, mentions)
    return float(each[mentions > 0].mean() if positive is None else each[positive])


def roc_auc(truth: Array, shares: Array, positive: int | None) -> float:
    """The chance that a member of a class outscores a non-member; a draw counts half."""

    def area(members: Array, others: Array) -> float:
        beaten = others.searchsorted(members, "left") + others.searchsorted(members, "right")
        return beaten.mean() / 2 / len(others)

    return by_class(area, truth, shares, positive)


def average_precision(truth: Array, shares: Array, positive: int | None) -> float:
    """The precision among the rows that score at least as high as a member, averaged."""

    def precision(members: Array, others: Array) -> float:
        right, wrong = (len(rows) - rows.searchsorted(members) for rows in (members, others))
        return float(np.mean(right / (right + wrong)))

    return by_class(precision, truth, shares, positive)


def by_class(score: Callable, truth: Array, shares: Array, positive: int | None) -> float:
    """Score the sorted shares of a class's members and of the others; NaN if there is one class."""
    present = np.unique(truth)
    if len(present) < 2:
        return np.nan
    each = [
        score(np.sort(shares[truth == label, label]), np.sort(shares[truth != label, label]))
        for label in (present if positive is None else [positive])
    ]
    return float(np.mean(each))


def rmse(truth: Array, predicted: Array) -> float:
    """The root of the mean squared error."""
    return float(np.sqrt(np.mean((truth - predicted) ** 2)))


def mae(truth: Array, predicted: Array) -> float:
    """The mean absolute error."""
    return float(np.mean(np.abs(truth - predicted)))


def r2(truth: Array, predicted: Array) -> float:
    """The share of the labels' variance that the predictions remove; NaN if there is none."""
    if truth.min() == truth.max():
        return np.nan
    return float(1 - np.mean((truth - predicted) ** 2) / truth.var())
