"""Right and wrong answers to the exercises of chapter 11."""

import statistics

import numpy as np
import pandas as pd

from knnlib import KNNRegressor


def nearest(X, query, k, power=2):
    return np.argsort((np.abs(X - query) ** power).sum(axis=1))[:k]


def by_knnlib(X, y, query, k):
    _, rows = KNNRegressor(k=k).fit(X, y).kneighbors([query])
    return np.median(y[rows], axis=1)


RIGHT = {
    "11.1": [
        {"uniform": 28, "distance": 22},
        {"distance": np.average([14, 28, 42], weights=[1, 1 / 2, 1 / 4]), "uniform": 28.0},
        pd.Series({"uniform": 28, "distance": 22}),
        {"uniform": np.array([28.0]), "distance": np.array([22.0])},
    ],
    "11.2": [
        lambda X, y, query, k: statistics.median(y[i] for i in nearest(X, query, k)),
        lambda X, y, query, k: pd.Series(y).iloc[nearest(X, query, k)].median(),
        by_knnlib,
    ],
}
WRONG = {
    "11.1": [
        {"uniform": 22, "distance": 28},
        {"uniform": 84, "distance": 22},
        {"uniform": 28, "distance": 34},
        {"uniform": 28, "distance": 38.5},
        {"uniform": 28, "distance": 38.5 / 3},
        {"uniform": 28, "distance": 18},
        {"uniform": 28},
        28,
    ],
    "11.2": [
        lambda X, y, query, k: y[nearest(X, query, k)].mean(),
        lambda X, y, query, k: np.median(y),
        lambda X, y, query, k: np.median(y[:k]),
        lambda X, y, query, k: y[nearest(X, query, k)][k // 2],
        lambda X, y, query, k: np.sort(y[nearest(X, query, k)])[k // 2],
        lambda X, y, query, k: np.median(y[nearest(X, query, k, power=1)]),
        lambda X, y, query, k: np.median(y[nearest(X, query, k + 1)]),
        lambda X, y, query, k: np.median(y[nearest(X, query, 3)]),
        lambda X, y, query, k: np.median(y[nearest(X[:, :1], query[0], k)]),
        lambda X, y, query, k: np.median(nearest(X, query, k)),
    ],
}
