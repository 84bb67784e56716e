"""Right and plausible wrong answers to chapter 18's exercises."""

import numpy as np
import pandas as pd
from sklearn.impute import KNNImputer

from knnlib import KNNRegressor


def column_by_column(complete, row, k, **settings):
    has = ~np.isnan(row)
    model = KNNRegressor(k=k, **settings)
    guesses = [model.fit(complete[:, has], column).predict([row[has]])[0] for column in complete.T]
    return pd.Series(row).fillna(pd.Series(guesses))


def in_place(complete, row, k):
    row[:] = column_by_column(complete, row, k)
    return row


def from_neighbors(complete, row, k, seen, average=np.mean):
    neighbors = complete[np.nansum((complete - seen) ** 2, axis=1).argsort()[:k]]
    return np.where(np.isnan(row), average(neighbors, axis=0), row)


RIGHT = {
    "18.1": [[31, 49], 40 + np.array([-9, 9]), {"low": 31.0, "high": 49.0}],
    "18.2": [499.0, np.array([499]), 1 / 0.002 - 1],
    "18.3": [column_by_column, lambda c, r, k: KNNImputer(n_neighbors=k).fit(c).transform([r])],
}
WRONG = {
    "18.1": [(35, 45), (28, 52), (33, 47), (-9, 9), (32, 48), (25, 52), 9],
    "18.2": [500, 498, 501, 998, 49],
    "18.3": [
        in_place,
        lambda c, r, k: np.where(np.isnan(r), c.mean(axis=0), r),
        lambda c, r, k: from_neighbors(c, r, k, np.nan_to_num(r)),
        lambda c, r, k: from_neighbors(c, r, k, r, np.median),
        lambda c, r, k: from_neighbors(c, r, 1, r),
        lambda c, r, k: from_neighbors(c, r, k, r)[np.isnan(r)],
        lambda c, r, k: column_by_column(c, r, k, metric="manhattan"),
        lambda c, r, k: r.copy(),
    ],
}
