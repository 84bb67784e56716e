"""Every filter gives the neighbors, ties and votes of the plain formula, on hostile data."""

import numpy as np
import pytest
from scipy.spatial import KDTree

from knnlib import KNNClassifier, KNNRegressor, NearestNeighbors
from knnlib.search import index, product, projection, scan, sieve, tree

N, QUERIES = 700, 40


def plain(rng, shape):
    return rng.normal(size=shape)


def huge_offset(rng, shape):
    return 1.7e9 + rng.integers(0, 30, shape)


def far_outliers(rng, shape):
    rows = rng.normal(size=shape)
    rows[::37] *= 10.0 ** rng.integers(3, 60, (len(rows[::37]), 1))
    return rows


def wild_columns(rng, shape):
    return rng.normal(size=shape) * 10.0 ** rng.integers(-9, 10, shape[1])


def near_duplicates(rng, shape):
    noise = rng.normal(size=shape) * 10.0 ** rng.integers(-13, -5, (shape[0], 1))
    return rng.normal(size=(6, shape[1]))[rng.integers(0, 6, shape[0])] + noise


def far_clusters(rng, shape):
    return rng.normal(size=shape) + 1e6 * rng.integers(0, 3, (shape[0], 1))


def ties(rng, shape):
    rows = np.full(shape, 0.1)
    rows[:, -1] = 0.7
    rows[np.arange(shape[0]), rng.integers(0, shape[1] - 1, (2, shape[0]))] = 0.3
    return rows


def beyond_float32(rng, shape):
    return rng.normal(size=shape) * 1e200


def below_float32(rng, shape):
    return rng.normal(size=shape) * 1e-200


def low_rank(rng, shape):
    return rng.normal(size=(shape[0], 2)) @ rng.normal(size=(2, shape[1]))


HOSTILE = [plain, huge_offset, far_outliers, wild_columns, near_duplicates, far_clusters, ties]
HOSTILE += [beyond_float32, below_float32, low_rank]

STRAIGHT = [
    {},
    {"scale": "robust"},
    {"metric": "seuclidean"},
    {"metric": "mahalanobis"},
    {"metric": "cosine"},
    {"metric": "cosine", "scale": "standard"},
    {"metric": "correlation"},
    {"metric": "bhattacharyya"},
]
GRID = [{"metric": "manhattan"}, {"metric": "chebyshev", "scale": "minmax"}]
POWERS = [{"metric": "minkowski", "p": p} for p in (1.5, 3, 7)]
PATHS = [
    *[(product.Product, 12, settings) for settings in STRAIGHT],
    *[(product.FineProduct, 12, settings) for settings in STRAIGHT[::3]],
    *[(projection.Projection, 24, settings) for settings in (STRAIGHT[0], STRAIGHT[4])],
    *[(tree.Tree, 4, settings) for settings in STRAIGHT + GRID + POWERS],
    *[(scan.Scan, 12, settings) for settings in GRID],
    (scan.Formula, 5, {"metric": "minkowski", "p": 0.5}),
    (scan.Formula, 5, {"metric": "cosine"}),
    *[(scan.Powers, 12, settings) for settings in POWERS],
    (scan.Minima, 12, GRID[0]),
    (scan.Shortcut, 6, {"metric": "hamming"}),
    (scan.Shortcut, 6, {"metric": "gower"}),
    (scan.Shortcut, 12, {"metric": "jaccard"}),
]


