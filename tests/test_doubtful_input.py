"""Input that could pass for something else gets the right answer, or a refusal that says why."""

import datetime
import inspect
from collections import namedtuple

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy.sparse import csr_array
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

from knnlib import (
    KNNClassifier,
    KNNRegressor,
    NearestNeighbors,
    choose_k,
    datasets,
    distance,
    pairwise_distances,
)

X, y = datasets.load_penguins()
FORMS = {
    "polars": lambda frame: pl.DataFrame(frame.to_dict("list")),
    "arrow": lambda frame: pa.table(frame.to_dict("list")),
    "columns": lambda frame: frame.to_dict("list"),
    "records": lambda frame: frame.to_dict("records"),
    "series": lambda frame: [row for _, row in frame.iterrows()],
    "named tuples": lambda frame: list(frame.itertuples(index=False)),
    "structured": lambda frame: frame.to_records(index=False),
}


def test_p_alone_chooses_the_power():
    assert distance([0, 0], [3, 4], p=1) == 7 and distance([0, 0], [3, 4], "euclidean", p=1) == 5
    search = GridSearchCV(KNNClassifier(1), {"p": [1, 2]}).fit(
        X + np.random.default_rng(0).random(X.shape), y
    )
    assert np.ptp(search.cv_results_["mean_test_score"]) > 0.01


def test_n_neighbors_is_called_k():
    assert str(inspect.signature(KNNRegressor)).startswith("(k: int = 5, metric")
    with pytest.raises(TypeError, match="Use k=3"):
        KNNClassifier(n_neighbors=3)
    with pytest.raises(ValueError, match="Use k for"):
        KNNRegressor().set_params(n_neighbors=3)


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_table_with_names_is_matched_by_name(form):
    expected = KNNClassifier(scale="standard").fit(X, y).predict_proba(X)
    for training in X, form(X):
        model = KNNClassifier(scale="standard").fit(training, pl.Series(y.tolist()))
        np.testing.assert_array_equal(model.predict_proba(form(X.iloc[:, ::-1])), expected)
    with pytest.raises(ValueError, match="missing"):
        model.predict(form(X.iloc[:, 1:]))


def test_each_named_tuple_goes_by_its_own_names():
    rows = [namedtuple("P", "a b")(a=0, b=9), namedtuple("R", "b a")(a=0, b=9)]
    assert not pairwise_distances(rows).any() and distance(*rows) == 0


def test_a_long_whole_number_is_not_rounded_by_a_fraction_beside_it():
    with pytest.raises(ValueError, match="too many digits"):
        pairwise_distances([[2**60 + 1, 0.5], [2**60, 0.5]])


def test_tuples_whose_names_pandas_made_up_go_by_position():
    spaced = X.rename(columns=lambda name: name.replace("_", " "))
    model = KNNClassifier().fit(spaced, y)
    assert (model.predict(list(spaced.itertuples(index=False))) == model.predict(spaced)).all()


def test_blanks_and_text_in_other_tables():
    columns = {"n": [1, None, 5], "pet": ["cat", "dog", None]}
    expected = pairwise_distances(pd.DataFrame(columns), metric="gower")
    for table in pl.DataFrame(columns), pa.table(columns), columns:
        np.testing.assert_array_equal(pairwise_distances(table, metric="gower"), expected)


def test_an_index_in_another_order_is_refused():
    shuffled, model = X.sample(frac=1, random_state=0), KNNClassifier().fit(X, y)
    calls = [model.score, model.fit, lambda X, y: choose_k(model, X, y)]
    calls.append(lambda X, groups: choose_k(model, X, y.to_numpy(), groups=groups))
    for call in calls:
        with pytest.raises(ValueError, match="same index in different orders"):
            call(shuffled, y)
    model.fit(shuffled, y.loc[shuffled.index])
    model.fit(X[5:], y[5:].reset_index(drop=True))  # another index altogether


