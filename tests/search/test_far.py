"""Far queries get the neighbors that exact arithmetic gives them, from short shortlists."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from knnlib import KNNClassifier, KNNRegressor, NearestNeighbors, choose_k
from knnlib.search import index, scan


def exact_ranks(X, q, p):
    """Python's whole numbers have as many digits as they need."""
    gaps = abs(X.astype(object) - q.astype(object))
    return gaps.max(axis=1) if p == np.inf else (gaps**p).sum(axis=1)


def dated_table(rng, n):
    """Columns of small numbers, and one or two of dates: constant, in steps, or partly missing."""
    X, Q = np.split(rng.integers(0, 200, (n + 250, 4)) * (rng.random((n + 250, 4)) < 0.9), [n])
    for j in rng.choice(4, rng.integers(1, 3), replace=False):
        day, dates = rng.choice([86_400, 8_640_000_000]), rng.choice([1, 3, n // 3])
        X[:, j] = day * (19_700 + 4 * rng.integers(0, dates, n))
        Q[:, j] = day * (19_700 + rng.choice([-9, 0, 1, 2, 4 * dates + 7, -19_700], len(Q)))
    return X, Q


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("p", "form"), [*((p, np.asarray) for p in (1, 2, 3, 12, np.inf)), (2, csr_array)]
)
def test_the_nearest_rows_are_those_of_exact_arithmetic(p, form, seed):
    rng = np.random.default_rng(seed)
    X, Q = dated_table(rng, [30, 900][seed % 2])
    found = NearestNeighbors(4, p=p).fit(form(X)).kneighbors(form(Q))[1]
    for q, rows in zip(Q[:40], found, strict=False):
        ranks = exact_ranks(X, q, p)
        best = np.sort(ranks)[:4]
        # Rows may still tie where they are all in different places along a far column.
        shared = abs(X - q).min(axis=0).astype(object)
        shared = exact_ranks(shared[None] * (shared > 20_000), 0 * q, p)[0]
        for ours, right in zip(np.sort(ranks[rows]) - shared, best - shared, strict=True):
            assert (ours - right) * 10**7 <= right


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("p", "form"), [*((p, np.asarray) for p in (1, 2, 3, np.inf)), (2, csr_array)]
)
def test_one_column_of_dates_of_any_kind_gives_the_exact_order(p, form, seed):
    """Some dates have one row and some hundreds, and a few rows have none."""
    rng = np.random.default_rng(seed)
    X, Q = np.split(rng.integers(0, 200, (1200, 3)), [[40, 900][seed % 2]])
    day = [86_400, 86_400_000_000][seed // 4]
    X[:, 1] = day * (19_700 - 3 * rng.geometric(0.6, len(X)) * rng.choice([-1, 1])) * (X[:, 0] > 3)
    Q[:, 1] = day * (19_700 + rng.integers(-40, 40, len(Q)))
    finder = NearestNeighbors(7, p=p).fit(form(X))
    nearest, inside = finder.kneighbors(form(Q))[1], finder.radius_neighbors(form(Q[:9]), np.inf)[1]
    for q, rows in [*zip(Q[:30], nearest, strict=False), *zip(Q, inside, strict=False)]:
        assert (rows == exact_ranks(X, q, p).argsort(kind="stable")[: len(rows)]).all()


@pytest.mark.parametrize("settings", [{}, {"metric": "seuclidean"}, {"scale": "robust"}])
def test_a_left_out_row_can_be_far_from_all_others(settings):
    X = np.column_stack([1.7e9 + np.array([0, 0, 0, 0, 1]), [0.9, 0.1, 0.5, 0.6, 7]])
    finder = NearestNeighbors(3, **settings).fit(X)
    assert finder.kneighbors([[1.7e9 - 6e6, 0]])[1].tolist() == [[1, 2, 3]]
    X, y = [[1.7e9 + 604_800, 0], [1.7e9, 0.9], [1.7e9, 0.1], [1.7e9, 0.6]], [0, 1, 0, 1]
    assert NearestNeighbors(1).fit(X).kneighbors()[1][0] == 2
    assert choose_k(KNNClassifier(), X, y, [1], "loo").best_score == 0.75


@pytest.mark.parametrize("p", [1, 2, 3, np.inf])
def test_rounding_does_not_split_rows_that_are_far_only_beside_a_narrow_column(p):
    X = [[0.1, 0.3, 0], [0.5, 0.3, 0], [0.3, 0.1, 0], [0.3, 0.5, 0], [9, 9, 1e-6]]
    assert KNNRegressor(1, p=p).fit(X, [1, 2, 4, 8, 0]).predict([[0.3, 0.3, 0]]) == 15 / 4


@pytest.mark.parametrize("later", [604_800, -1.7e9])  # the second stores no date at all
def test_sparse_rows_on_another_day_do_not_all_tie(later):
    rng = np.random.default_rng(0)
    X, Q = np.split(np.column_stack([np.full(900, 1.7e9), rng.random(900), np.zeros(900)]), [600])
    Q[:, 0] += later
    Q[::2, 2] = 1e7  # in a column that no training row stores
    expected = KNNClassifier().fit(X[:, 1:2], X[:, 1] > 0.5).predict_proba(Q[:, 1:2])
    model = KNNClassifier().fit(csr_array(X), X[:, 1] > 0.5)
    np.testing.assert_allclose(model.predict_proba(csr_array(Q)), expected)


@pytest.mark.parametrize("scale", [None, "robust"])
def test_the_nearest_date_does_not_always_have_all_the_neighbors(monkeypatch, scale):
    monkeypatch.setattr(index, "SMALL", 0)
    monkeypatch.setattr(index, "choose_filter", lambda *_: scan.Formula)
    usual = [[0, 0, 0], [1, 1, 1]] * 20  # so that robust scaling only undoes the units
    units = np.array([1e9 if scale else 1, 1, 1])

    def nearest(k, *rows):
        finder = NearestNeighbors(k, scale=scale).fit([*rows, *usual] * units)
        return finder.kneighbors([[10_400, 0, 0]] * units)[1].tolist()

    assert nearest(2, [9000, 0, 0], [10_000, 0, 0], [11_100, 0, 0]) == [[1, 2]]  # too few have it
    assert nearest(1, [10_000, 600, 0], [11_000, 0, 0]) == [[1]]  # a column makes up the lead


def test_under_chebyshev_a_shared_largest_gap_is_a_true_tie():
    X = np.column_stack([np.full(2000, 1.7e9), np.arange(2000)])
    model = KNNRegressor(metric="chebyshev").fit(X, X[:, 1])
    np.testing.assert_allclose(model.predict(X[:200] + [604_800, 0]), 999.5)


@pytest.mark.parametrize("width", [4, 20])
@pytest.mark.parametrize(
    ("day", "away", "form", "p"),
    [
        (8.64e13, 0, np.asarray, 2),
        (8.64e13, [35 * 8.64e13, 0], np.asarray, 2),  # after the last date
        (8.64e13, [8.64e13 / 4, 0], np.asarray, 1),  # between two
        (1, 1.7e9, np.asarray, 2),
        (0, [1.7e9, 0], np.asarray, 2),
        (0, [1.7e9, 0], csr_array, 2),
        (0, [0, 1.7e9], np.asarray, np.inf),
    ],
)
def test_huge_columns_and_far_queries_keep_shortlists_short(monkeypatch, width, day, away, form, p):
    X, Q = np.split(np.random.default_rng(0).normal(size=(6300, width)), [6000])
    for rows in X, Q:
        rows[:, 0] = 1.7e9 * (p == 2) + np.arange(len(rows)) % 30 * day
    Q += np.pad(away, (0, width - 2)) if np.ndim(away) else away
    measured, measure = [], index.measure_pairs
    monkeypatch.setattr(
        index, "measure_pairs", lambda *a: measured.append(len(a[2])) or measure(*a)
    )
    NearestNeighbors(p=p).fit(form(X)).kneighbors(form(Q))
    assert 5 * 300 <= sum(measured) < 20 * 300


def test_far_columns_that_trade_off_give_one_answer_in_any_row_order():
    day, rng = 8.64e13, np.random.default_rng(0)
    dates = day * np.array([[19_700, 19_702]] * 2 + [[19_702, 19_704]] * 6)
    X, y = np.column_stack([rng.integers(-3, 4, 8), dates]), rng.random(8)
    orders = (rng.permutation(8) for _ in range(12))
    found = [KNNRegressor(4, p=1).fit(X[i], y[i]).predict([[0, day, 19_705 * day]]) for i in orders]
    assert np.ptp(found) < 1e-12
