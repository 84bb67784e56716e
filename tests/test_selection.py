import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.base import clone
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    LeaveOneOut,
    ShuffleSplit,
    TimeSeriesSplit,
    cross_val_score,
)

from knnlib import KNNClassifier, KNNRegressor, choose_k, pairwise_distances, selection

KS = [1, 2, 3, 4, 9, 20]
SCORERS = {
    "accuracy": metrics.accuracy_score,
    "balanced_accuracy": metrics.balanced_accuracy_score,
    "rmse": metrics.root_mean_squared_error,
    "mae": metrics.mean_absolute_error,
    "r2": metrics.r2_score,
}


def tied(n, classes, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 4, (n, 3)) * [1, 1, 10]
    return X, np.minimum((X[:, 0] + rng.integers(0, 4, n)) // 2, classes - 1)


def refit_score(model, scoring, X, y, test):
    model.fit(X[~test], y[~test])
    two = len(set(y)) == 2  # class 0 is then the rarer
    if scoring in ("roc_auc", "average_precision"):
        shares = model.predict_proba(X[test])
        labels = [0] if two else range(3)
        return np.mean(
            [getattr(metrics, f"{scoring}_score")(y[test] == c, shares[:, c]) for c in labels]
        )
    if scoring == "f1":
        options = {"pos_label": 0} if two else {"average": "macro"}
        return metrics.f1_score(y[test], model.predict(X[test]), **options)
    return SCORERS[scoring](y[test], model.predict(X[test]))


@pytest.mark.parametrize(
    ("n", "classes", "weights"), [(60, 2, "uniform"), (450, 3, "distance"), (450, 2, "uniform")]
)
@pytest.mark.parametrize("scoring", [*SCORERS, "f1", "roc_auc", "average_precision"])
def test_scores_equal_those_of_refitting(scoring, n, classes, weights):
    X, y = tied(n, classes)
    kind = KNNRegressor if scoring in ("rmse", "mae", "r2") else KNNClassifier
    model = kind(scale="standard", weights=weights)
    result = choose_k(model, X, y, KS, folds=3, scoring=scoring)
    expected = [
        [refit_score(clone(model).set_params(k=k), scoring, X, y, result.folds == f) for k in KS]
        for f in range(3)
    ]
    np.testing.assert_allclose(result.scores, expected)
    best = np.min if scoring in ("rmse", "mae") else np.max
    assert result.mean[KS.index(result.best_k)] == pytest.approx(best(np.mean(expected, axis=0)))
    assert not hasattr(model, "finder_")


@pytest.mark.parametrize(("n", "weights"), [(30, "uniform"), (30, "distance"), (300, "uniform")])
@pytest.mark.parametrize("kind", [KNNClassifier, KNNRegressor])
def test_leave_one_out_equals_refitting(kind, n, weights):
    X, y = tied(n, 3)
    X, seen = X[:, :2], []

    def keep(truth, predicted):
        seen.append(predicted)
        return 0.0

    assert choose_k(kind(weights=weights), X, y, KS, "loo", scoring=keep).scores.shape == (1, 6)
    for i in range(0, n, n // 30):
        others = np.arange(n) != i
        for k, predicted in zip(KS, seen, strict=False):
            model = kind(k, weights=weights).fit(X[others], y[others])
            assert predicted[i] == pytest.approx(model.predict(X[[i]])[0])


def test_a_left_out_rows_duplicate_still_votes():
    result = choose_k(KNNClassifier(), [[5], [5], [9]], ["a", "a", "b"], folds="loo")
    assert result.ks.tolist() == [1, 2] and result.scores[0, 0] == pytest.approx(2 / 3)


def test_folds_are_stratified_seeded_and_keep_groups():
    X, y = tied(200, 2)
    folds = choose_k(KNNClassifier(), X, y).folds
    assert all(np.ptp(np.bincount(folds[y == c])) <= 1 for c in (0, 1))
    assert (folds == choose_k(KNNClassifier(), X, y).folds).all()
    assert (folds != choose_k(KNNClassifier(), X, y, seed=1).folds).any()
    groups = np.array([f"person {i % 40}" for i in range(200)])
    for how, count in (5, 5), ("loo", 40):
        result = choose_k(KNNClassifier(), X, y, [1], how, groups)
        assert len(set(zip(groups, result.folds, strict=True))) == 40
        assert len(set(result.folds)) == count and len(result.scores) == (1 if how == "loo" else 5)
    folds = choose_k(KNNClassifier(), X, y, groups=groups).folds
    assert np.ptp(np.bincount(folds[y == 0])) <= 3


@pytest.mark.parametrize("scoring", ["accuracy", "balanced_accuracy", "f1", "roc_auc"])
def test_a_class_smaller_than_the_folds_is_no_error(scoring):
    result = choose_k(KNNClassifier(), np.arange(12)[:, None], [1, 1] + [0] * 10, scoring=scoring)
    assert result.ks.max() == 9 and np.isfinite(result.mean).all()


def test_a_function_that_measures_error_is_minimized():
    X, y = tied(80, 3)
    for function, name in (metrics.mean_absolute_error, "mae"), (metrics.r2_score, "r2"):
        ours = choose_k(KNNRegressor(), X, y, scoring=function)
        assert ours.best_k == choose_k(KNNRegressor(), X, y, scoring=name).best_k


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"ks": [1, 17]}, "Use k=16 or less"),
        ({"ks": 5}, "Give a list"),
        ({"ks": [1.5]}, "whole number"),
        ({"ks": range(1, 10**12)}, "Use k=16 or less"),
        ({"scoring": metrics.roc_auc_score}, "scoring='roc_auc'"),
        ({"scoring": metrics.average_precision_score}, "vote shares"),
        ({"scoring": lambda a, b: metrics.roc_auc_score(a, b)}, "vote shares"),
        ({"scoring": metrics.log_loss}, "vote shares"),
        ({"scoring": metrics.get_scorer("accuracy")}, "estimator"),
        ({"folds": [([0, 1, 2], [2, 3])]}, "same row on both sides"),
        ({"folds": [([0, 1], [20])]}, "positions below 20"),
        ({"folds": [0, 1] * 10}, "pairs of row positions"),
        ({"folds": []}, "Every fold needs"),
        ({"folds": ShuffleSplit(random_state=0), "groups": [1, 2] * 10}, "same group"),
        ({"folds": 1}, "from 2 to 20"),
        ({"folds": "all"}, "'loo'"),
        ({"groups": [1, 2] * 10}, "for 2 groups"),
        ({"groups": [1, 2]}, "20 rows but groups has 2"),
        ({"scoring": "rmse"}, "Use one of accuracy"),
        ({"scoring": "roc_auc", "folds": 20}, "No fold has"),
    ],
)
@pytest.mark.filterwarnings("ignore:The groups parameter")
def test_bad_arguments_are_named(options, words):
    with pytest.raises(ValueError, match=words):
        choose_k(KNNClassifier(), *tied(20, 2), **options)


