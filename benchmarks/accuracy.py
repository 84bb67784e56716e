"""Compare KNNClassifierCV and KNNRegressorCV with four rivals on real tables.

Run it as `python -m benchmarks.accuracy`. docs/performance.md has the results and the method.
"""

import argparse
import resource
import time
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn import ensemble, linear_model, neighbors
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

import knnlib

from .accuracy_tables import SUITES, split, tables

RIVALS = ["forest", "boosting", "grid kNN", "linear"]
GRID = {
    "model__n_neighbors": [1, 3, 5, 9, 15, 25, 41, 65],
    "model__weights": ["uniform", "distance"],
}


def build(name: str, classes: bool) -> Any:
    """A fresh model that takes a raw table."""
    match name:
        case "knnlib":
            return knnlib.KNNClassifierCV() if classes else knnlib.KNNRegressorCV()
        case "forest":
            kind = ensemble.RandomForestClassifier if classes else ensemble.RandomForestRegressor
            return encoded(kind(random_state=0))
        case "boosting":
            kind = ensemble.HistGradientBoostingRegressor
            kind = ensemble.HistGradientBoostingClassifier if classes else kind
            return encoded(kind(early_stopping=True, random_state=0))
        case "grid kNN":
            kind = neighbors.KNeighborsClassifier if classes else neighbors.KNeighborsRegressor
            scoring = minus_brier if classes else "neg_mean_squared_error"
            return GridSearchCV(encoded(kind()), GRID, scoring=scoring, cv=KFold(5))
    if classes:
        return encoded(linear_model.LogisticRegression(max_iter=1000))
    return encoded(linear_model.RidgeCV(np.logspace(-2, 4, 13)))


def minus_brier(model: Any, Q: Any, truth: Any) -> float:
    """Unlike scikit-learn's "neg_brier_score", this works on a fold that lacks a class."""
    squares = (model.predict_proba(Q) - (truth[:, None] == model.classes_)) ** 2
    return -np.mean(squares.sum(axis=1) + ~np.isin(truth, model.classes_))


def encoded(model: Any) -> Pipeline:
    """A scikit-learn model, behind the preparation that it needs."""
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    return Pipeline([("columns", columns), ("model", model)])


def measure(name: str, kind: str, line: str, seed: int) -> dict[str, Any]:
    """One model's error, accuracy and processor time on one split of one table."""
    X, y, Q, truth = split(line, seed)
    if kind == "classes":
        numbers = np.unique(np.concatenate([y, truth]), return_inverse=True)[1]
        y, truth = numbers[: len(y)], numbers[len(y) :]
    start = time.process_time()
    model = build(name, kind == "classes").fit(X, y)
    if kind == "classes":
        shares = np.zeros((len(Q), numbers.max() + 1))
        shares[:, model.classes_] = model.predict_proba(Q)
        squares = ((shares - np.eye(shares.shape[1])[truth]) ** 2).sum(axis=1)
        accuracy = np.mean(shares.argmax(axis=1) == truth)
    else:
        squares, accuracy = (model.predict(Q) - truth) ** 2, np.nan
    scores = {"error": squares.mean() ** 0.5, "accuracy": accuracy}
    labels = {"model": name, "kind": kind, "table": line.split()[0], "seed": seed}
    return labels | scores | {"seconds": time.process_time() - start}


def geometric_mean(ratios: Any) -> Any:
    return ratios.prod() ** (1 / len(ratios))


def report(results: pd.DataFrame) -> None:
    """Print knnlib's error as a share of each rival's, then accuracies and times."""
    by_model = results.pivot(index=["kind", "table", "seed"], columns="model")
    errors = by_model["error"]
    ratios = errors[RIVALS].rdiv(errors["knnlib"], axis=0)
    ratios = ratios.groupby(["kind", "table"], sort=False).apply(geometric_mean)
    summary = ratios.groupby("kind").apply(geometric_mean)
    summary.loc["all"] = geometric_mean(ratios)
    summary.loc["tables over 5% worse"] = (ratios > 1.05).sum()
    seconds = by_model["seconds"].groupby(["kind", "table"]).mean()
    ratios["time / grid kNN's"] = seconds["knnlib"] / seconds["grid kNN"]
    others = pd.DataFrame({"accuracy": by_model["accuracy"].mean(), "seconds": seconds.sum()})
    print(ratios.round(2), summary.round(3), others.T.round(3), sep="\n\n", end="\n\n")


def time_growth() -> None:
    """Fit simulated tables of 30 columns, and predict a tenth as many rows."""
    rng = np.random.default_rng(0)
    for n in (25_000, 50_000, 100_000):
        X = rng.normal(size=(n + n // 10, 30))
        y = X[:, :10].sum(axis=1) + 2 * X[:, 10] * X[:, 11] + rng.normal(size=len(X))
        for model, labels in ((build("knnlib", True), y > 0), (build("knnlib", False), y)):
            start = time.process_time()
            model.fit(X[:n], labels[:n])
            fitted = time.process_time()
            model.predict(X[n:])
            times = f"fit {fitted - start:.1f} s, predict {time.process_time() - fitted:.1f} s"
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # as Linux counts it
            print(f"{n:,} rows, {model}: {times}, peak so far {peak:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suites", nargs="*", choices=SUITES, default=list(SUITES))
    parser.add_argument("--splits", type=int, default=3, help="random splits of each table")
    options = parser.parse_args()
    with threadpool_limits(1), pd.option_context("display.width", 200, "display.max_columns", 9):
        time_growth()  # first, so that the peak memory is its own
        for suite in options.suites:
            print(f"\nThe {suite} tables: knnlib's error divided by each rival's\n", flush=True)
            jobs = product(["knnlib", *RIVALS], tables(suite), range(options.splits))
            report(pd.DataFrame(measure(name, *table, seed) for name, table, seed in jobs))


if __name__ == "__main__":
    main()