@pytest.mark.parametrize("metric", ["gower", "hamming"])
@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([1.5, 2, "?", 4], "Row 2 of column 'c' .*'\\?'"),
        (["1", "2", "n/a", "4"], "Row 2 of column 'c' .*'n/a'"),
        (["1.5", "2", "3", "4"], "Row 0 of column 'c' .*looks like numbers"),
        (["900", "950", "1,200", "1,300"], "Row 2 of column 'c' .*looks like numbers"),
        (["$12", "$9", "$1", "$5"], "looks like numbers"),
        (["12%", "9%", "1%", "5%"], "looks like numbers"),
        (["01/02/2020", "3/4/20", "01/02/2020", "5.6.2020"], "looks like dates"),
        ([datetime.time(hour) for hour in range(4)], "looks like dates"),
        ([datetime.date(2024, 1, day) for day in (1, 2, 3, 4)], "dates .* 'c'"),
        ([datetime.date(2024, 1, 1)] * 3 + ["?"], "Row 3 of column 'c' .*looks like dates"),
        (pd.period_range("2024-01", periods=4, freq="M"), "dates .* 'c'"),
        (["2024-01-01", "2024-01-02", None, "2024-03-01"], "dates .* 'c'"),
    ],
)
def test_numbers_and_dates_do_not_become_categories(metric, cells, words):
    table = pd.DataFrame({"c": cells})
    with pytest.raises(ValueError, match=words):
        KNNClassifier(1, metric).fit(table, list("abab"))
    KNNClassifier(1, metric).fit(table.dropna().astype("category"), range(len(table.dropna())))


@pytest.mark.parametrize(
    ("training", "query"),
    [
        (["02134", "90210"], 90210),
        (pd.Categorical([1, 2]), "2"),
        ([1, 2], "2"),
        (["True", "False"], True),
    ],
)
def test_text_and_numbers_do_not_silently_fail_to_match(training, query):
    model = KNNClassifier(1, "gower").fit(pd.DataFrame({"zip": training}), ["a", "b"])
    with pytest.raises(ValueError, match="Row 0 of column 'zip'"):
        model.predict(pd.DataFrame({"zip": [query]}))


def test_rows_with_other_names_are_refused():
    rows = {"a": 1, "b": 2, "c": 100}, {"a": 1, "b": 2}
    for a, b in rows, rows[::-1]:
        with pytest.raises(ValueError, match="'c'"):
            distance(a, b)
    assert distance({"a": 0, "b": 4}, {"b": 0, "a": 3}) == 5


def test_ordered_categories_go_by_rank():
    levels, sizes = ["S", "M", "L", "XL"], ["S", "M", "XL"]
    ordered = pd.DataFrame({"size": pd.Categorical(sizes, levels, ordered=True)})
    for table in (
        ordered,
        pl.DataFrame({"size": pl.Series(sizes, dtype=pl.Enum(levels))}),
        pa.table(ordered),
    ):
        np.testing.assert_allclose(
            pairwise_distances([["L"]], table, "gower"), [[2 / 3, 1 / 3, 1 / 3]]
        )
        assert pairwise_distances([["L"]], table, "hamming").tolist() == [[1, 1, 1]]
    with pytest.raises(ValueError, match="'XS'.* ordered"):
        pairwise_distances([["XS"]], ordered, "gower")


@pytest.mark.parametrize(
    "settings",
    [{"scale": scale} for scale in ("minmax", "standard", "robust")]
    + [{"metric": metric} for metric in ("seuclidean", "mahalanobis", "gower")],
    ids=str,
)
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_column_that_varies_only_by_rounding_is_constant(settings, dtype):
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(60, 2)).astype(dtype)
    noisy = np.column_stack([rows, rng.choice([dtype(0.3), np.nextafter(dtype(0.3), 1)], 60)])
    found, expected = (
        KNNRegressor(**settings).fit(T, rows[:, 0]).kneighbors() for T in (noisy, rows)
    )
    np.testing.assert_allclose(found, expected)


def test_quartiles_that_differ_only_by_rounding_coincide():
    rows = [[0.3]] * 5 + [[0.1 + 0.2]] * 4 + [[1.3]]
    assert KNNRegressor(1, scale="robust").fit(rows, range(10)).kneighbors([[2.3]])[
        0
    ] == pytest.approx(1 / 0.3)