@pytest.mark.parametrize("splitter", [KFold(3), TimeSeriesSplit(3), GroupKFold(4)], ids=repr)
def test_splitters_agree_with_scikit_learn(splitter):
    X, y = tied(90, 3)
    groups = np.arange(90) % 9 if isinstance(splitter, GroupKFold) else None
    expected = [cross_val_score(KNNClassifier(k), X, y, groups=groups, cv=splitter) for k in KS]
    for folds in splitter, splitter.split(X, y, groups):
        result = choose_k(KNNClassifier(), X, y, KS, folds, groups)
        np.testing.assert_allclose(result.scores.T, expected)
    assert (result.folds[list(splitter.split(X, y, groups))[1][1]] == 1).all()


@pytest.mark.parametrize("classes", [2, 25])
@pytest.mark.parametrize(
    "settings",
    [{}, {"weights": "distance"}, {"weights": lambda d: 2 - d / (1 + d[:, -1:])}]
    + [{"class_weight": "balanced"}, {"class_weight": {0: 2}}],
)
def test_leave_one_out_with_many_classes_and_any_weights(classes, settings):
    rng, seen = np.random.default_rng(classes), []
    X, y = rng.integers(0, 7, (50, 2)), rng.permutation(50) % classes  # classes of one size
    model = KNNClassifier(**settings)
    choose_k(model, X, y, KS, "loo", scoring=lambda _, predicted: seen.append(predicted) or 0)
    for i in range(50):
        model.fit(np.delete(X, i, axis=0), np.delete(y, i))
        assert [model.set_params(k=k).predict(X[[i]])[0] for k in KS] == [p[i] for p in seen[:6]]


