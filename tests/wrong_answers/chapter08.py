"""Right and wrong answers to the exercises of chapter 8."""

from collections import Counter

import numpy as np
import pandas as pd
from scipy import ndimage
from sklearn.metrics import confusion_matrix


def mistakes(truth, predicted):
    return [(t, p) for t, p in zip(truth, predicted, strict=True) if t != p]


def commonest(items):
    return Counter(items).most_common(1)[0][0]


def by_confusion_matrix(truth, predicted):
    counts = confusion_matrix(truth, predicted)
    np.fill_diagonal(counts, 0)
    return np.unravel_index(counts.argmax(), counts.shape)


def by_pandas(truth, predicted):
    table = pd.DataFrame({"truth": truth, "predicted": predicted})
    return table[truth != predicted].value_counts().idxmax()


def rolled(X, steps, axis=1):
    return np.concatenate([np.roll(X, step, axis=axis) for step in steps])


def padded(X, y):
    squares = X.reshape(-1, 28, 28)
    copies = [ndimage.shift(squares, (0, 0, step), order=0) for step in (0, -1, 1)]
    return np.concatenate(copies).reshape(-1, 784), np.tile(y, 3)


def picture_by_picture(X, y):
    return [np.roll(row, step) for row in X for step in (-1, 0, 1)], list(np.repeat(y, 3))


RIGHT = {
    "8.1": [9, 81**0.5, np.array([9.0])],
    "8.2": [
        by_confusion_matrix,
        by_pandas,
        lambda truth, predicted: list(commonest(mistakes(truth, predicted))),
        lambda truth, predicted: np.array(commonest(mistakes(truth, predicted))),
    ],
    "8.3": [
        lambda X, y: (rolled(X, [1, -1, 0]), np.concatenate([y, y, y])),
        lambda X, y: (rolled(X, [0, -1, 1], axis=None), np.tile(y, 3)),
        lambda X, y: (rolled(X.reshape(-1, 28, 28), [0, -1, 1], 2).reshape(-1, 784), [*y] * 3),
        padded,
        picture_by_picture,
    ],
}
WRONG = {
    "8.1": [81, 81**2, 81 / 1024, 9 / 32, -9],
    "8.2": [
        lambda truth, predicted: mistakes(truth, predicted)[0],
        lambda truth, predicted: mistakes(truth, predicted)[-1],
        lambda truth, predicted: max(mistakes(truth, predicted)),
        lambda truth, predicted: commonest(zip(truth, predicted, strict=True)),
        lambda truth, predicted: commonest(mistakes(predicted, truth)),
        lambda truth, predicted: commonest(tuple(sorted(m)) for m in mistakes(truth, predicted)),
        lambda truth, predicted: [commonest(a[truth != predicted]) for a in (truth, predicted)],
        lambda truth, predicted: Counter(mistakes(truth, predicted)).most_common(1)[0],
        lambda truth, predicted: (8, 1),
    ],
    "8.3": [
        lambda X, y: (rolled(X, [0, -1, 1]), np.repeat(y, 3)),
        lambda X, y: (rolled(X, [0, -1, 1]), y),
        lambda X, y: (rolled(X, [0, -1, 1]), y * 3),
        lambda X, y: (rolled(X, [0, -1, 1], axis=0), np.tile(y, 3)),
        lambda X, y: (rolled(X, [0, -28, 28]), np.tile(y, 3)),
        lambda X, y: (rolled(X, [0, 1, 2]), np.tile(y, 3)),
        lambda X, y: (rolled(X, [0, 1, 1]), np.tile(y, 3)),
        lambda X, y: (rolled(X, [-1, 1]), np.tile(y, 2)),
        lambda X, y: (X + np.roll(X, 1, axis=1) + np.roll(X, -1, axis=1), y),
        lambda X, y: rolled(X, [0, -1, 1]),
    ],
}
