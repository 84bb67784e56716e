"""Plausible right and wrong answers to the exercises of chapter 7."""

from collections import Counter

import numpy as np


def counts(X, y):
    return y.groupby([X[name] for name in X]).value_counts().unstack(fill_value=0)


def by_counter(X, y):
    groups = {}
    for row, label in zip(X.to_numpy().tolist(), y, strict=True):
        groups.setdefault(tuple(row), Counter())[label] += 1
    return round(sum(max(group.values()) for group in groups.values()) / len(y), 3)


RIGHT = {
    "7.1": [1536, 1600, 1500, np.array([1537])],
    "7.2": [
        lambda truth, predicted: np.sum(predicted[truth == "largeDoses"] == "didntLike"),
        lambda truth, predicted: list(zip(truth, predicted, strict=True)).count(
            ("largeDoses", "didntLike")
        ),
    ],
    "7.3": [
        by_counter,
        lambda X, y: counts(X, y).max(axis=1).sum() / len(y),
        lambda X, y: X.assign(label=y).value_counts().groupby(list(X.columns)).max().sum() / len(X),
    ],
}
WRONG = {
    "7.1": [400, 384, 0.96 * 0.04 / 0.5**2, 0.96 * 0.04 / 0.005, 800],
    "7.2": [
        lambda truth, predicted: (truth == "largeDoses" and predicted == "didntLike").sum(),
        lambda truth, predicted: (truth != predicted).sum(),
        lambda truth, predicted: ((predicted == "largeDoses") & (truth == "didntLike")).sum(),
        lambda truth, predicted: (predicted == "didntLike").sum(),
        lambda truth, predicted: ((truth == "largeDoses") & (predicted == "didn'tLike")).sum(),
        lambda truth, predicted: ((truth == "largeDoses") & (predicted != truth)).sum(),
        lambda truth, predicted: (truth == "largeDoses") & (predicted == "didntLike"),
    ],
    "7.3": [
        lambda X, y: by_counter(X.iloc[:, :2], y),
        lambda X, y: counts(X, y).max(axis=0).sum() / len(y),
        lambda X, y: y.value_counts().max() / len(y),
        lambda X, y: counts(X, y).max(axis=1).sum(),
        lambda X, y: (counts(X, y).max(axis=1) / counts(X, y).sum(axis=1)).mean(),
    ],
}
