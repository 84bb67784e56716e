"""Plausible right and wrong answers to the exercises of chapter 4."""

import numpy as np
import pandas as pd
from sklearn.preprocessing import StandardScaler


def leaky(train, new):
    both = np.vstack([train, new])
    return (new - both.mean(axis=0)) / both.std(axis=0)


RIGHT = {
    "4.1": [
        {"minmax": 1.25, "robust": 1.5},
        pd.Series({"robust": 1.5, "minmax": 1.25}),
        (1.25, 1.5),
    ],
    "4.2": [
        lambda train, new: StandardScaler().fit(train).transform(new),
        lambda train, new: (pd.DataFrame(new) - train.mean(0)) / pd.DataFrame(train).std(),
        lambda train, new: ((new - train.mean(0)) / train.std(0)).round(2).tolist(),
    ],
    "4.3": [
        {"minmax": 79 / 103, "standard": 80 / 103, "robust": 102 / 103},
        pd.Series({"minmax": 0.767, "standard": 0.777, "robust": 0.99}),
        [0.77, 0.78, 0.99],
    ],
}
WRONG = {
    "4.1": [
        {"minmax": 1.25},
        {"minmax": 1, "robust": 1.5},
        {"minmax": 230 / 220, "robust": 1.5},
        {"minmax": 1.25, "robust": 0.75},
        {"minmax": 1.5, "robust": 1.25},
    ],
    "4.2": [
        lambda train, new: (new - np.median(train, axis=0)) / train.std(axis=0),
        lambda train, new: (new - train.mean(axis=0)) / new.std(axis=0),
        leaky,
        lambda train, new: new - train.mean(axis=0) / train.std(axis=0),
        lambda train, new: (new - new.mean(axis=0)) / new.std(axis=0),
        lambda train, new: (new - train.mean()) / train.std(),
        lambda train, new: (new - train.mean(axis=0)) / train.var(axis=0),
        lambda train, new: (train - train.mean(axis=0)) / train.std(axis=0),
    ],
    "4.3": [
        {"minmax": 0.777, "standard": 0.767, "robust": 0.99},
        {"minmax": 0.777, "standard": 0.942, "robust": 0.99},
        {"minmax": 76.7, "standard": 77.7, "robust": 99.0},
    ],
}
