"""Plausible right and wrong answers to the exercises of chapter 6."""

import numpy as np
import pandas as pd
from sklearn.preprocessing import normalize

from knnlib import pairwise_distances


def recommender(metric="cosine", combine=np.mean, drop=True):
    def recommend(ratings, liked):
        others = ratings.drop(index=liked) if drop else ratings
        distances = pairwise_distances(ratings.loc[liked], others, metric)
        return others.index[combine(distances, axis=0).argmin()]

    return recommend


def by_series(ratings, liked):
    distances = pairwise_distances(ratings, ratings.loc[liked], "cosine").sum(axis=1)
    return pd.Series(distances, ratings.index).drop(liked).nsmallest(1).index


def by_average_row(ratings, liked):
    others = ratings.drop(index=liked)
    return others.index[pairwise_distances([ratings.loc[liked].mean()], others, "cosine").argmin()]


def in_place(rows):
    rows /= np.linalg.norm(rows, axis=1)[:, None]
    return rows


RIGHT = {
    "6.1": [21, 21.0, np.array([21])],
    "6.2": [normalize, lambda rows: [row / np.sqrt(row @ row) for row in rows]],
    "6.3": [recommender(), by_series],
}
WRONG = {
    "6.1": [21.5, 20, 22, 11, 12, 31, 2],
    "6.2": [
        in_place,
        lambda rows: rows / rows.max(axis=1, keepdims=True),
        lambda rows: rows / np.linalg.norm(rows, axis=0),
        lambda rows: rows / np.linalg.norm(rows, axis=1),
        lambda rows: rows / rows.sum(axis=1, keepdims=True),
    ],
    "6.3": [
        by_average_row,
        recommender(combine=np.max),
        recommender(combine=np.median),
        lambda ratings, liked: recommender()(ratings, liked[:1]),
        recommender(drop=False),
        recommender("euclidean"),
        recommender(combine=np.min),
    ],
}