@pytest.mark.parametrize("metric", ["gower", "hamming"])
@pytest.mark.parametrize("folds", [3, "loo"])
def test_an_id_column_adds_the_same_to_every_distance(metric, folds):
    X, y = tied(300, 3)
    X = pd.DataFrame(X).assign(id=[f"person {i}" if i > 9 else "twin" for i in range(300)])
    model, D = KNNClassifier(weights="distance"), pairwise_distances(X, metric=metric)
    ours = choose_k(clone(model).set_params(metric=metric), X, y, KS, folds)
    expected = choose_k(model.set_params(metric="precomputed"), D, y, KS, folds)
    np.testing.assert_allclose(ours.scores, expected.scores)


def test_many_values_of_k_are_taken_a_few_at_a_time(monkeypatch):
    expected = choose_k(KNNClassifier(), *tied(60, 3), scoring="roc_auc").scores
    monkeypatch.setattr(selection, "MOST_VALUES", 1000)
    assert (choose_k(KNNClassifier(), *tied(60, 3), scoring="roc_auc").scores == expected).all()


def test_the_standard_error_divides_by_one_less():
    result = selection.KChoice(np.array([1]), np.array([[0.0], [2], [4]]), None, "rmse", True)
    assert result.standard_error == pytest.approx(2 / 3**0.5)


def test_twins_of_one_class_can_outvote_the_nearest_among_many_classes():
    X, y = np.repeat([0, 1, 1, 1], 100) + np.tile(10 * np.arange(100), 4), np.arange(400) % 100
    y[:100] += 100
    X, seen = np.tile(X, 2)[:, None], []
    choose_k(
        KNNClassifier(), X, np.tile(y, 2), [1, 7], "loo", scoring=lambda _, p: seen.append(p) or 0
    )
    assert (seen[0][0], seen[1][0]) == (100, 0)


def test_folds_of_one_row_are_pooled():
    found = [choose_k(KNNRegressor(), *tied(30, 3), KS, folds) for folds in ("loo", LeaveOneOut())]
    np.testing.assert_allclose(found[0].scores, found[1].scores)


def test_class_weights_keep_equal_shares_equal():
    (X, y), model = tied(450, 2), KNNClassifier(class_weight="balanced")
    result = choose_k(model, X, y, KS, folds=3, scoring="roc_auc")
    expected = [refit_score(model.set_params(k=k), "roc_auc", X, y, result.folds == 0) for k in KS]
    np.testing.assert_allclose(result.scores[0], expected)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_loss_that_punishes_only_one_direction_is_still_a_loss(sign):
    X = np.random.default_rng(0).random((60, 1))

    def shortfall(truth, predicted):
        return np.maximum(sign * (truth - predicted), 0).mean()

    result = choose_k(KNNRegressor(), X, X[:, 0], [1, 30], scoring=shortfall)
    assert result.lower_is_better and result.best_k == 1


def test_a_score_of_positive_numbers_is_never_given_a_negative_guess():
    X = np.random.default_rng(0).random((60, 1))

    def poisson(truth, predicted):
        return metrics.d2_tweedie_score(truth, predicted, power=1)

    result = choose_k(KNNRegressor(), X, X[:, 0] + 0.1, [1, 30], scoring=poisson)
    assert not result.lower_is_better and result.best_k == 1
