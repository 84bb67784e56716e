"""Right and wrong answers to the exercises of chapter 14."""

import numpy as np


def lengths(rows):
    return np.sqrt((rows**2).sum(axis=1))


def outside(q, low, high):
    return np.maximum(0, np.maximum(low - q, q - high))


def by_cases(q, low, high):
    total = 0
    for value, least, most in zip(q, low, high, strict=True):
        if value < least:
            total += (least - value) ** 2
        elif value > most:
            total += (value - most) ** 2
    return total**0.5


def dividing_in_place(Q, X):
    Q /= lengths(Q)[:, None]
    X /= lengths(X)[:, None]
    return 1 - Q @ X.T


RIGHT = {
    "14.1": [50, 1e8 / (250_000 * 8), np.array([50])],
    "14.2": [
        lambda Q, X: 1 - Q @ X.T / np.outer(lengths(Q), lengths(X)),
        lambda Q, X: (1 - X @ Q.T / lengths(Q) / lengths(X)[:, None]).T,
        dividing_in_place,
    ],
    "14.3": [by_cases, lambda q, low, high: np.linalg.norm(outside(q, low, high))],
}
WRONG = {
    "14.1": [400, 3200, 49, 52, 0.02, 2_000_000],
    "14.2": [
        lambda Q, X: Q @ X.T / np.outer(lengths(Q), lengths(X)),
        lambda Q, X: 1 - Q @ X.T,
        lambda Q, X: 1 - X @ Q.T / np.outer(lengths(X), lengths(Q)),
        lambda Q, X: 1 - Q @ X.T / lengths(X),
        lambda Q, X: 1 - Q @ X.T / np.linalg.norm(Q) / np.linalg.norm(X),
        lambda Q, X: 1 - Q @ X.T / np.outer(lengths(Q), lengths(X)) ** 2,
        lambda Q, X: 1 - np.abs(Q @ X.T) / np.outer(lengths(Q), lengths(X)),
    ],
    "14.3": [
        lambda q, low, high: np.linalg.norm(q - (low + high) / 2),
        lambda q, low, high: min(np.linalg.norm(q - low), np.linalg.norm(q - high)),
        lambda q, low, high: np.linalg.norm(np.minimum(abs(q - low), abs(q - high))),
        lambda q, low, high: np.linalg.norm(np.maximum(0, q - high)),
        lambda q, low, high: np.linalg.norm(np.maximum(0, low - q)),
        lambda q, low, high: outside(q, low, high).sum(),
        lambda q, low, high: outside(q, low, high).max(),
        lambda q, low, high: (outside(q, low, high) ** 2).sum(),
        lambda q, low, high: np.hypot(*outside(q, low, high)[:2]),
        lambda q, low, high: np.clip(q, low, high),
    ],
}
