"""Right and wrong answers to the exercises of chapter 9."""

import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd


def nearest_leader(labels):
    counts = pd.Series(labels).value_counts()
    return next(label for label in np.array(labels) if counts[label] == counts.max())


def nearest_of_all_on_a_tie(labels):
    counts = Counter(labels).most_common()
    return labels[0] if len(counts) > 1 and counts[0][1] == counts[1][1] else counts[0][0]


def first_to_reach_the_top(labels):
    seen = Counter()
    for label in labels:
        seen[label] += 1
        if seen[label] == max(Counter(labels).values()):
            return label


RIGHT = {
    "9.1": [0.5, Fraction(1, 2), np.array([2.5]) / 5],
    "9.2": [
        lambda a, b: np.linalg.norm(a.astype(int) - b),
        lambda a, b: np.linalg.norm(a.astype(np.float32) - b.astype(np.float32)),
        lambda a, b: math.dist(a.tolist(), b.tolist()),
        lambda a, b: np.linalg.norm(np.maximum(a, b) - np.minimum(a, b)),
    ],
    "9.3": [
        lambda labels: max(labels, key=labels.count),
        lambda labels: Counter(labels).most_common(1)[0][0],
        nearest_leader,
    ],
}
WRONG = {
    "9.1": [3 / 8, 3 / 5, 2 / 5, 2.5, 50, (2 + 1 / 6) / 5, 2.5 / 8],
    "9.2": [
        lambda a, b: np.sqrt(((a - b) ** 2).sum()),
        lambda a, b: np.linalg.norm((a - b).astype(float)),
        lambda a, b: np.linalg.norm(np.abs(a - b)),
        lambda a, b: np.sqrt(np.abs(((a.astype(np.int16) - b) ** 2).sum())),
        lambda a, b: np.sqrt(((np.maximum(a, b) - np.minimum(a, b)) ** 2).sum()),
        lambda a, b: ((a.astype(float) - b) ** 2).sum(),
        lambda a, b: np.abs(a.astype(float) - b).sum(),
        lambda a, b: np.linalg.norm(a / 255 - b / 255),
    ],
    "9.3": [
        lambda labels: labels[0],
        lambda labels: max(sorted(labels), key=labels.count),
        lambda labels: max(sorted(labels, reverse=True), key=labels.count),
        lambda labels: max(reversed(labels), key=labels.count),
        lambda labels: max(Counter(labels).values()),
        nearest_of_all_on_a_tie,
        first_to_reach_the_top,
    ],
}
