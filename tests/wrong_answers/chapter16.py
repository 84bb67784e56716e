"""Trial answers to the exercises on learning the distance."""

import math

import numpy as np

RIGHT = {
    "16.1": [7, np.sqrt(49.0)],
    "16.2": [
        lambda d, labels: np.exp(-d)[labels == 1].sum() / np.exp(-d).sum(),
        lambda d, labels: np.average(labels, weights=[math.exp(min(d) - x) for x in d]),
    ],
    "16.3": [360, np.mean([340, 370, 370])],
}

WRONG = {
    "16.1": [49, 409**0.5, 113**0.5, 23],
    "16.2": [
        lambda d, labels: labels.mean(),
        lambda d, labels: np.exp(-d) @ labels,
        lambda d, labels: np.average(labels, weights=np.exp(d)),
        lambda d, labels: np.average(labels, weights=np.exp(-(d**2))),
        lambda d, labels: np.average(labels, weights=1 / d),
        lambda d, labels: np.average(1 - labels, weights=np.exp(-d)),
    ],
    "16.3": [320, 280, 340, 1080, 360_000],
}
