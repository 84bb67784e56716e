"""Search without labels, and of anything, against scikit-learn and SciPy."""

import pickle
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn import neighbors
from sklearn.metrics.pairwise import haversine_distances
from sklearn.model_selection import cross_val_score

from knnlib import (
    Distance,
    KNNClassifier,
    KNNRegressor,
    NearestNeighbors,
    choose_k,
    distance,
    distances,
    pairwise_distances,
)

SHAPES = [(40, 3), (3000, 2), (1500, 20)]


def assert_same_lists(ours, theirs):
    for mine, expected in zip(ours, theirs, strict=True):
        assert list(map(len, mine)) == list(map(len, expected))
        np.testing.assert_allclose(np.concatenate(mine), np.concatenate(expected), atol=1e-7)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "cosine", "minkowski"])
@pytest.mark.parametrize("shape", SHAPES)
def test_agrees_with_scikit_learn(shape, metric):
    X, Q = np.split(np.random.default_rng(0).normal(size=(shape[0] + 250, shape[1])), [shape[0]])
    ours = NearestNeighbors(4, metric, p=3).fit(X)
    theirs = neighbors.NearestNeighbors(n_neighbors=4, metric=metric, p=3).fit(X)
    radius = np.median(theirs.kneighbors(Q)[0][:, 1]) * 1.01
    for queries in Q, None:
        np.testing.assert_allclose(ours.kneighbors(queries), theirs.kneighbors(queries), atol=1e-7)
        expected = theirs.radius_neighbors(queries, radius, sort_results=True)
        assert_same_lists(ours.radius_neighbors(queries, radius), expected)


@pytest.mark.parametrize("n", [8, 600])  # 600 rows are merged into points
@pytest.mark.parametrize("metric", ["manhattan", "hamming", "gower"])
def test_a_row_is_left_out_by_index_and_its_twins_stay(n, metric):
    X = np.random.default_rng(0).integers(0, 3, (n, 2))
    table = pairwise_distances(X, metric=metric) + np.diag([np.inf] * n)
    order = table.argsort(kind="stable")
    for model in NearestNeighbors(5, metric), KNNClassifier(5, metric):
        assert (model.fit(X, np.arange(n) % 2).kneighbors()[1] == order[:, :5]).all()
    found = NearestNeighbors(metric=metric).fit(X).radius_neighbors(radius=1)[1]
    assert all(np.array_equal(found[i], order[i, : (table[i] <= 1).sum()]) for i in range(n))
    with pytest.raises(ValueError, match=f"Use k={n - 1} or less"):
        model.kneighbors(k=n)


def test_radius_edges():
    finder = NearestNeighbors().fit([[0.1], [0.4], [9]])
    found = finder.radius_neighbors([[0.1], [5]], radius=0.3)[1]  # 0.4 - 0.1 is above 0.3
    assert [rows.tolist() for rows in found] == [[0, 1], []]
    assert finder.radius_neighbors([[9]], 0)[1][0].tolist() == [2]
    assert finder.radius_neighbors([[9]], np.inf)[1][0].tolist() == [2, 1, 0]
    for radius in None, -1, np.nan:
        with pytest.raises(ValueError, match="radius="):
            finder.radius_neighbors([[0]], radius)


def test_explain_names_the_rows():
    X = pd.DataFrame({"a": [0, 1, 9], "b": [0, 3, 9]}, ["x", "y", "z"])
    why = NearestNeighbors(2).fit(X).explain({"b": 0, "a": 0})
    assert list(why.voters.index) == ["x", "y"] and "2 neighbors" in repr(why)
    np.testing.assert_allclose(why.features.loc["y"], [0.1, 0.9])
    why = NearestNeighbors(1, "levenshtein").fit(["cat", "dog"]).explain("dig")
    assert list(why.voters.index) == ["dog"] and "dog" in why._repr_html_()


