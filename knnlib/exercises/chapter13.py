"""Checks for chapter 13, With scikit-learn."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .. import pairwise_distances
from . import NotStarted, as_number, close, expect, expect_close, expect_matches, run


def exercise_1(answer: Any) -> None:
    """The number of fits in a search over 10 x 2 x 2 settings with 5 folds."""
    answer = as_number(answer)
    expect(answer != 200, "that covers the folds. What does the search do once it has a winner?")
    expect(answer not in (40, 41), "each combination is fitted once for every fold.")
    expect_close(answer, 201, "Every value of one setting is paired with every value of the rest.")


def exercise_2(answer: Any) -> None:
    """A pipeline equal to KNNClassifier(7, "manhattan", weights="distance", scale="standard")."""
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import Pipeline
    from sklearn.preprocessing import StandardScaler

    expect(isinstance(answer, Pipeline), "chain a scaler and the model with make_pipeline.")
    model = answer[-1]
    expect(isinstance(model, KNeighborsClassifier), "end with a KNeighborsClassifier.")
    scales = len(answer) == 2 and isinstance(answer[0], StandardScaler)
    expect(scales, "there should be one step before the model: StandardScaler(), with its ().")
    expect(answer[0].with_std, "the scaler must divide by the standard deviation.")
    expect(model.n_neighbors == 7, "k is called n_neighbors, and should be 7.")
    expect(model.weights == "distance", "nearer neighbors should count for more: set weights.")
    named = model.metric in ("manhattan", "cityblock", "l1")
    expect(named or (model.metric, model.p) == ("minkowski", 1), "the distance is not Manhattan.")


def exercise_3(answer: Any) -> None:
    """Weights that halve with each unit of distance."""
    expect_matches(
        answer,
        lambda distances: 0.5**distances,
        lambda rng: (np.sort(rng.integers(9, size=rng.integers(2, 5, 2)) / 2),),
        "Distances of 0, 1, 2 and 3 should give 1, 1/2, 1/4 and 1/8, smoothly in between.",
    )


def exercise_5(answer: Any) -> None:
    """A class that predicts the label of the nearest class mean."""
    expect(isinstance(answer, type), "pass the class itself, with no parentheses after its name.")
    for method in ("fit", "predict"):
        expect(hasattr(answer, method), f"the class needs a method called {method}.")

    def draw(rng: np.random.Generator) -> tuple:
        names = rng.choice(["ant", "bee", "cat", "dog", "eel"], rng.integers(2, 5), replace=False)
        return rng.normal(size=(20, 3)), rng.choice(names, 20), rng.normal(size=(9, 3))

    def nearest(rows: Any, labels: Any, Q: Any) -> Any:
        return labels[pairwise_distances(Q, rows).argmin(axis=1)]

    def nearest_mean(X: Any, y: Any, Q: Any) -> Any:
        return nearest([X[y == label].mean(axis=0) for label in np.unique(y)], np.unique(y), Q)

    def use(model: Any, X: Any, y: Any, Q: Any) -> Any:
        returned, predicted = run(model.fit, X, y), run(model.predict, Q)
        if predicted is None or predicted is ...:
            raise NotStarted
        expect(returned is model, "end fit with `return self`, so that calls can be chained.")
        return predicted

    mistakes: dict[str, Callable] = {
        "that is the nearest row's label. Measure to each class's mean instead.": nearest,
        "return the labels themselves, not their positions.": (
            lambda X, y, Q: np.unique(y).searchsorted(nearest_mean(X, y, Q))
        ),
    }
    hint = (
        "Let each call to fit start afresh, with X[y == label].mean(axis=0) for every label. "
        "Predict the label whose mean is at the least Euclidean distance."
    )
    expect_matches(lambda *case: use(answer(), *case), nearest_mean, draw, hint, mistakes)

    model, rng = answer(), np.random.default_rng(0)
    for case in [draw(rng) for _ in range(5)]:
        forgets = close(use(model, *case), nearest_mean(*case))
        expect(forgets, "a second call to fit should forget the first one's rows.")
