"""Plausible right and wrong answers to the exercises of chapter 1."""

import math

import numpy as np
import pandas as pd

from knnlib import KNNClassifier


def by_distance(query, rows, labels):
    lengths = [math.dist(query, row) for row in rows]
    return [label for _, label in sorted(zip(lengths, labels, strict=True))]


def with_numpy(query, rows, labels, k, wanted):
    nearest = np.sqrt(((rows - query) ** 2).sum(axis=1)).argsort()[:k]
    return (labels[nearest] == wanted).mean()


def with_lists(query, rows, labels, k, wanted):
    nearest = sorted(rows, key=lambda row: math.dist(query, row))[:k]
    return round([labels[rows.index(row)] for row in nearest].count(wanted) / k, 2)


def with_knnlib(query, rows, labels, k, wanted):
    model = KNNClassifier(k=k).fit(rows, labels)
    return model.predict_proba([query])[:, model.classes_ == wanted]


RIGHT = {
    "1.1": [10, np.float64(10), np.array([10.0])],
    "1.2": [
        ["A", "B"],
        np.array(["A", "B"]),
        pd.Series(["A", "B"]),
        [np.array(["A"]), np.array(["B"])],
    ],
    "1.3": [
        with_numpy,
        with_lists,
        with_knnlib,
        lambda q, rows, labels, k, wanted: by_distance(q, rows, labels)[:k].count(wanted) / k,
    ],
}
WRONG = {
    "1.1": [[6, 8], 10.1, 100, 14, 10.77, "ten"],
    "1.2": [["A", "A"], ["B", "A"], "A", KNNClassifier(k=3)],
    "1.3": [
        2 / 3,
        lambda q, rows, labels, k, wanted: 100 * with_numpy(q, rows, labels, k, wanted),
        lambda q, rows, labels, k, wanted: with_numpy(q, rows, labels, k + 1, wanted),
        lambda q, rows, labels, k, wanted: with_numpy(q[:2], rows[:, :2], labels, k, wanted),
        lambda q, rows, labels, k, wanted: np.mean(
            labels[abs(rows - q).sum(1).argsort()[:k]] == wanted
        ),
        lambda q, rows, labels, k, wanted: by_distance(q, rows, labels)[:k].count(wanted),
        lambda q, rows, labels, k, wanted: by_distance(q, rows, labels)[:3].count(wanted) / 3,
        lambda q, rows, labels, k, wanted: by_distance(q, rows, labels)[-k:].count(wanted) / k,
        lambda q, rows, labels, k, wanted: labels[:k].count(wanted) / k,
        lambda q, rows, labels, k, wanted: labels.count(wanted) / len(rows),
    ],
}
