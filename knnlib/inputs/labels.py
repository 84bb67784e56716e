"""Check the labels that users pass: classes for a classifier, numbers for a regressor."""

from typing import Any

import numpy as np

from ..guards import Array
from .cells import as_numbers, is_blank
from .columns import LARGEST
from .estimator import warn_about_column
from .tables import as_array


def as_labels(y: Any, n: int, name: str = "y", X: Any = None) -> Array:
    """A flat array with one value for each of the n rows of X, none of them blank."""
    if y is None:
        raise ValueError(
            "Give each row a label: fit requires y to be passed, but the target y is None."
        )
    labels = as_array(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        warn_about_column()
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(f"{name} must be one flat list, but its shape is {labels.shape}.")
    if len(labels) != n:
        raise ValueError(f"X has {n} rows but {name} has {len(labels)} values. Give one per row.")
    if isinstance(X, dict):
        X = next((column for column in X.values() if hasattr(column, "iloc")), None)
    reordered = hasattr(X, "iloc") and hasattr(y, "iloc") and not X.index.equals(y.index)
    if reordered and X.index.isin(y.index).all():
        raise ValueError(
            f"X and {name} have the same index in different orders, so their rows may not belong "
            f"together. Use {name}.loc[X.index] to match them by index, or {name}.to_numpy() to "
            "match them by position."
        )
    if has_blanks(labels):
        row = next(i for i, label in enumerate(labels) if is_blank(label))
        called = getattr(y, "name", None) or name
        raise ValueError(
            f"The value in row {row} of {called!r} is missing (NaN). Fill it in or drop the row."
        )
    return labels


def has_blanks(labels: Array) -> bool:
    if labels.dtype == object:
        return any(map(is_blank, set(labels.tolist())))
    return labels.dtype.kind in "fmM" and bool(np.isnan(labels).any())


def check_alike(truth: Array, predicted: Array) -> None:
    if isinstance(truth[0], str) != isinstance(predicted[0], str):
        raise ValueError(
            f"y holds labels such as {truth.tolist()[0]!r}, but the model learned labels such "
            f"as {predicted.tolist()[0]!r}. Use text for both, or numbers for both."
        )


def as_classes(labels: Array) -> tuple[Array, Array]:
    """The classes in sorted order, and each row's position among them."""
    classes, codes = distinct(labels)
    if (
        classes.dtype.kind == "f"
        and (odd := np.isinf(classes) | (classes != classes.round())).any()
    ):
        raise ValueError(
            f"y holds continuous values, such as {classes[odd][0]}, where classes were expected. "
            "To predict numbers, use KNNRegressor; if these are classes, pass them as text."
        )
    return classes, codes


def distinct(labels: Array) -> tuple[Array, Array]:
    """What np.unique(labels, return_inverse=True) gives, without sorting every row."""
    if labels.dtype.kind == "i" and 0 <= labels.min() <= labels.max() <= len(labels):
        used = np.bincount(labels) > 0
        return np.flatnonzero(used).astype(labels.dtype), (used.cumsum() - 1)[labels]
    if labels.dtype != object:
        values = np.unique(labels)
        return values, np.searchsorted(values, labels)
    items = labels.tolist()
    try:
        positions = {value: i for i, value in enumerate(sorted(set(items)))}
    except TypeError as error:
        kinds = " and ".join(sorted({type(item).__name__ for item in items}))
        raise ValueError(f"The labels mix {kinds}. Make them all text or all numbers.") from error
    values = np.fromiter(positions, object)
    if isinstance(values[0], int | float):
        values = np.array(values.tolist())
    return values, np.fromiter(map(positions.__getitem__, items), np.intp, len(items))


def as_targets(labels: Array) -> Array:
    """Labels as the finite floats that a regressor averages."""
    if labels.dtype.kind in "mM":
        raise ValueError("y holds dates or times. Turn them into numbers, such as days.")
    if labels.dtype.kind not in "biuf":
        labels = as_numbers(labels.tolist(), "y", "To predict classes, use KNNClassifier.")
    targets = labels.astype(float)
    if (huge := np.abs(targets) > LARGEST).any():
        row = huge.argmax()
        raise ValueError(f"Row {row} of y is {targets[row]}. Values must lie within ±{LARGEST}.")
    return targets
