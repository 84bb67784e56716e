import numpy as np
import pytest

from knnlib import KNNClassifier, KNNRegressor, datasets
from knnlib.ruler import METRICS as ALL

METRICS = [name for name in ALL if name not in ("haversine", "levenshtein", "precomputed")]


def test_the_unknown_film():
    X, y = datasets.load_movies()
    why = KNNClassifier(3).fit(X, y).explain([101, 20])
    assert why.prediction == "action" and list(why.voters.index) == list(X.index[[2, 3, 1]])
    assert why.voters.distance.round(2).tolist() == [16.55, 18.44, 118.22]
    np.testing.assert_allclose(why.features.iloc[0], [49 / 274, 225 / 274])


@pytest.mark.parametrize(
    ("metric", "shares"),
    [
        ("manhattan", [0.25, 0.75]),
        ("chebyshev", [0, 1]),
        (lambda a, b: abs(a - b).sum(), [0.25, 0.75]),
    ],
)
def test_feature_shares(metric, shares):
    why = KNNRegressor(1, metric).fit([[1, 3]], [7]).explain([0, 0])
    np.testing.assert_allclose(why.features.iloc[0], shares)


@pytest.mark.parametrize("metric", METRICS)
def test_weights_rebuild_the_prediction(metric):
    rng = np.random.default_rng(0)
    X = rng.random((41, 12)) > 0.5
    X[:, 0] = True
    scale = None if metric == "bhattacharyya" else "standard"
    model = KNNRegressor(4, metric, 3, "distance", scale).fit(X[1:], rng.random(40))
    why = model.explain(X[0])
    assert why.voters.weight @ why.voters.label == pytest.approx(why.prediction)
    np.testing.assert_allclose(why.features.sum(axis=1), 1)


def test_labels_stay_text():
    page = KNNClassifier(1).fit([[0]], ["<b>"]).explain([1])._repr_html_()
    assert "<b>" not in page and page.count("&lt;b&gt;") == 2


def test_shares_of_the_distances_that_learn_or_turn():
    X, q = np.random.default_rng(0).random((9, 3)) * [1, 5, 20], np.array([1.0, 2, 3])
    gaps, inverse = q - X, np.linalg.inv(np.cov(X.T))
    turned = q / np.linalg.norm(q) - X / np.linalg.norm(X, axis=1, keepdims=True)
    for settings, parts in [
        ({"metric": "seuclidean"}, gaps**2 / X.var(axis=0)),
        ({"scale": "minmax", "p": 3}, np.abs(gaps / np.ptp(X, axis=0)) ** 3),
        ({"metric": "mahalanobis"}, gaps * (gaps @ inverse)),
        ({"metric": "cosine"}, turned**2),
        ({"metric": "gower"}, np.abs(gaps) / np.ptp(X, axis=0)),
    ]:
        why = KNNRegressor(9, **settings).fit(X, range(9)).explain(q)
        expected = (parts / parts.sum(axis=1, keepdims=True))[why.rows]
        np.testing.assert_allclose(why.features, expected, atol=1e-9)