def answers(X, y, Q, k, settings):
    model = KNNClassifier(k, weights="distance" if k == 7 else "uniform", **settings).fit(X, y)
    far, rows = model.kneighbors(Q)
    inside = model.finder_.radius_neighbors(Q, np.sort(far[:, -1])[len(far) // 2])[1]
    return far, rows, model.predict_proba(Q), inside


def assert_same_as_plain(monkeypatch, found, *question):
    monkeypatch.setattr(index, "choose_filter", lambda *_: sieve.Filter)
    distances, rows, shares, inside = answers(*question)
    np.testing.assert_array_equal(found[1], rows)
    np.testing.assert_allclose(found[0], distances, rtol=1e-9)
    np.testing.assert_allclose(found[2], shares, rtol=1e-9)
    np.testing.assert_array_equal(found[2].argmax(axis=1), shares.argmax(axis=1))
    if len(found) > 3:
        assert [part.tolist() for part in found[3]] == [part.tolist() for part in inside]


@pytest.mark.parametrize("make", HOSTILE)
@pytest.mark.parametrize(("kind", "width", "settings"), PATHS, ids=str)
def test_filter_agrees_with_the_plain_formula(monkeypatch, kind, width, settings, make):
    rng = np.random.default_rng(width)
    rows = make(rng, (N + QUERIES, width))
    metric = settings.get("metric")
    if metric == "bhattacharyya":
        rows = np.abs(rows)
    if metric == "jaccard":
        rows = rows > np.median(rows, axis=0)
    if metric == "gower":
        rows[rng.random(rows.shape) < 0.3] = np.nan
        rows = np.column_stack([rows.astype(object), rng.choice(["a", "b", None], len(rows))])
    X, y, Q = rows[:N], rng.integers(0, 3, N), rows[N - 5 :]
    question = X, y, Q, rng.choice([1, 4, 7]) if make is plain else len(make.__name__) % 8 + 1
    monkeypatch.setattr(index, "choose_filter", lambda *_: kind)
    monkeypatch.setattr(projection, "COARSE", 3)
    monkeypatch.setattr(projection, "FINE", 8)
    monkeypatch.setattr(projection, "NEARBY", 60)
    monkeypatch.setattr(projection, "MOST_SURVIVORS", 1)
    monkeypatch.setattr(sieve, "TILE", 2000)  # so that small data crosses the limits too
    monkeypatch.setattr(sieve, "MOST_PAIRS", 9000)
    assert_same_as_plain(monkeypatch, answers(*question, settings), *question, settings)


@pytest.mark.parametrize(
    ("kind", "shape", "queries", "settings"),
    [
        (tree.Tree, (60_000, 3), 3000, {}),
        (product.Product, (9000, 40), 600, {}),
        (projection.Projection, (5000, 400), 2000, {}),
        (scan.Scan, (3000, 30), 300, {"metric": "manhattan"}),
        (scan.Minima, (1000, 300), 100, {"metric": "manhattan"}),
        (scan.Minima, (1000, 600), 100, {"metric": "manhattan"}),
        (scan.Powers, (3000, 30), 300, {"metric": "minkowski", "p": 3}),
        (scan.Shortcut, (3000, 30), 300, {"metric": "hamming"}),
        (scan.Shortcut, (3000, 30), 300, {"metric": "gower"}),
    ],
)
def test_large_data_reaches_each_filter_unaided(monkeypatch, kind, shape, queries, settings):
    rng = np.random.default_rng(0)
    size = (shape[0] + queries, shape[1])
    rows = 1e8 + np.round(20 * low_rank(rng, size) + rng.normal(size=size))
    rows[::501] *= 1e30
    X, y, Q = rows[: shape[0]], rng.integers(0, 3, shape[0]), rows[shape[0] :]
    model = KNNClassifier(**settings).fit(X, y)
    found = [part[::50] for part in (*model.kneighbors(Q), model.predict_proba(Q))]
    assert [type(used) for used in model.finder_.index_.filters.values()] == [kind]
    assert_same_as_plain(monkeypatch, found, X, y, Q[::50], 5, settings)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "hamming", "jaccard", "cosine"])
def test_thousands_of_distinct_rows_can_tie(metric):
    first, second = np.triu_indices(80, 1)
    X = np.eye(82)[first] + np.eye(82)[second]
    y = np.random.default_rng(0).normal(size=len(X))
    Q = np.eye(82)[[80, 81] * 5]
    np.testing.assert_allclose(KNNRegressor(3, metric).fit(X, y).predict(Q), y.mean())


def test_a_search_leaves_the_buffer_of_numpy_as_it_was():
    X, before = np.random.default_rng(0).random((300, 600)), np.getbufsize()
    model = KNNClassifier(1, "manhattan").fit(X, np.arange(300) % 3)
    assert model.predict(X[:4]).tolist() == [0, 1, 2, 0]
    assert list(model.finder_.index_.filters) == [scan.Minima] and np.getbufsize() == before


def test_a_large_tree_is_built_and_visited_in_spatial_order():
    X, Q = np.split(np.random.default_rng(0).random((53_000, 3)), [50_000])
    finder = NearestNeighbors(3).fit(X)
    np.testing.assert_allclose(finder.kneighbors(Q), KDTree(X).query(Q, 3))
    order = finder.index_.filters[tree.Tree].visiting_order(Q)
    assert sorted(order) == list(range(3000)) and np.abs(np.diff(Q[order, 0])).mean() < 0.05
