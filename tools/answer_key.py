"""Print the answers to book/assignment.md as CSV, one line for each seed."""

import argparse
import sys
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from knnlib import KNNClassifier, choose_k, datasets

KS = [1, 3, 5, 9, 15, 25, 45, 75, 125, 200, 300]
CLEAR_LOSS = 0.05  # Several standard errors of a cross-validated score on 900 rows.


def split(seed: int) -> list:
    """Return the student's X_train, X_test, y_train and y_test."""
    X, y = datasets.simulate_assignment(seed)
    return train_test_split(X, y, test_size=0.25, stratify=y, random_state=0)


def answer_key(seed: int, sensors: list[str] | None = None, k: int | None = None) -> dict[str, Any]:
    """Work through the assignment as a student would, with no knowledge of the simulator.

    Given a student's `sensors` or `k`, the later answers follow from those.
    """
    X_train, X_test, y_train, y_test = split(seed)
    _, nearest = KNNClassifier(k=3).fit(X_train, y_train).kneighbors(X_test.head(1))
    model = KNNClassifier(scale="standard")
    scaled = choose_k(model, X_train, y_train, KS).best_score
    without = {name: choose_k(model, X_train.drop(columns=name), y_train, KS) for name in X_train}
    useful = [name for name in X_train if scaled - without[name].best_score > CLEAR_LOSS]

    sensors = sensors or useful
    tuned = choose_k(model, X_train[sensors], y_train, KS)
    lowest_good = tuned.best_score - tuned.standard_error[KS.index(tuned.best_k)]
    final = KNNClassifier(k=k or tuned.best_k, scale="standard").fit(X_train[sensors], y_train)
    accuracy = final.score(X_test[sensors], y_test)
    return {
        "seed": seed,
        "widest": X_train.std().idxmax(),
        "commonest_share": y_train.value_counts(normalize=True).max(),
        "nearest": X_train.index[nearest[0]].tolist(),
        "unscaled": choose_k(KNNClassifier(), X_train, y_train, KS).best_score,
        "scaled": scaled,
        "sensors": useful,
        "at_k1": tuned.mean[0],
        "tuned": tuned.best_score,
        "k": tuned.best_k,
        "tied_ks": tuned.ks[np.isclose(tuned.mean, tuned.best_score)].tolist(),
        "good_ks": tuned.ks[tuned.mean >= lowest_good].tolist(),
        "accuracy": accuracy,
        "standard_error": np.sqrt(accuracy * (1 - accuracy) / len(y_test)),
        "baseline": (y_test == y_train.mode()[0]).mean(),
    }


def best_on_test_rows(seed: int, sensors: list[str]) -> list[int]:
    """Return the values of k that a student would find by tuning on the test rows."""
    X_train, X_test, y_train, y_test = split(seed)
    models = [KNNClassifier(k=k, scale="standard").fit(X_train[sensors], y_train) for k in KS]
    scores = [model.score(X_test[sensors], y_test) for model in models]
    return [k for k, score in zip(KS, scores, strict=True) if score == max(scores)]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.answer_key", description=__doc__)
    parser.add_argument("seeds", nargs="+", type=int, help="the students' seeds")
    seeds = parser.parse_args(arguments).seeds
    if min(seeds) < 0:
        parser.error("a seed must be 0 or more")
    keys = pd.DataFrame(map(answer_key, seeds))
    keys = keys.map(lambda value: " ".join(map(str, value)) if isinstance(value, list) else value)
    keys.to_csv(sys.stdout, index=False, float_format="%.3f", lineterminator="\n")


if __name__ == "__main__":
    main()
