"""A linear model and a forest, from scikit-learn, set up to take the same table as kNN."""

import warnings
from typing import Any, Self

import numpy as np
import pandas as pd

from ..guards import Array

MOST_CATEGORIES = 50  # The rarer values of a column share one indicator.
MOST_TREE_ROWS = 20_000
# Scores that care for a rare class need its chance raised: by its rarity, to this power.
RAISE_RARE = {"balanced_accuracy": 1.0, "f1": 0.5}


class Rival:
    """A "linear model" or a "forest" that fills blanks, scales numbers and encodes categories."""

    def __init__(self, kind: str, task: str, scoring: str, seed: int) -> None:
        self.kind, self.task, self.scoring, self.seed = kind, task, scoring, seed

    def fit(self, X: pd.DataFrame, y: Array) -> Self:
        from sklearn.compose import make_column_transformer
        from sklearn.impute import SimpleImputer
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import OneHotEncoder, StandardScaler

        numeric = (X.dtypes != "category").to_numpy()
        fill = SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)
        encode = OneHotEncoder(handle_unknown="ignore", max_categories=MOST_CATEGORIES)
        prepare = make_column_transformer(
            (make_pipeline(fill, StandardScaler()), numeric), (encode, ~numeric), sparse_threshold=0
        )
        if self.task == "classes":
            self.classes_, sizes = np.unique(y, return_counts=True)
            self.raised_ = sizes ** -RAISE_RARE.get(self.scoring, 0.0)
        with warnings.catch_warnings(action="ignore"):  # They are about settings that are ours.
            self.model_ = make_pipeline(prepare, self._learner(y)).fit(X, y)
        return self

    def _learner(self, y: Array) -> Any:
        from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
        from sklearn.linear_model import LogisticRegression, RidgeCV

        if self.kind == "linear model" and self.task == "numbers":
            return RidgeCV(np.logspace(-2, 4, 13))
        if self.kind == "linear model" and len(self.classes_) > 1:
            return LogisticRegression(max_iter=2000)
        forest = RandomForestClassifier if self.task == "classes" else RandomForestRegressor
        most = MOST_TREE_ROWS if len(y) > MOST_TREE_ROWS else None
        return forest(max_samples=most, random_state=self.seed)

    def predict_proba(self, Q: pd.DataFrame) -> Array:
        return self.model_.predict_proba(Q)

    def predict(self, Q: pd.DataFrame) -> Array:
        if self.task == "numbers":
            return self.model_.predict(Q)
        return self.classes_[(self.predict_proba(Q) * self.raised_).argmax(axis=1)]
