"""`plain.py` is the oracle: the models must give its answers."""

import numpy as np
import pytest

from knnlib import KNNClassifier, KNNRegressor, distances, plain


def test_by_hand():
    assert plain.votes(np.array([1, 2, 2, 2, 3]), 3).tolist() == [1, 2 / 3, 2 / 3, 2 / 3, 0]
    X, y = np.array([[1], [-1], [50]]), ["zebra", "ant", "zebra"]
    assert plain.predict(X, y, [0], 2) == "zebra"  # the larger class
    assert plain.predict(X[:2], y[:2], [0], 2) == "ant"  # the first label
    assert plain.predict(X, y, [-0.1], 2) == "ant"  # the nearer


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "hamming"])
@pytest.mark.parametrize("seed", range(6))
def test_the_models_agree(metric, seed):
    rng = np.random.default_rng(seed)
    n, k, formula = [15, 300][seed % 2], int(rng.integers(1, 9)), getattr(distances, metric)
    X, y, Q = (
        rng.integers(0, 4, (n, 3)) / 10,
        rng.permutation(n) % 4,
        rng.integers(0, 5, (12, 3)) / 10,
    )
    expected = [plain.predict(X, y, q, k, formula) for q in Q]
    assert KNNClassifier(k, metric).fit(X, y).predict(Q).tolist() == expected
    means = [plain.votes(formula(q, X), k) @ y / k for q in Q]
    np.testing.assert_allclose(KNNRegressor(k, metric).fit(X, y).predict(Q), means)


@pytest.mark.parametrize(("gap", "shares"), [(0.9e-9, [0.5, 0.5]), (1.1e-9, [1, 0])])
def test_distances_tie_within_one_part_in_a_billion(gap, shares):
    assert plain.votes(np.array([1, 1 + gap]), 1).tolist() == shares
    model = KNNClassifier(1).fit([[1], [-1 - gap]], ["a", "b"])
    np.testing.assert_allclose(model.predict_proba([[0]]), [shares])
