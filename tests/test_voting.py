"""The tie rule, on small cases and against a slow reference that works in exact fractions."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor

from knnlib import KNNClassifier, KNNRegressor


def fit(values, labels, k=1, **settings):
    return KNNClassifier(k, **settings).fit(np.array(values)[:, None], labels)


def test_tied_distances_share_the_place():
    for model in fit([2, 6], ["a", "b"]), fit([6, 2], ["b", "a"]):
        np.testing.assert_allclose(model.predict_proba([[4]]), [[0.5, 0.5]])
        assert model.predict([[4]]) == ["a"]


def test_rounding_does_not_break_a_tie():
    model = fit([0.1, 0.3], ["a", "b"])
    np.testing.assert_allclose(model.predict_proba([[0.2]]), [[0.5, 0.5]])
    assert model.kneighbors([[0.2]])[1] == [[0]]


def test_a_tied_vote_goes_to_the_nearest_then_the_larger_class():
    assert fit([1, 5], ["zebra", "ant"], k=2).predict([[0]]) == ["zebra"]
    assert fit([1, -1, 50], ["zebra", "ant", "zebra"], k=2).predict([[0]]) == ["zebra"]


def test_infinite_distances_tie():
    for weights in "uniform", "distance":
        model = KNNClassifier(1, "bhattacharyya", weights=weights)
        model.fit([[1, 0, 0], [0, 1, 0], [1, 1, 0]], ["a", "b", "b"])
        np.testing.assert_allclose(model.predict_proba([[0, 0, 1]]), [[1 / 3, 2 / 3]])


def test_exact_matches_take_all_the_weight():
    model = KNNRegressor(3, weights="distance").fit([[0], [0], [1]], [10, 20, 99])
    assert model.predict([[0]]) == [15]


def reference_votes(gaps, k, weights):
    kth = sorted(gaps)[k - 1]
    part = Fraction(k - sum(d < kth for d in gaps), gaps.count(kth))
    votes = [Fraction(1) if d < kth else part * (d == kth) for d in gaps]
    if weights == "distance":
        pairs = zip(votes, gaps, strict=True)
        votes = [v * (d == 0) if 0 in gaps else v / d for v, d in pairs]
    return np.array(votes) / sum(votes)


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("seed", range(12))
def test_agrees_with_exact_arithmetic(seed, weights):
    rng = np.random.default_rng(seed)
    n, k = [12, 400][seed % 2], int(rng.integers(1, 12))  # 400 rows are merged into points
    X, y, Q = rng.integers(0, 4, (n, 2)), rng.permutation(n) % 3, rng.integers(-1, 5, (10, 2))
    y[:2] = 2
    classifier = KNNClassifier(k, "manhattan", weights=weights).fit(X, y)
    regressor = KNNRegressor(k, "manhattan", weights=weights).fit(X, y)
    for q in Q:
        gaps = np.abs(X - q).sum(axis=1)
        votes = reference_votes(gaps.tolist(), k, weights)
        shares = [votes[y == c].sum() for c in range(3)]
        winner = min(range(3), key=lambda c: (-shares[c], gaps[y == c].min(), -sum(y == c), c))
        np.testing.assert_allclose(classifier.predict_proba([q])[0], np.array(shares, float))
        assert classifier.predict([q])[0] == winner == classifier.predict_proba([q]).argmax()
        assert regressor.predict([q])[0] == pytest.approx(float(votes @ y))
        assert classifier.kneighbors([q])[1][0].tolist() == gaps.argsort(kind="stable")[:k].tolist()
        explained = classifier.explain(q)
        assert sorted(explained.rows) == np.flatnonzero(votes).tolist()
        np.testing.assert_allclose(explained.voters.weight, votes[explained.rows].astype(float))


@pytest.mark.parametrize(
    "function", [lambda d: np.exp(-d), lambda d: 1.1 - d / d.max(axis=1, keepdims=True)]
)
def test_a_weights_function_agrees_with_scikit_learn(function):
    X, Q = np.split(np.random.default_rng(0).normal(size=(90, 3)), [70])
    ours, theirs = (
        kind(weights=function).fit(X, X[:, 0]) for kind in (KNNRegressor, KNeighborsRegressor)
    )
    np.testing.assert_allclose(ours.predict(Q), theirs.predict(Q))


def test_a_weights_function_treats_tied_rows_alike():
    rng = np.random.default_rng(0)
    X, y, Q = rng.integers(0, 9, (400, 2)), rng.random(400), rng.integers(-2, 11, (50, 2))
    expected = KNNRegressor(9, weights="distance").fit(X, y).predict(Q)
    np.testing.assert_allclose(
        KNNRegressor(9, weights=lambda d: 1 / d).fit(X, y).predict(Q), expected
    )
    by_rank = KNNRegressor(9, weights=lambda d: np.ones_like(d) / np.arange(1, 10))
    np.testing.assert_allclose(
        by_rank.fit(X, y).predict(Q), by_rank.fit(X[::-1], y[::-1]).predict(Q)
    )


@pytest.mark.parametrize(
    "function", [lambda d: -d, lambda d: 1, lambda d: 0 * d, lambda d: d * np.nan]
)
def test_a_wrong_weights_function_is_named(function):
    with pytest.raises(ValueError, match="The weights function"):
        fit([1, 2], ["a", "b"], weights=function).predict([[0]])


def test_class_weights():
    values, labels = [1, 2, 3, 50, 60], ["common", "common", "rare", "common", "common"]
    for setting in "balanced", {"rare": 4}:
        model = fit(values, labels, 3, class_weight=setting)
        np.testing.assert_allclose(model.predict_proba([[0]]), [[1 / 3, 2 / 3]])
        why = model.explain([0])
        assert why.prediction == "rare" and why.voters.weight.tolist() == pytest.approx(
            [1 / 6, 1 / 6, 2 / 3]
        )
    for wrong in "equal", {"rare": -1}, {"Rare": 2}:
        with pytest.raises(ValueError, match="class_weight"):
            fit(values, labels, class_weight=wrong)