def test_haversine():
    rng = np.random.default_rng(0)
    X, Q = np.split(rng.uniform([-90, -180], [90, 180], (3300, 2)), [3000])
    table = 6371 * haversine_distances(np.radians(Q), np.radians(X))
    np.testing.assert_allclose(pairwise_distances(Q, X, "haversine"), table, rtol=1e-9)
    finder = NearestNeighbors(3, "haversine").fit(X)
    assert (finder.kneighbors(Q)[1] == table.argsort()[:, :3]).all()
    assert list(map(len, finder.radius_neighbors(Q, 500)[1])) == (table <= 500).sum(axis=1).tolist()
    assert (
        distance([10, 180], [10, -180], "haversine")
        == 0
        == distance([90, 0], [90, 77], "haversine")
    )
    degree = 6371 * np.pi / 180
    assert distance([0, 179.5], [0, -179.5], "haversine") == pytest.approx(degree, rel=1e-14)
    opposite = np.column_stack([1e-7 - Q[:, 0], Q[:, 1] + 180])
    found = pairwise_distances(Q, opposite, "haversine").diagonal()
    np.testing.assert_allclose(found, (180 - 1e-7) * degree, rtol=1e-13)
    with pytest.raises(ValueError, match="Row 1 .* latitude beyond 90 .*longitude first"):
        finder.kneighbors([[0, 0], [-122, 37]])
    with pytest.raises(ValueError, match="scale=None"):
        NearestNeighbors(1, "haversine", scale="minmax").fit(X)
    with pytest.raises(ValueError, match="latitude and a longitude"):
        NearestNeighbors(1, "haversine").fit([[1, 2, 3]])


def test_levenshtein():
    assert distance("kitten", "sitting", "levenshtein") == 3
    assert distance("", "abc", "levenshtein") == 3 and distance("flaw", "lawn", "levenshtein") == 2
    rng = np.random.default_rng(0)
    words = ["".join(rng.choice(list("abé😀"), rng.integers(0, 20))) for _ in range(130)] + ["a\0"]
    table = np.array([[distances.levenshtein(a, b) for b in words] for a in words[-20:]])
    np.testing.assert_array_equal(pairwise_distances(words[-20:], words, "levenshtein"), table)
    finder = NearestNeighbors(4, "levenshtein").fit(pd.Series(words))
    assert (finder.kneighbors(words[-20:])[1] == table.argsort(kind="stable")[:, :4]).all()
    for wrong, message in ("abc", "flat list"), (["a", None], "Item 1"), (["a" * 10_001], "10,000"):
        with pytest.raises(ValueError, match=message):
            finder.kneighbors(wrong)


@pytest.mark.parametrize("kind", [KNNClassifier, KNNRegressor])
def test_precomputed_gives_what_the_rows_give(kind):
    rng = np.random.default_rng(0)
    X, y, Q = rng.integers(0, 9, (300, 2)), rng.integers(0, 3, 300), rng.random((9, 2))
    given, direct, D = kind(metric="precomputed"), kind(), cdist(X, X)
    np.testing.assert_allclose(given.fit(D, y).predict(cdist(Q, X)), direct.fit(X, y).predict(Q))
    np.testing.assert_allclose(given.kneighbors(), direct.kneighbors())
    assert given.explain(cdist(Q, X)[0]).rows.tolist() == direct.explain(Q[0]).rows.tolist()
    np.testing.assert_allclose(cross_val_score(given, D, y), cross_val_score(direct, X, y))
    for folds in 3, "loo":
        ours, expected = choose_k(given, D, y, folds=folds), choose_k(direct, X, y, folds=folds)
        np.testing.assert_allclose(ours.scores, expected.scores)
    for wrong, message in (X, "square"), (-D, "Negative"):
        with pytest.raises(ValueError, match=message):
            given.fit(wrong, y)


def test_a_function_of_any_objects():
    def unshared(a, b):
        return len(set(a) ^ set(b))

    for form in set, tuple, list, dict.fromkeys, "".join:
        items = [form(text) for text in ("ab", "abc", "xyz", "wxyz")]
        model = KNNClassifier(1, unshared).fit(items, [0, 0, 1, 1])
        assert model.predict([form("yz"), form("a")]).tolist() == [1, 0]
        assert model.explain(form("abcd")).rows.tolist() == [1]
        assert choose_k(model, items, [0, 0, 1, 1], [1], "loo").best_score == 1
        assert distance(items[0], items[2], unshared) == 5 == distance(items[2], items[0], unshared)
    assert distance([1, 2, 3], [1, 2], unshared) == 1 == distance("ab", "b", unshared)
    assert NearestNeighbors(1, unshared).fit([[1], [1, 2, 3]]).kneighbors([[2, 3]])[1] == [[1]]


