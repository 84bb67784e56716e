"""The models against scikit-learn, and the things that a prediction must not depend on."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler
from threadpoolctl import threadpool_limits

from knnlib import KNNClassifier, KNNRegressor

SPATIAL = ["euclidean", "manhattan", "chebyshev", "minkowski", "seuclidean", "mahalanobis"]
METRICS = [*SPATIAL, "cosine", "correlation", "hamming", "jaccard", "bhattacharyya", "gower"]
SCALERS = {"minmax": MinMaxScaler, "standard": StandardScaler, "robust": RobustScaler}


@pytest.mark.parametrize("scale", [None, *SCALERS])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_agrees_with_scikit_learn_without_ties(metric, weights, scale):
    rng = np.random.default_rng(0)
    X, Q = np.split(rng.normal(size=(350, 6)) * [1, 2, 5, 10, 20, 50] + 3, [300])
    y, settings = rng.integers(0, 3, 300), {"metric": metric, "weights": weights}
    scaler = SCALERS[scale]() if scale else None
    ours = KNNClassifier(scale=scale, **settings).fit(X, y)
    theirs = make_pipeline(scaler, KNeighborsClassifier(**settings)).fit(X, y)
    np.testing.assert_allclose(ours.predict_proba(Q), theirs.predict_proba(Q))
    expected = theirs[-1].kneighbors(scaler.transform(Q) if scale else Q)
    np.testing.assert_allclose(ours.kneighbors(Q), expected)
    ours = KNNRegressor(scale=scale, **settings).fit(X, X[:, -1])
    theirs = make_pipeline(scaler, KNeighborsRegressor(**settings)).fit(X, X[:, -1])
    assert ours.score(Q, Q[:, -1]) == pytest.approx(theirs.score(Q, Q[:, -1]))


def tied_data(metric, n=300):
    rng = np.random.default_rng(1)
    rows = rng.integers(0, 2 if metric == "jaccard" else 3, (n + 60, 6))
    rows[np.ptp(rows, axis=1) == 0] = [1, 0, 0, 1, 0, 0]
    return rows[:n], rng.integers(0, 3, n), rows[n:]


@pytest.mark.parametrize("metric", [*METRICS, lambda a, b: abs(a - b).sum()])
def test_row_order_batch_and_dtype_do_not_matter(metric):
    X, y, Q = tied_data(metric, 40 if callable(metric) else 300)
    model = KNNClassifier(4, metric, p=3)
    expected = model.fit(X, y).predict_proba(Q)
    np.testing.assert_array_equal(model.predict(Q), model.classes_[expected.argmax(axis=1)])
    alone = np.vstack([model.fit(X, y).predict_proba([q]) for q in Q[:10]])
    np.testing.assert_array_equal(alone, expected[:10])
    order = np.random.default_rng(2).permutation(len(X))
    for dtype in np.uint8, np.float16, np.float32, np.longdouble, object:
        model.fit(X[order].astype(dtype), y[order])
        np.testing.assert_array_equal(model.predict_proba(Q.astype(dtype)), expected)


@pytest.mark.parametrize("scale", [None, *SCALERS])
@pytest.mark.parametrize("metric", [*SPATIAL, "gower"])
def test_origin_and_row_order_do_not_matter_under_scaling(metric, scale):
    X, y, Q = tied_data(metric)
    X[0] *= 10**4  # now the gaps that matter are tiny beside the range
    model = KNNClassifier(4, metric, p=3, scale=scale)
    expected = model.fit(X, y).predict_proba(Q)
    model.fit(X[::-1] + 2.0**45, y[::-1])
    np.testing.assert_array_equal(model.predict_proba(Q + 2.0**45), expected)


def test_thread_count_does_not_matter():
    X, y, _ = tied_data("euclidean", 2000)
    X = np.hstack([X, X[::-1]])
    with threadpool_limits(1):
        expected = KNNClassifier().fit(X, y).predict_proba(X + 0.5)
    with threadpool_limits(4):
        np.testing.assert_array_equal(KNNClassifier().fit(X, y).predict_proba(X + 0.5), expected)


@pytest.mark.parametrize(
    ("X", "q", "expected"),
    [
        ([[1.7e9], [1.7e9 + 3]], [[1.7e9 + 2]], (1, 1)),
        (np.uint8([[10], [28]]), np.uint8([[12]]), (2, 0)),
        (np.int8([[-128], [0]]), np.int8([[127]]), (127, 1)),
        ([[True], [False]], [[False]], (0, 1)),
    ],
)
def test_distances_are_exact(X, q, expected):
    far, row = KNNClassifier(1).fit(X, ["a", "b"]).kneighbors(q)
    assert (far.item(), row.item()) == expected


@pytest.mark.parametrize("scale", SCALERS)
@pytest.mark.parametrize("metric", [*SPATIAL, "cosine", "correlation", "gower"])
def test_a_constant_column_changes_nothing_under_scaling(metric, scale):
    X, Q = np.random.default_rng(3).normal(size=(2, 30, 3))
    model = KNNRegressor(3, metric, p=3, scale=scale)
    expected = model.fit(X, X[:, 0]).kneighbors(Q)
    model.fit(np.insert(X, 1, 0.1, axis=1), X[:, 0])
    np.testing.assert_allclose(model.kneighbors(np.insert(Q, 1, 1e9, axis=1)), expected)


@pytest.mark.parametrize("scale", [None, "standard"])
@pytest.mark.parametrize("metric", [*SPATIAL, "gower", "hamming"])
@pytest.mark.parametrize("n", [3, 200])
def test_rows_that_are_all_alike_all_vote(metric, scale, n):
    model = KNNRegressor(1, metric, p=3, scale=scale).fit([[0.1, 7]] * n, range(n))
    np.testing.assert_allclose(model.predict([[5, 5]] * 2000), (n - 1) / 2)


def test_robust_scaling_of_a_mostly_zero_column_uses_its_deviation():
    model = KNNRegressor(1, scale="robust").fit([[0]] * 9 + [[1]], range(10))
    assert model.kneighbors([[2]])[0].item() == pytest.approx(1 / 0.3)


def test_the_model_keeps_its_own_copy_and_pickles():
    X, y, Q = (part.astype(float) for part in tied_data("euclidean"))
    model = KNNRegressor().fit(X, y)
    expected = model.predict(Q)
    X[:], y[:] = 0, 0
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(model)).predict(Q), expected)


def test_small_jobs_need_numpy_alone():
    program = """
