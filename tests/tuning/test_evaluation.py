import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import metrics
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knnlib import KNNClassifier, KNNClassifierCV, KNNRegressor, evaluate, pairwise_distances


class Spy:
    """Predicts the mean, and remembers what it was given."""

    def fit(self, X, y, groups=None, time=None):
        self.rows, self.groups, self.time, self.mean = X[:, 0], groups, time, y.mean()

    def predict(self, Q):
        return np.full(len(Q), self.mean)


def numbered(n):
    return np.arange(n)[:, None], np.random.default_rng(0).normal(size=n)


def blobs(n=200, share=0.4):
    rng = np.random.default_rng(0)
    y = np.where(np.arange(n) < share * n, "yes", "no")
    return rng.normal(size=(n, 3)) + (y == "yes")[:, None], y


def words(report):
    return " ".join(str(report).split())


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("rounds", [1, 4])
@pytest.mark.parametrize("given", [(), ("groups",), ("time",), ("groups", "time")])
def test_no_test_row_is_seen_in_training_nor_its_group_nor_its_future(given, rounds, seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(60, 200))
    known = {"groups": rng.integers(rng.integers(8, 90), size=n), "time": rng.integers(20, size=n)}
    spy = Spy()
    report = evaluate(spy, *numbered(n), seed=seed, rounds=rounds, **{k: known[k] for k in given})
    assert not vars(spy) and len(set(report.test)) == len(report.test)
    for model, (_, test) in zip(report.models, report.exam.splits, strict=True):
        assert len(test) and set(model.rows).isdisjoint(test)
        if "groups" in given:
            assert set(known["groups"][model.rows]).isdisjoint(known["groups"][test])
            assert len(set(model.groups)) == len(set(known["groups"][model.rows]))
        if "time" in given:
            assert known["time"][model.rows].max() < known["time"][test].min()
            assert np.array_equal(
                *(t.argsort(kind="stable") for t in (model.time, known["time"][model.rows]))
            )


@pytest.mark.parametrize("values", [1000, 10])
def test_noise_entered_twice_is_still_noise(values):
    rng = np.random.default_rng(0)
    X, y = rng.integers(values, size=(400, 3)), rng.integers(2, size=400)
    report = evaluate(KNNClassifier(k=1), np.tile(X, (2, 1)), np.tile(y, 2), rounds=4)
    assert report.score < 0.58 and not report.beats_baseline and "Copies" in words(report)


def test_rows_that_repeat_for_want_of_values_are_not_copies():
    X = np.random.default_rng(0).integers(2, size=(400, 3))
    report = evaluate(KNNClassifier(), X, X.sum(axis=1) % 2)
    assert report.score == 1 and report.range[0] < 1 and "Copies" not in words(report)


def test_a_forecast_must_beat_the_last_value():
    days = pd.date_range("2020-01-01", periods=200)
    X, y = np.random.default_rng(0).normal(size=(200, 2)), np.arange(200.0)
    report = evaluate(KNNRegressor(), X[::-1], y[::-1], time=days[::-1], scoring="mae")
    assert report.baseline == np.arange(1, 51).mean() and not report.beats_baseline
    assert "repeating the last value gets 25.5" in words(report)


@pytest.mark.parametrize(
    ("scoring", "reference", "baseline"),
    [
        ("accuracy", metrics.accuracy_score, 0.6),
        ("balanced_accuracy", metrics.balanced_accuracy_score, 0.5),
        ("f1", lambda y, p: metrics.f1_score(y, p, pos_label="yes"), 0.8 / 1.4),
        (metrics.zero_one_loss, metrics.zero_one_loss, 0.4),
    ],
)
def test_each_score_of_classes_has_its_own_baseline(scoring, reference, baseline):
    report = evaluate(KNNClassifier(k=15), *blobs(), scoring=scoring, rounds=4)
    assert report.score == pytest.approx(reference(report.truth, report.predicted))
    assert report.baseline == pytest.approx(baseline) and report.beats_baseline


@pytest.mark.parametrize(
    ("scoring", "reference", "baseline"),
    [
        ("roc_auc", metrics.roc_auc_score, 0.5),
        ("average_precision", metrics.average_precision_score, 0.4),
    ],
)
def test_scores_of_shares(scoring, reference, baseline):
    X, y = blobs()
    report = evaluate(make_pipeline(StandardScaler(), LogisticRegression()), X, y, scoring=scoring)
    shares = report.model.predict_proba(X[report.test])[:, 1]
    assert report.score == pytest.approx(reference(report.truth == "yes", shares))
    assert report.baseline == pytest.approx(baseline) and report.beats_baseline