@pytest.mark.parametrize("p", [1, 2, 3])
@pytest.mark.parametrize("n", [60, 3000])
@pytest.mark.parametrize(("days", "later"), [(1, 604_800), (3, 604_800), (1, 1.7e9), (3, 6e14)])
def test_a_gap_that_all_rows_share_does_not_make_them_tie(days, later, n, p):
    rng = np.random.default_rng(0)
    time, signal, asked = 1.7e9 - 86_400 * (np.arange(n) % days), rng.random(n), rng.random(300)
    Q = np.column_stack([np.full(300, 1.7e9 + later), asked])
    model = KNNClassifier(p=p).fit(np.column_stack([time, signal]), signal > 0.5)
    latest = signal[::days, None]
    expected = KNeighborsClassifier().fit(latest, latest[:, 0] > 0.5)
    np.testing.assert_allclose(model.predict_proba(Q), expected.predict_proba(asked[:, None]))
    far, rows = model.kneighbors(Q)
    np.testing.assert_allclose(far, later, atol=1)
    assert (rows == days * expected.kneighbors(asked[:, None])[1]).all()


@pytest.mark.parametrize("width", [2, 20])
def test_queries_far_away_in_every_column_find_the_rows_on_their_side(width):
    rows, Q = np.split(np.random.default_rng(0).normal(size=(2300, width)), [2000])
    found = KNNRegressor().fit(rows, rows[:, 0]).kneighbors(Q + 1.7e9)[1]
    assert (found == np.argsort(-rows.sum(axis=1))[:5]).all()


def test_large_whole_numbers_are_not_mistaken_for_rounding():
    model = KNNRegressor(1, scale="standard").fit([[2**52], [2**52 + 2]], [0, 1])
    assert model.predict([[2**52 + 2]]) == 1


@pytest.mark.parametrize("p", [1, 2])
@pytest.mark.parametrize("n", [60, 3000])
def test_a_date_between_the_training_dates_does_not_make_rows_tie(n, p):
    rng = np.random.default_rng(0)
    week, signal, asked = np.arange(n) % 3, rng.random(n), rng.random(300)
    finder = NearestNeighbors(p=p).fit(np.column_stack([1.7e9 + 604_800 * week, signal]))
    for day, weeks in (2, [0]), (5, [1]), (3.5, [0, 1]):
        gaps = np.where(np.isin(week, weeks), abs(signal - asked[:, None]), 9)
        found = finder.kneighbors(np.column_stack([np.full(300, 1.7e9 + 86_400 * day), asked]))
        assert (found[1] == gaps.argsort()[:, :5]).all()


def test_mixed_up_inputs_are_refused():
    with pytest.raises(ValueError, match="longitude first, by the columns' names"):
        NearestNeighbors(1, "haversine").fit({"Longitude": [2.35], "Latitude": [48.86]})
    with pytest.raises(ValueError, match="similarities"):
        NearestNeighbors(1, "precomputed").fit(np.corrcoef(X[:9]))
    with pytest.raises(ValueError, match="same index in different orders"):
        KNNClassifier().fit({"a": X.iloc[::-1, 0]}, y)
    with pytest.raises(ValueError, match="same value"):
        distance([0.3, 0.1 + 0.2, 0.3], [1, 2, 1], "correlation")
    for table in csr_array([[2**60 + 1], [0]]), pl.DataFrame({"a": [2**60 + 1, None]}):
        with pytest.raises(ValueError, match="too many digits"):
            NearestNeighbors(1, "euclidean" if hasattr(table, "nnz") else "gower").fit(table)


def test_names_and_indexes_are_not_lost_on_the_way():
    few = X[3:9:2]
    assert (
        not pairwise_distances(few, few.iloc[:, ::-1], "gower", data=few.to_numpy())
        .diagonal()
        .any()
    )
    for table in pa.table(few.set_axis([70, 3, 500])), FORMS["polars"](few).lazy():
        np.testing.assert_array_equal(pairwise_distances(table), pairwise_distances(few))
    assert distance({"a": 0, "b": 9}, {"b": 2, "a": 1}, lambda a, b: abs(a - b).sum()) == 8
