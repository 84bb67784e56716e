"""Each margin of docs/search.md, against rounding that is as bad as we can make it."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from knnlib import NearestNeighbors
from knnlib.search import index, product, projection, scan, sieve, tree


def ruler_for(X, **settings):
    return NearestNeighbors(**settings).fit(X).index_.ruler


@pytest.mark.parametrize("kind", [product.Product, product.FineProduct])
@pytest.mark.parametrize("m", [3, 40, 400])
def test_the_products_margin_covers_the_textbook_bound(kind, m):
    """BLAS adds in many lanes and stays far below it, but nothing says that it must."""
    X, Q = np.split(np.random.default_rng(0).normal(size=(60, m)), [50])
    sieve_ = kind(ruler_for(X), X)
    x, q = sieve_.coordinates(X), sieve_.coordinates(Q)
    scores = (x**2).sum(axis=1)[:, None] - 2 * x @ q.T
    half = np.finfo(kind.dtype).eps / 2
    worst = half * ((m + 3) * 2 * abs(x) @ abs(q).T + (2 * m + 3) * (x**2).sum(axis=1)[:, None])
    reach = sieve_.scorer(Q, sieve.Wanted(1))[1]
    for score, error in zip(scores, worst, strict=True):  # the k-th too low, its twin too high
        assert (reach(score - error) >= score + error).all()


def test_a_shadow_never_rises_above_the_limit_of_its_own_point(monkeypatch):
    monkeypatch.setattr(projection, "COARSE", 6)
    monkeypatch.setattr(projection, "FINE", 20)
    rng = np.random.default_rng(0)
    X = rng.normal(size=(500, 4)) @ rng.normal(size=(4, 24))  # no leftover: the bound is tight
    sieve_ = projection.Projection(ruler_for(X), X)
    assert sieve_.shadow_error >= (24 + 2 * 24 * 20**0.5 + 22) * 2.0**-24  # the textbook bound
    probes, squares = sieve_.probes(X)
    limit = sieve_.reach(squares, sieve.Wanted(1))(-squares, sieve_.shadow_error)
    for shadow, points in zip(
        sieve_.shadows(probes, 4 * squares, -1), [sieve_.coarse, sieve_.fine], strict=True
    ):
        assert np.isfinite(shadow).all() and ((shadow * points).sum(axis=1) <= limit).all()


def test_shadows_are_sifted_with_their_own_wider_margin(monkeypatch):
    X = np.random.default_rng(0).normal(size=(300, 300))
    sieve_, errors = projection.Projection(ruler_for(X), X), []
    monkeypatch.setattr(sieve_, "reach", lambda *_: lambda kth, error: errors.append(error) or kth)
    next(sieve_.survivors(*sieve_.probes(X[:2]), sieve.Wanted(1)))
    assert errors == [sieve_.shadow_error] and errors[0] > 10 * sieve_.error


@pytest.mark.parametrize("kind", [tree.Tree, product.FineProduct])
def test_whitening_nearly_collinear_columns_keeps_every_tie(monkeypatch, kind):
    rng = np.random.default_rng(0)
    along = rng.integers(-(2**44), 2**44, (300, 1))
    Q = (along + rng.integers(-(2**26), 2**26, (300, 2))).astype(float)
    step = rng.integers(1, 2**12, (300, 1)) * [1, 1]
    X = np.vstack([Q + step, Q - step])  # each query lies exactly midway between two rows
    monkeypatch.setattr(index, "choose_filter", lambda *_: kind)
    found = NearestNeighbors(1, "mahalanobis").fit(X).batches(Q, 1)
    assert all((near.counts.sum(axis=1) == 2).all() for _, near in found)


def test_positions_are_native_integers():
    """32-bit NumPy refuses 64-bit ones, so a point and its query are never packed into one."""
    scores = -np.arange(2_200_000, dtype=np.float32)[:, None]
    query, point, _ = sieve.sift(
        scores.__getitem__, lambda kth: kth, 1, len(scores), sieve.Wanted(1)
    )
    assert query.dtype == point.dtype == np.intp and point.max() == 2_199_999


@pytest.mark.parametrize("kind", [tree.Tree, scan.Scan, scan.Formula, product.FineProduct])
def test_a_row_that_only_just_ties_is_kept(monkeypatch, kind):
    monkeypatch.setattr(index, "choose_filter", lambda *_: kind)
    finder = NearestNeighbors(1).fit([[1], [-1 - 9e-10], [5], [-5], [9]])
    assert len(finder.explain([0]).rows) == len(finder.radius_neighbors([[0]], 1)[1][0]) == 2
    assert finder.radius_neighbors([[0.3]], 0.7)[1][0] == [0]


def test_sparse_rows_that_point_the_same_way_are_exactly_0_apart():
    X = csr_array(np.random.default_rng(0).random((50, 9)))
    assert not NearestNeighbors(1, "cosine").fit(X).kneighbors(3 * X)[0].any()
