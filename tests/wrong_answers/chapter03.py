"""Plausible right and wrong answers to the exercises of chapter 3."""

import numpy as np

from knnlib import distance

RIGHT = {
    "3.1": [[3, 0.6], np.array([3, 3 / 5]), {"Jaccard": 0.6, "Hamming": 3}],
    "3.2": [
        lambda a, b: 1 - np.corrcoef(a, b)[0, 1],
        lambda a, b: round(distance(a - a.mean(), b - b.mean(), "cosine"), 3),
    ],
    "3.3": [
        ["001111", "110011"],
        {"010111", "101011"},
        np.array(["100111", "011011"]),
        [[0, 0, 1, 1, 1, 1], [1, 1, 0, 0, 1, 1]],
    ],
}
WRONG = {
    "3.1": [[3, 0.625], [3 / 8, 3 / 5], [3, 3 / 8], [3, 2 / 5], [5, 3 / 5], 3, [0.6, 3], [3, 60]],
    "3.2": [
        lambda a, b: distance(a - np.median(a), b - np.median(b), "cosine"),
        lambda a, b: 1 - np.corrcoef(a.argsort().argsort(), b.argsort().argsort())[0, 1],
        lambda a, b: np.corrcoef(a, b)[0, 1],
        lambda a, b: distance(a, b, "cosine"),
        lambda a, b: 1 - abs(np.corrcoef(a, b)[0, 1]),
        lambda a, b: distance(a - a.mean(), b - a.mean(), "cosine"),
    ],
    "3.3": [
        ["000000", "111100"],
        ["0011111", "10011"],
        ["001111", "001111"],
        ["001111", "111111"],
        ["1111", "0011"],
        [1111, 110011],
    ],
}