import sys
sys.modules.update(dict.fromkeys("sklearn scipy pandas matplotlib tqdm threadpoolctl".split()))
import knnlib, numpy
X = numpy.random.default_rng(0).random((150, 4))
for metric in "euclidean", "manhattan", "gower":
    model = knnlib.KNNClassifier(1, metric, scale="standard").fit(X, X[:, 0] > 0.5)
    print(model.score(X, X[:, 0] > 0.5), len(knnlib.choose_k(model, X, X[:, 0] > 0.5).ks))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "1.0 50\n" * 3, done.stderr


def test_queries_that_repeat_are_searched_once_and_all_answered():
    X, y, _ = tied_data("euclidean", 900)
    model, Q = KNNClassifier(7).fit(X[:, :2], y), X[:, 2:4]
    expected = np.vstack([model.predict_proba(few) for few in np.split(Q, 9)])
    np.testing.assert_array_equal(model.predict_proba(Q), expected)
    np.testing.assert_array_equal(model.kneighbors(Q)[1][:50], model.kneighbors(Q[:50])[1])


@pytest.mark.parametrize("n", [90, 3000])
def test_mahalanobis_on_rows_that_never_vary_lets_all_vote(n):
    model = KNNRegressor(metric="mahalanobis").fit(np.ones((n, 3)), np.arange(n))
    np.testing.assert_allclose(model.predict(np.arange(300.0).reshape(-1, 3)), (n - 1) / 2)