@pytest.mark.parametrize("n", [5, 400])
def test_the_query_comes_first_in_a_one_way_distance(n):
    X, Q = np.split(np.random.default_rng(0).random((n + 9, 3)), [n])

    def uphill(a, b):
        return np.maximum(b - a, 0).sum(axis=-1) + 0.1 * np.abs(a - b).sum(axis=-1)

    table = uphill(Q[:, None], X)
    for metric in (
        uphill,
        type("Uphill", (Distance,), {"__call__": staticmethod(uphill), "broadcasts": True})(),
    ):
        np.testing.assert_allclose(pairwise_distances(Q, X, metric), table)
        assert (NearestNeighbors(2, metric).fit(X).kneighbors(Q)[1] == table.argsort()[:, :2]).all()


@pytest.mark.parametrize("form", [sparse.csr_matrix, sparse.coo_array])
@pytest.mark.parametrize("metric", ["euclidean", "cosine", "jaccard"])
def test_sparse_rows_give_what_dense_ones_give(metric, form):
    rng = np.random.default_rng(0)
    rows = rng.random((340, 60)) * (rng.random((340, 60)) < 0.05) + np.eye(60)[np.arange(340) % 60]
    rows[300] = rows[0]
    X, Q = np.split(rows > 0 if metric == "jaccard" else rows, [300])
    y = rng.integers(0, 3, 300)
    thin, full = (
        KNNClassifier(metric=metric).fit(form(X), y),
        KNNClassifier(metric=metric).fit(X, y),
    )
    np.testing.assert_allclose(thin.kneighbors(form(Q)), full.kneighbors(Q))
    np.testing.assert_allclose(thin.kneighbors(), full.kneighbors())
    np.testing.assert_allclose(thin.predict_proba(Q), full.predict_proba(form(Q)))
    np.testing.assert_allclose(
        pairwise_distances(form(Q), form(X), metric), cdist(Q, X, metric), atol=1e-12
    )
    np.testing.assert_allclose(choose_k(thin, form(X), y).scores, choose_k(full, X, y).scores)
    ours, expected = thin.explain(form(Q[1:2])).features, full.explain(Q[1]).features
    np.testing.assert_allclose(ours, expected[ours.columns])
    assert_same_lists(
        thin.finder_.radius_neighbors(form(Q), 0.9), full.finder_.radius_neighbors(Q, 0.9)
    )


def test_sparse_rows_are_never_made_dense_and_may_be_empty():
    X = sparse.csr_array(
        ([1, 1, 2], ([0, 1, 2], [5, 7, 10**7 - 1])), (30_000, 10**7)
    )  # 2 TB if dense
    model = KNNClassifier(1, "cosine").fit(X, ["a", "b", "c"] + ["d"] * 29_997)
    assert model.predict(X[[2, 3, 0]]).tolist() == ["c", "d", "a"]
    assert model.kneighbors(X[[3]])[0] == 1
    with pytest.raises(TypeError, match="take sparse rows"):
        NearestNeighbors(metric="manhattan").fit(X)
    with pytest.raises(ValueError, match="scale=None"):
        NearestNeighbors(scale="standard").fit(X)
    with pytest.raises(ValueError, match="Row 2 .* other than 0 and 1"):
        NearestNeighbors(metric="jaccard").fit(X)


class Stretched(Distance):
    """Written for one pair at a time, as a reader would."""

    def learn(self, X):
        self.spread = X.std(axis=0)

    def __call__(self, a, b):
        return np.abs((a - b) / self.spread).sum()


class Quick(Stretched):
    p = 1

    def coordinates(self, rows):
        return rows / self.spread


@pytest.mark.parametrize(("kind", "n"), [(Stretched, 40), (Quick, 2000)])
def test_a_readers_own_distance(kind, n):
    X = np.random.default_rng(0).normal(size=(n, 3)) * [1, 10, 100]
    y, own = X[:, 0], kind()
    ours, expected = (
        KNNRegressor(metric=own).fit(X, y),
        KNNRegressor(p=1, scale="standard").fit(X, y),
    )
    ours = pickle.loads(pickle.dumps(ours))
    np.testing.assert_allclose(ours.kneighbors(X[:300] + 1), expected.kneighbors(X[:300] + 1))
    np.testing.assert_allclose(ours.explain(X[0] + 1).features, expected.explain(X[0] + 1).features)
    scores = [choose_k(model, X[:40], y[:40]).scores for model in (ours, expected)]
    np.testing.assert_allclose(*scores)
    assert not vars(own)
    with pytest.raises(ValueError, match="data=X"):
        distance(X[0], X[1], own)


