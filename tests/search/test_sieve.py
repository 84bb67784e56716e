import numpy as np
import pytest

from knnlib.search import sieve


@pytest.mark.parametrize("seed", range(40))
def test_sifting_keeps_every_score_within_reach_and_few_others(monkeypatch, seed):
    rng = np.random.default_rng(seed)
    points, queries, k = rng.integers(500, 6000), rng.choice([1, 7, 60]), rng.choice([1, 3, 20])
    monkeypatch.setattr(sieve, "TILE", int(rng.choice([20_000, 60_000, 2**20])))
    scores = rng.integers(0, points // 2, (points, queries)).astype(np.float32)
    scores[-1, ::2] = scores[0, 1::2] = -1  # the ends are where a short round could lose one
    query, point, _ = sieve.sift(
        lambda tile: scores[tile], lambda kth: kth + 2, queries, points, sieve.Wanted(k)
    )
    kept = np.zeros(scores.shape, dtype=bool)
    kept[point, query] = True
    needed = scores <= np.sort(scores, axis=0)[k - 1] + 2
    assert kept[needed].all()
    assert kept.sum() == len(point) < 2 * needed.sum()
    assert (np.diff(query) >= 0).all()


def test_sifting_gives_up_on_too_many_pairs():
    scores = np.zeros((3000, 50), np.float32)
    assert (
        sieve.sift(lambda tile: scores[tile], lambda kth: kth, 50, 3000, sieve.Wanted(5), most=1000)
        is None
    )


def test_sorted_rows_do_not_flood_the_shortlists(monkeypatch):
    monkeypatch.setattr(sieve, "TILE", 10_000)  # 20 tiles, each nearer than all before it
    scores = np.repeat(np.arange(20_000, 0, -1, dtype=np.float32)[:, None], 10, axis=1)
    _, point, _ = sieve.sift(
        lambda tile: scores[tile], lambda kth: kth, 10, 20_000, sieve.Wanted(5), most=2000
    )
    assert set(point) == set(range(19_995, 20_000))