@pytest.mark.parametrize(
    ("scoring", "reference", "guess"),
    [
        (None, metrics.root_mean_squared_error, np.mean),
        ("mae", metrics.mean_absolute_error, np.median),
        ("r2", metrics.r2_score, np.mean),
    ],
)
def test_each_score_of_numbers_has_its_own_baseline(scoring, reference, guess):
    X = blobs()[0]
    y = np.exp(X[:, 0] / 2)
    report = evaluate(LinearRegression(), X, y, scoring=scoring)
    constant = np.full(50, guess(np.delete(y, report.test)))
    assert report.score == pytest.approx(reference(report.truth, report.predicted))
    assert report.baseline == pytest.approx(reference(report.truth, constant))
    assert report.beats_baseline


def test_a_rare_class_changes_the_score_and_the_tuning():
    model = KNNClassifierCV()
    report = evaluate(model, *blobs(600, 0.05))
    assert report.scoring == report.model.scoring == "balanced_accuracy" and model.scoring is None
    assert "'yes' is rare" in words(report)
    assert evaluate(KNNClassifierCV(scoring="f1"), *blobs()).scoring == "f1"


def test_noise_seldom_beats_the_baseline_and_the_range_usually_holds_the_truth():
    wins = inside = 0
    for seed in range(100):
        rng = np.random.default_rng(seed)
        person = np.repeat(np.arange(60), 4)
        X, y = rng.normal(size=(60, 2))[person], rng.integers(2, size=60)[person]
        report = evaluate(KNNClassifier(k=1), X, y, groups=person, seed=seed)
        wins += report.beats_baseline
        inside += report.range[0] <= 0.5 <= report.range[1]
    assert wins <= 7 and inside >= 88


@pytest.mark.parametrize(
    "form",
    [
        pd.DataFrame,
        np.ndarray.tolist,
        sparse.csr_array,
        lambda X: dict(zip("abc", X.T, strict=True)),
        lambda X: [dict(zip("abc", row, strict=True)) for row in X],
    ],
)
def test_every_form_of_table_gives_the_same_report(form):
    X, y = blobs()
    assert str(evaluate(KNNClassifier(), form(X), list(y))) == str(evaluate(KNNClassifier(), X, y))


def test_strings_and_a_matrix_of_distances():
    X, y = blobs()
    given = evaluate(KNNClassifier(metric="precomputed"), pairwise_distances(X, X), y)
    assert given.score == evaluate(KNNClassifier(), X, y).score
    names = [f"{label * 3}{number}" for number, label in enumerate(y)]
    assert evaluate(KNNClassifier(metric="levenshtein"), names, y).score == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"groups": [1] * 200}, "one group"),
        ({"groups": [1, 2]}, "one per row"),
        ({"time": [1] * 200}, "same time"),
        ({"time": ["May", "June"] * 100}, "holds text"),
        ({"scoring": "mae"}, "mae"),
        ({"rounds": 5}, "from 1 to 4"),
    ],
)
def test_a_hopeless_request_says_why(options, message):
    with pytest.raises(ValueError, match=message):
        evaluate(KNNClassifier(), *blobs(), **options)


def test_two_periods_are_enough_for_a_forecast():
    report = evaluate(KNNClassifierCV(), *blobs(), time=[2023, 2024] * 100)
    assert report.test.tolist() == list(range(1, 200, 2)) and report.beats_baseline


@pytest.mark.parametrize(("scoring", "chance"), [("accuracy", 1 / 3), ("roc_auc", 0.5)])
def test_rounds_do_not_push_the_baseline_below_chance(scoring, chance):
    report = evaluate(KNNClassifier(), blobs(30)[0], list("abc") * 10, scoring=scoring, rounds=4)
    assert report.baseline == pytest.approx(chance)


def test_fewer_new_rows_have_a_wider_range():
    report = evaluate(KNNRegressor(), blobs()[0], numbered(200)[1])
    assert np.ptp(report.range_on(50)) == pytest.approx(np.ptp(report.range) * 2**0.5)
