"""Right and wrong answers to the exercises of chapter 12."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestNeighbors


def in_order(X, metric="euclidean"):
    return np.sort(cdist(X, X, metric), axis=1)


def one_by_one(X, k):
    others = [np.delete(X, i, axis=0) for i in range(len(X))]
    return [sorted(np.linalg.norm(others[i] - row, axis=1))[k - 1] for i, row in enumerate(X)]


RIGHT = {
    "12.1": [(0.25, 0.75), [1 / 4, 3 / 4], np.array([30 / 120, 30 / 40])],
    "12.2": [
        lambda false_alarm, miss: 1 / (1 + miss / false_alarm),
        lambda false_alarm, miss: 1 - miss / (false_alarm + miss),
    ],
    "12.3": [
        one_by_one,
        lambda X, k: NearestNeighbors(n_neighbors=k).fit(X).kneighbors()[0][:, -1],
        lambda X, k: pd.Series(in_order(X)[:, k]),
        lambda X, k: in_order(X)[:, [k]],
    ],
}
WRONG = {
    "12.1": [(0.75, 0.25), (25, 75), (0.25, 0.99), (30 / 90, 0.75), (0.25, 40 / 120), 0.25],
    "12.2": [
        lambda false_alarm, miss: miss / (false_alarm + miss),
        lambda false_alarm, miss: false_alarm / miss,
        lambda false_alarm, miss: 100 * false_alarm / (false_alarm + miss),
        lambda false_alarm, miss: 0.01,
        lambda false_alarm, miss: 1 / 6,
    ],
    "12.3": [
        lambda X, k: in_order(X)[:, k - 1],
        lambda X, k: in_order(X)[:, k + 1],
        lambda X, k: in_order(X)[:, 1],
        lambda X, k: in_order(X)[:, 1 : k + 1],
        lambda X, k: in_order(X)[:, 1 : k + 1].mean(axis=1),
        lambda X, k: in_order(X, "sqeuclidean")[:, k],
        lambda X, k: in_order(X, "cityblock")[:, k],
        lambda X, k: in_order(X / X.std(axis=0))[:, k],
        lambda X, k: np.sort(in_order(X)[:, k]),
        lambda X, k: [row[row > 0][k - 1] for row in in_order(X)],  # drops a row's twins too
    ],
}
