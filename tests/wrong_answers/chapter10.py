"""Right and wrong answers to the exercises of chapter 10."""

import numpy as np
import pandas as pd
from scipy.stats import binom


def errors(bayes, one_neighbor, bound):
    return {"bayes": bayes, "one neighbor": one_neighbor, "bound": bound}


def mistake(says_b, p):
    return says_b * (1 - p) + (1 - says_b) * p


RIGHT = {
    "10.1": [
        errors(1 / 5, 6 / 25, 8 / 25),
        pd.Series(errors(0.2, 0.24, 0.32)),
        {"bound": 0.32, "bayes": np.mean([0, 0.4]), "one neighbor": 0.24},
    ],
    "10.2": [
        lambda p: mistake(binom.sf(1, 3, p), p),
        lambda p: p * (1 - p) + 4 * (p * (1 - p)) ** 2,
        lambda p: mistake(3 * min(p, 1 - p) ** 2 - 2 * min(p, 1 - p) ** 3, min(p, 1 - p)),
    ],
    "10.3": [
        lambda m, depth: 1 - np.prod(np.full(m, 1 - 2 * depth)),
        lambda m, depth: binom.sf(0, m, 2 * depth),
        lambda m, depth: sum(2 * depth * (1 - 2 * depth) ** j for j in range(m)),
    ],
}
WRONG = {
    "10.1": [
        errors(0.4, 0.48, 0.48),
        errors(0.3, 0.42, 0.42),
        errors(0.2, 0.32, 0.32),
        errors(0.2, 0.24, 0.4),
        errors(0.2, 0.24, 0.24),
        errors(0.2, 0.12, 0.32),
        errors(20, 24, 32),
        {"bayes": 0.2},
        0.2,
    ],
    "10.2": [
        lambda p: 2 * p * (1 - p),
        lambda p: min(p, 1 - p),
        lambda p: p**3 + 3 * p**2 * (1 - p),
        lambda p: mistake(p**3 + p**2 * (1 - p), p),
        lambda p: mistake(3 * p**2 * (1 - p), p),
        lambda p: (p**3 + 3 * p**2 * (1 - p)) * (1 - p),
        lambda p: 1 - mistake(binom.sf(1, 3, p), p),
    ],
    "10.3": [
        lambda m, depth: (1 - 2 * depth) ** m,
        lambda m, depth: 1 - (1 - depth) ** m,
        lambda m, depth: min(1, 2 * depth * m),
        lambda m, depth: (2 * depth) ** m,
        lambda m, depth: 1 - 0.98**m,
        lambda m, depth: 100 * (1 - (1 - 2 * depth) ** m),
    ],
}
