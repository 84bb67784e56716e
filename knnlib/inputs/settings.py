"""Check the settings of a search or a vote."""

from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..guards import Array


def check_k(k: Any, n: float = np.inf) -> None:
    """Refuse a k that n training rows cannot supply."""
    if not isinstance(k, Integral) or isinstance(k, bool) or int(k) < 1:
        raise ValueError(f"k={k!r} will not do. Use a whole number (an int), 1 or more.")
    if int(k) > n:
        raise ValueError(
            f"k={k} asks for more neighbors than there are training rows (n_samples={n}). "
            f"Use k={n} or less, or add rows."
        )


def check_radius(radius: Any) -> float:
    if not (isinstance(radius, Real) and float(radius) >= 0):
        raise ValueError(f"radius={radius!r} will not do. Give one distance, 0 or more.")
    return float(radius)


def check_weights(weights: Any) -> None:
    if not callable(weights) and weights not in ("uniform", "distance"):
        raise ValueError(
            f"Unknown weights {weights!r}. Use 'uniform' or 'distance', or a function."
        )


def call_weights(function: Callable, distances: Array) -> Array:
    """A user's weights for rows of distances, the largest of each row being 1."""
    with np.errstate(divide="ignore", invalid="ignore"):  # 1 / 0: exact matches take all
        weights = np.asarray(function(distances.copy()), dtype=float)
        if weights.shape != distances.shape or not weights.min() >= 0:
            raise ValueError("The weights function must give one number, 0 or more, per distance.")
        largest = weights.max(axis=1, keepdims=True)
        if not largest.all():
            raise ValueError(
                f"The weights function gave 0 for all the distances {distances[largest.argmin()]}, "
                "so nobody votes. Make it fall more slowly, or scale the features."
            )
        return np.where(weights == largest, 1, weights / largest)


def class_weights(setting: Any, classes: Array, sizes: Array) -> Array:
    """What each class's votes are multiplied by."""
    if setting is None:
        return np.ones(len(classes))
    if isinstance(setting, str) and setting == "balanced":
        return 1 / np.maximum(sizes, 1)
    if not isinstance(setting, Mapping) or not all(
        isinstance(worth, Real) and 0 < float(worth) < np.inf for worth in setting.values()
    ):
        raise ValueError(
            f"class_weight={setting!r} will not do. Use 'balanced', or a dict of numbers above 0."
        )
    labels = classes.tolist()
    # A fold may lack a class. But an unknown key beside a class with no weight is a typo.
    if (unknown := set(setting).difference(labels)) and set(labels).difference(setting):
        raise ValueError(f"class_weight names {unknown.pop()!r}, but the classes are {labels}.")
    return np.array([setting.get(label, 1) for label in labels], dtype=float)