def test_a_wrong_distance_is_named_and_a_new_formula_inherits_no_shortcut():
    X = np.random.default_rng(0).random((600, 4))
    with pytest.raises(ValueError, match="coordinates of Wrong"):
        NearestNeighbors(metric=type("Wrong", (Quick,), {"p": 2})()).fit(X)
    with pytest.raises(ValueError, match="axis=-1"):
        NearestNeighbors(metric=type("Wrong", (Stretched,), {"broadcasts": True})()).fit(
            X
        ).kneighbors()
    with pytest.raises(TypeError, match="parentheses"):
        NearestNeighbors(metric=Quick).fit(X)

    class FirstOnly(distances.Minkowski):
        def __call__(self, a, b):
            return abs(a[0] - b[0])

    found = NearestNeighbors(metric=FirstOnly()).fit(X).kneighbors(X[:9] + 0.001)
    np.testing.assert_allclose(
        found, NearestNeighbors().fit(X[:, :1]).kneighbors(X[:9, :1] + 0.001)
    )


@pytest.mark.parametrize("folds", [3, "loo"])
def test_a_distance_never_learns_from_held_out_labels(folds):
    sizes = []

    class Taught(Stretched):
        uses_labels = True

        def learn(self, X, y):
            assert (X[:, 0] == y).all()
            sizes.append(len(y))
            self.spread = 1

    choose_k(KNNRegressor(metric=Taught()), np.arange(9)[:, None], range(9), folds=folds)
    assert sizes == ([6] * 3 if folds == 3 else [8] * 9)
    with pytest.raises(ValueError, match="learns from labels"):
        NearestNeighbors(metric=Taught()).fit([[1]])


def test_distances_in_other_styles():
    @dataclass(frozen=True)
    class Some(Distance):
        columns: tuple = (0,)
        scale: float = 2

        def prepare(self, rows):
            rows *= self.scale
            return rows[:, self.columns]

        def __call__(self, a, b):
            return abs(a - b).sum()

    class Caseless(Distance):
        def prepare(self, words):
            return [word.lower() for word in words]

        def __call__(self, a, b):
            return len(set(a) ^ set(b))

    X = np.array([[1.0, 9], [4, 0]])
    assert NearestNeighbors(2, Some()).fit(X).kneighbors(X[:1])[0].tolist() == [[0, 6]]
    assert X.tolist() == [[1, 9], [4, 0]]
    assert NearestNeighbors(1, Caseless()).fit(["ab", "CD"]).kneighbors(["dc"])[1] == [[1]]
    with pytest.raises(ValueError, match="reads='object'"):
        NearestNeighbors(1, type("Typo", (Caseless,), {"reads": "object"})()).fit(["a"])
    pictures = np.arange(18).reshape(2, 3, 3)
    assert pairwise_distances(pictures, metric=lambda a, b: abs(np.trace(a - b)))[0, 1] == 27


@pytest.mark.parametrize("n", [5, 300])
def test_a_distance_can_treat_queries_differently(n):
    class Ahead(distances.Minkowski):
        def as_query(self, rows):
            return rows + 2

    X = np.arange(n, dtype=float)[:, None]
    finder = NearestNeighbors(1, Ahead()).fit(X)
    assert finder.kneighbors()[1][0] == finder.kneighbors([[0]])[1][0] == 2
    assert not finder.explain([0]).features.to_numpy().any()
    np.testing.assert_allclose(pairwise_distances(X, metric=Ahead()), abs(X + 2 - X.T))


def test_coordinates_that_would_mislead_the_search_are_refused():
    class Centered(distances.Minkowski):
        def coordinates(self, rows):
            return rows - rows.mean(axis=0)

    class Capped(Distance):
        def __call__(self, a, b):
            return min(np.linalg.norm(a - b), 2)

        def coordinates(self, rows):
            return rows

        def from_length(self, length):
            return np.minimum(length, 2)

    for metric in Centered(), Capped():
        with pytest.raises(ValueError, match="coordinates of"):
            NearestNeighbors(1, metric).fit(np.arange(20.0).reshape(-1, 2))


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "jaccard"])
def test_long_texts_with_common_and_rare_words(metric):
    rng = np.random.default_rng(0)
    rows = rng.random((500, 3000)) < 0.005 + 1 / np.arange(1, 3001)
    X, Q = np.split(rows if metric == "jaccard" else rows * rng.random(rows.shape), [200])
    found = NearestNeighbors(3, metric).fit(sparse.csr_array(X)).kneighbors(sparse.csr_array(Q))[0]
    np.testing.assert_allclose(found, np.sort(cdist(Q, X, metric))[:, :3])
