import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

from knnlib import distance, pairwise_distances
from knnlib.ruler import METRICS as ALL

METRICS = [name for name in ALL if name not in ("haversine", "levenshtein", "precomputed")]

rng = np.random.default_rng(0)
A, B = rng.random((7, 5)), rng.random((30, 5))


@pytest.mark.parametrize(
    ("metric", "scipy_name", "options"),
    [
        ("euclidean", "euclidean", {}),
        ("manhattan", "cityblock", {}),
        ("chebyshev", "chebyshev", {}),
        ("minkowski", "minkowski", {"p": 3}),
        ("seuclidean", "seuclidean", {"V": B.var(axis=0, ddof=1)}),
        ("mahalanobis", "mahalanobis", {"VI": np.linalg.inv(np.cov(B.T))}),
        ("cosine", "cosine", {}),
        ("correlation", "correlation", {}),
    ],
)
def test_agrees_with_scipy(metric, scipy_name, options):
    expected = cdist(A, B, scipy_name, **options)
    np.testing.assert_allclose(pairwise_distances(A, B, metric, p=3), expected)


@pytest.mark.parametrize("p", [0.5, 1, 1.5, 2, 4, np.inf])
def test_minkowski_at_any_power(p):
    expected = np.linalg.norm(A[:, None] - B, ord=p, axis=2)
    np.testing.assert_allclose(pairwise_distances(A, B, "minkowski", p), expected)


def test_binary_distances_agree_with_scipy():
    a, b = A > 0.7, B > 0.7
    np.testing.assert_allclose(pairwise_distances(a, b, "jaccard"), cdist(a, b, "jaccard"))
    np.testing.assert_allclose(pairwise_distances(a, b, "hamming"), 5 * cdist(a, b, "hamming"))


def test_bhattacharyya_normalizes_counts():
    assert distance([1, 3], [30, 10], "bhattacharyya") == pytest.approx(-np.log(3**0.5 / 2))
    assert distance([1, 0], [1, 99], "bhattacharyya") == pytest.approx(np.log(10))
    assert distance([1, 0], [0, 5], "bhattacharyya") == np.inf


def test_gower_by_hand():
    table = pd.DataFrame({"age": [20, 30, 60], "pet": ["cat", "dog", None], "flat": 0.1})
    expected = [[0, (0.25 + 1) / 2, 1], [(0.25 + 1) / 2, 0, 0.75], [1, 0.75, 0]]
    np.testing.assert_allclose(pairwise_distances(table, metric="gower"), expected)
    assert distance([None, "cat", 0.1], [20, None, 0.1], "gower", data=table) == np.inf
    assert distance([20, "eel", 0], [20, "owl", 0], "gower", data=table) == 0.5
    assert distance([20, "eel", 0], [20, "eel", 0], "gower", data=table) == 0


@pytest.mark.parametrize("metric", METRICS)
def test_symmetric_and_exactly_zero_on_the_same_row(metric):
    found = pairwise_distances(B > 0.5 if metric == "jaccard" else B, metric=metric, p=3)
    assert (found.diagonal() == 0).all()
    np.testing.assert_allclose(found, found.T)


def test_the_same_direction_is_exactly_zero():
    assert distance((1, 2, 3), (7, 14, 21), "cosine") == 0
    assert distance((0.1, 0.2, 0.3), (1, 2, 3), "cosine") == 0
    assert distance((1, 2, 3), (1e9 + 7, 1e9 + 14, 1e9 + 21), "correlation") == 0
    assert distance((0.1, 0.2, 0.3), (7, 14, 21), "bhattacharyya") == 0


def test_hamming_counts():
    assert distance("1111", "1001", "hamming") == 2
    assert distance(["red", 1], ["blue", 1.0], "hamming") == 1


@pytest.mark.parametrize("size", [1e-250, 1e-160, 1e160, 1e250])
def test_extreme_values_neither_overflow_nor_vanish(size):
    assert distance([0, 0], [3 * size, 4 * size]) / size == pytest.approx(5)
    assert distance([size, 0], [size, size], "cosine") == pytest.approx(1 - 0.5**0.5)


def test_a_high_power_approaches_chebyshev():
    assert distance([0, 0], [90_000, 80_000], "minkowski", p=100) == pytest.approx(90_000)


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_mahalanobis_ignores_directions_that_do_not_vary(unit):
    def widen(rows):
        return np.column_stack([rows, unit * (rows[:, 0] - 2 * rows[:, 1]), [0.1] * len(rows)])

    found = pairwise_distances(widen(A), widen(B), "mahalanobis")
    np.testing.assert_allclose(found, pairwise_distances(A, B, "mahalanobis"))


@pytest.mark.parametrize(
    ("metric", "row", "words"),
    [
        ("cosine", [0, 0], "all zeros"),
        ("correlation", [0.1, 0.1], "same value"),
        ("bhattacharyya", [-1, 2], "negative"),
        ("bhattacharyya", [0, 0], "all zeros"),
        ("jaccard", [2, 0], "other than 0 and 1"),
    ],
)
def test_undefined_rows_are_named(metric, row, words):
    with pytest.raises(ValueError, match=f"Row 2 .*{words}"):
        pairwise_distances([[1, 0], [0, 1], row], metric=metric)


def test_a_users_function():
    assert distance([1, 2], [4, 8], lambda a, b: abs(a - b).min()) == 3
    for wrong in (lambda a, b: a - b, lambda a, b: -1, lambda a, b: np.nan, lambda a, b: None):
        with pytest.raises(ValueError, match="one number, 0 or more"):
            distance([1, 2], [4, 8], wrong)


def test_distance_explains_what_it_lacks():
    with pytest.raises(ValueError, match="data=X"):
        distance([1, 2], [3, 4], "mahalanobis")
    with pytest.raises(ValueError, match="a has 2 values and b has 3"):
        distance([1, 2], [3, 4, 5])


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("size", [1, 1e-200, 1e200])
@pytest.mark.parametrize("m", [4, 12])
def test_a_large_table_takes_a_shortcut_to_the_same_values(metric, size, m):
    rng = np.random.default_rng(1)
    rows = rng.random((400, m)) * (rng.random((400, m)) < 0.5) + np.eye(m)[np.arange(400) % m]
    rows[:20] = rows[20:40] + 1e-9 * rng.random((20, m))
    rows = rows > 0.3 if metric in ("jaccard", "hamming") else size * rows
    found = pairwise_distances(rows[:60], rows, metric, p=3)
    one_at_a_time = [pairwise_distances([row], rows, metric, p=3)[0] for row in rows[:60]]
    np.testing.assert_allclose(found, one_at_a_time, rtol=1e-9)
    square = pairwise_distances(rows, metric=metric, p=3)
    assert not found.diagonal().any() and (square == square.T).all()
    np.testing.assert_allclose(square[:60], found, rtol=1e-9)


@pytest.mark.parametrize("levels", [2, 3, 30])
def test_hamming_counts_a_value_that_no_row_has(levels):
    rng = np.random.default_rng(0)
    rows, queries = rng.integers(0, levels, (400, 9)), rng.integers(-1, levels + 1, (50, 9))
    expected = (queries[:, None] != rows).sum(axis=2)
    np.testing.assert_array_equal(pairwise_distances(queries, rows, "hamming"), expected)
