"""Plausible right and wrong answers to the exercises of chapter 5."""

from fractions import Fraction

import numpy as np

from knnlib import KNNClassifier, choose_k


def leave_one_out(X, y, k):
    return choose_k(KNNClassifier(), X, y, ks=[k], folds="loo").best_score


def by_loop(X, y, k):
    right = 0
    for i in range(len(y)):
        model = KNNClassifier(k=k).fit(np.delete(X, i, axis=0), np.delete(y, i))
        right += model.predict(X[i : i + 1]) == y[i]
    return right / len(y)


RIGHT = {
    "5.1": [0.5, Fraction(1, 2), np.array([0.5])],
    "5.2": [by_loop, lambda X, y, k: round(leave_one_out(X, y, k), 3)],
    "5.3": [
        lambda ks, mean, error: ks[mean >= mean.max() - error[mean.argmax()]][-1:],
        lambda ks, mean, error: max(
            k for k, m in zip(ks, mean, strict=True) if m + error[mean.argmax()] >= max(mean)
        ),
    ],
}
WRONG = {
    "5.1": [50, [0.5, 0.5], 1 / 4, 1, 1 / 11, 1 / (1 + 1 / 4 + 2 / 16)],
    "5.2": [
        lambda X, y, k: choose_k(KNNClassifier(), X, y, ks=[k], folds=2).best_score,
        lambda X, y, k: KNNClassifier(k=k).fit(X, y).score(X, y),
        lambda X, y, k: 1 - leave_one_out(X, y, k),
        lambda X, y, k: len(y) * leave_one_out(X, y, k),
        lambda X, y, k: leave_one_out(X, y, 1),
        lambda X, y, k: leave_one_out(X, y, k) * 100,
    ],
    "5.3": [
        lambda ks, mean, error: ks[mean >= mean.max() - error.mean()].max(),
        lambda ks, mean, error: ks[mean >= mean.max() - error.min()].max(),
        lambda ks, mean, error: ks[mean > mean.max() - error[mean.argmax()]].max(),
        lambda ks, mean, error: ks[mean.argmax()],
        lambda ks, mean, error: ks[mean >= mean.max() - error].max(),
        lambda ks, mean, error: ks[mean >= mean.max() - error[mean.argmax()]].min(),
        lambda ks, mean, error: np.flatnonzero(mean >= mean.max() - error[mean.argmax()]).max(),
        lambda ks, mean, error: ks[mean >= (mean - error).max()].max(),
    ],
}
