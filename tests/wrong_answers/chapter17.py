"""Right and plausible wrong answers to chapter 17's exercises."""

import numpy as np
import pandas as pd

from knnlib import distance, pairwise_distances


def found(results, answers, k):
    return [answer in row[:k] for row, answer in zip(results, answers, strict=True)]


RIGHT = {
    "17.1": [[2, 2], np.array([2.0, 2.0]), pd.Series([2, 2])],
    "17.2": [
        lambda r, a, k: sum(found(r, a, k)) / len(a),
        lambda r, a, k: round(np.mean(found(r, a, k)), 2),
        lambda r, a, k: (a == r.T)[:k].sum() / len(r),
    ],
    "17.3": [
        lambda v, q, s: min(s, key=lambda row: distance(v[row], q, metric="cosine")),
        lambda v, q, s: s[pairwise_distances([q], v[s], metric="cosine").argmin(axis=1)],
    ],
}
WRONG = {
    "17.1": [(1, 2), (2, 6), (2, 1), (0, 0), 2],
    "17.2": [
        lambda r, a, k: np.mean(found(r, a, 99)),
        lambda r, a, k: np.mean(found(r, a, k - 1)),
        lambda r, a, k: np.mean(r[:, k - 1] == a),
        lambda r, a, k: np.mean(r[:, :k] == a[:, None]),
        lambda r, a, k: np.mean([answer in r[:, :k] for answer in a]),
        lambda r, a, k: sum(found(r, a, k)),
        lambda r, a, k: np.mean(r[:, k - 1] == a),
    ],
    "17.3": [
        lambda v, q, s: pairwise_distances([q], v[s], metric="cosine").argmin(),
        lambda v, q, s: s[pairwise_distances([q], v[s], metric="cosine").argmax()],
        lambda v, q, s: s[pairwise_distances([q], v[s]).argmin()],
        lambda v, q, s: pairwise_distances([q], v, metric="cosine").argmin(),
        lambda v, q, s: s[np.argmax(v[s] @ q)],
        lambda v, q, s: s[0],
        lambda v, q, s: v[s[pairwise_distances([q], v[s], "cosine").argmin()]],
    ],
}
