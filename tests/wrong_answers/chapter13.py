"""Right and wrong answers to the exercises of chapter 13."""

import numpy as np
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestCentroid
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knnlib import KNNClassifier


def knn(**changes):
    return KNeighborsClassifier(**{"n_neighbors": 7, "p": 1, "weights": "distance"} | changes)


def scaled(model):
    return make_pipeline(StandardScaler(), model)


class WithDictionary:
    def fit(self, X, y):
        self.means = {label: self.middle(X[y == label]) for label in set(y)}
        return self

    def middle(self, rows):
        return rows.mean(axis=0)

    def predict(self, Q):
        return [min(self.means, key=lambda c: np.linalg.norm(q - self.means[c])) for q in Q]


class OneNumberPerClass(WithDictionary):
    def middle(self, rows):
        return rows.mean()


class Medians(WithDictionary):
    def middle(self, rows):
        return np.median(rows, axis=0)


class ReturnsNothing(WithDictionary):
    def fit(self, X, y):
        super().fit(X, y)


class Positions(WithDictionary):
    def predict(self, Q):
        return [sorted(self.means).index(label) for label in super().predict(Q)]


class FitsOnce(WithDictionary):
    def fit(self, X, y):
        return self if hasattr(self, "means") else super().fit(X, y)


class NearestRow(KNeighborsClassifier):
    def __init__(self):
        super().__init__(n_neighbors=1)


RIGHT = {
    "13.1": [201, 201.0, np.prod([10, 2, 2, 5]) + 1],
    "13.2": [
        scaled(knn(p=2, metric="manhattan")),
        scaled(knn(p=2, metric="cityblock", algorithm="brute")),
        Pipeline([("scale", StandardScaler()), ("knn", knn(p=2, metric="l1"))]),
        make_pipeline(StandardScaler(with_mean=False), knn()),
        scaled(knn()).fit(np.eye(8), [0, 1] * 4),
    ],
    "13.3": [
        lambda distances: 1 / 2**distances,
        lambda distances: np.exp(-np.log(2) * distances),
        lambda distances: 2**-distances,
        lambda distances: [[0.5**d for d in row] for row in distances],
    ],
    "13.5": [WithDictionary, NearestCentroid],
}
WRONG = {
    "13.1": [200, 40, 41, 70, 71, 205, 240],
    "13.2": [
        knn(),
        scaled(knn(p=2)),
        scaled(knn(n_neighbors=5)),
        scaled(knn(weights="uniform")),
        scaled(knn(metric="euclidean")),
        scaled(KNeighborsRegressor(7, p=1, weights="distance")),
        scaled(KNNClassifier(7, "manhattan", weights="distance")),
        make_pipeline(MinMaxScaler(), knn()),
        make_pipeline(knn(), StandardScaler()),
        KNNClassifier(k=7, metric="manhattan", weights="distance", scale="standard"),
        [StandardScaler(), knn()],
    ],
    "13.3": [
        lambda distances: 1 / (1 + distances),
        lambda distances: np.exp(-distances),
        lambda distances: 1 - distances / 2,
        lambda distances: 2**distances,
        lambda distances: 0.5 ** np.floor(distances),
        lambda distances: 0.5 ** (distances**2),
        lambda distances: 0.5 ** distances[0],
        lambda distances: distances / 2,
    ],
    "13.5": [
        OneNumberPerClass,
        Medians,
        ReturnsNothing,
        Positions,
        FitsOnce,
        NearestRow,
        WithDictionary(),
        StandardScaler,
    ],
}
