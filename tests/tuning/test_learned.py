"""The learned distance, and the models that need no settings."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import balanced_accuracy_score, f1_score
from sklearn.utils.estimator_checks import check_estimator
from threadpoolctl import threadpool_limits

from knnlib import (
    KNNClassifier,
    KNNClassifierCV,
    KNNRegressor,
    KNNRegressorCV,
    LearnedDistance,
    choose_k,
    datasets,
    read_table,
)
from knnlib.study import design_study
from knnlib.tuning import learned, related, sample
from knnlib.tuning.scores import rmse

both_models = pytest.mark.parametrize("kind", [KNNClassifierCV, KNNRegressorCV])


def smooth(n, seed=0):
    """Four features, of which the last is useless."""
    rng = np.random.default_rng(seed)
    X = rng.normal(5, 1, size=(n, 4))
    return X, X[:, 0] + np.sin(2 * X[:, 1]) + 0.5 * abs(X[:, 2] - 5) + rng.normal(0, 0.3, n)


def messy(n, seed=0):
    rng = np.random.default_rng(seed)
    X, y = smooth(n, seed)
    sizes = pd.CategoricalDtype(["small", "medium", "large"], ordered=True)
    table = pd.DataFrame(X.round(1), columns=list("abcd")).assign(
        town=rng.choice(["Ayr", "Bath", "Cork", None], n),
        size=pd.Categorical.from_codes(rng.integers(0, 3, n), dtype=sizes),
        day=pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 900, n), "D"),
        name=[f"row {seed}-{i}" for i in range(n)],
        empty=np.nan,
        same=7,
    )
    y += (table["town"] == "Bath") + table["size"].cat.codes + table["day"].dt.year - 2022
    return table.assign(b=table["b"].mask(rng.random(n) < 0.1)), y.to_numpy()


def labels_for(kind, y):
    return y > 5.4 if kind is KNNClassifierCV else y


def answers(model, Q):
    return model.predict_proba(Q)[:, 1] if hasattr(model, "classes_") else model.predict(Q)


def error(kind, X, y, Q, truth):
    return rmse(labels_for(kind, truth), answers(kind().fit(X, labels_for(kind, y)), Q))


@pytest.mark.filterwarnings("ignore:.*does not inherit from")
@both_models
def test_scikit_learn_accepts_it(kind):
    assert sum(each["status"] == "passed" for each in check_estimator(kind(), on_skip=None)) > 45


@both_models
def test_a_raw_table(kind):
    (X, y), (Q, truth) = messy(500), messy(300, seed=1)
    model = kind().fit(X, labels_for(kind, y))
    assert model.score(Q, labels_for(kind, truth)) > 0.85
    weights = pd.Series(model.feature_weights_, X.columns)
    assert weights.sum() == pytest.approx(1)
    assert weights[["a", "size", "day"]].min() > 3 * weights[["d", "name", "empty", "same"]].max()
    assert np.array_equal(answers(pickle.loads(pickle.dumps(model)), Q), answers(model, Q))


@both_models
@pytest.mark.parametrize("given", [(), ("groups",), ("time",), ("groups", "time")])
def test_row_order_does_not_matter(kind, given):
    (X, y), Q = messy(200), messy(50, seed=1)[0]
    y, extra = labels_for(kind, y), {"groups": np.arange(200) % 23, "time": X["day"].to_numpy()}
    first, second = (
        kind().fit(X.iloc[rows], y[rows], **{name: extra[name][rows] for name in given})
        for rows in (np.arange(200), np.random.default_rng(0).permutation(200))
    )
    assert first.k_ == second.k_
    assert np.array_equal(first.feature_weights_, second.feature_weights_)
    assert answers(first, Q) == pytest.approx(answers(second, Q), abs=1e-12)


@both_models
def test_threads_and_other_queries_do_not_matter(kind):
    (X, y), Q, found = messy(300), messy(50, seed=1)[0], []
    for threads in (1, 2):
        with threadpool_limits(threads):
            model = kind().fit(X, labels_for(kind, y))
            found.append(answers(model, Q))
    assert np.array_equal(*found)
    assert answers(model, Q[7:8]) == pytest.approx(found[0][7:8], abs=1e-12)


def with_blanks(table, share, seed):
    return table.mask(np.random.default_rng(seed).random(table.shape) < share)


@pytest.mark.parametrize("share", [0, 0.02, 0.5])
@pytest.mark.parametrize(
    "model",
    [KNNClassifierCV(), KNNRegressorCV(), KNNRegressor(metric=LearnedDistance())],
    ids=["classifier", "regressor", "plain model"],
)
def test_a_blank_never_brings_a_training_row_nearer(model, share):
    """Each row has a twin that lacks some more cells. No query may find the twin nearer."""
    X, y = messy(200, seed=int(100 * share))
    X = with_blanks(X.assign(flag=np.where(y > np.median(y), 1, np.nan) if share else 1), share, 0)
    twins = with_blanks(X[:60], 0.15, 1)
    model.fit(pd.concat([X, twins]), labels_for(type(model), np.append(y, y[:60])))
    Q = messy(100, seed=1)[0].assign(flag=1, a=lambda Q: 5 + 9 * (Q["a"] - 5))  # some far out
    for queries in (Q, Q.assign(town="Derry"), with_blanks(Q, 0.3, 2), twins):
        distances, rows = model.kneighbors(queries, k=260)
        by_row = np.take_along_axis(distances, rows.argsort(axis=1), axis=1)
        assert (by_row[:, 200:] >= by_row[:, :60] - 1e-6).all()
        assert (by_row[:, 200:] > by_row[:, :60] + 0.1).any()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("share", [0, 0.01, 0.2])
@pytest.mark.parametrize("kept", [[], ["noise"]])
def test_a_query_that_tells_nothing_gets_the_base_rates(seed, share, kept):
    rng = np.random.default_rng(seed)
    y = rng.choice(3, 400, p=[0.5, 0.3, 0.2])
    X = pd.DataFrame(5 * np.eye(3)[y] + rng.normal(size=(400, 3)), columns=list("abc"))
    X = X.assign(town=np.array(["Ayr", "Bath", "Bath"])[y], noise=rng.normal(size=400))
    Q = X[:30].assign(**{name: None for name in X if name not in kept})
    X = with_blanks(X, share, seed)
    shares = KNNClassifierCV().fit(X, y).predict_proba(Q)
    assert abs(shares - np.bincount(y) / 400).mean() < 0.12 and shares.max() < 0.75
    assert abs(KNNRegressorCV().fit(X, y).predict(Q) - y.mean()).mean() < 0.15 * y.std()


@pytest.mark.parametrize("seed", range(5))
def test_a_column_that_only_helps_to_read_a_blank_one_tells_nothing(seed):
    """A penguin's species says nothing of its sex until you know its size."""
    study = design_study(read_table(datasets.penguin_file()), "Sex")
    model = KNNClassifierCV(seed=seed).fit(study.X, study.y, groups=study.groups)
    unmeasured = study.Q[study.Q["Body Mass (g)"].isna()]
    assert model.predict_proba(unmeasured).max() < 0.62


def test_no_label_is_adjusted_for_a_value_that_the_query_lacks():
    X, y = smooth(100)
    voters = KNNRegressorCV().fit(X, y).explain([np.nan] * 4).voters
    assert voters["weight"].tolist() == pytest.approx([0.01] * 100)
    assert abs(voters["adjustment"]).max() < 1e-9


@both_models
def test_a_blank_can_still_be_evidence(kind):
    X, y = smooth(800)
    hidden = np.random.default_rng(1).random(800) < 0.3
    X[hidden, 3], y = np.nan, np.where(hidden, 8, 3) + (y - y.mean()) / 4
    assert (
        kind().fit(X[:400], labels_for(kind, y[:400])).score(X[400:], labels_for(kind, y[400:]))
        > 0.98
    )


@both_models
def test_many_rows_with_blanks_do_not_crowd_out_the_others(kind):
    X, y = smooth(400)
    X[:160][np.random.default_rng(0).random((160, 4)) < 0.6] = np.nan
    rows = kind().fit(X, labels_for(kind, y)).kneighbors(smooth(200, seed=1)[0], k=10)[1]
    incomplete = np.isnan(X).any(axis=1)
    assert incomplete[rows].mean() < incomplete.mean() / 2


@both_models
@pytest.mark.parametrize("damage", ["training row", "query", "label", "noise"])
def test_a_wild_value_or_noise_costs_little(kind, damage):
    costs = []
    for seed in range(3):
        X, y = smooth(800, seed)
        clean = error(kind, X[:400], y[:400], X[400:], y[400:])
        if damage == "noise":
            X = np.hstack([X, np.random.default_rng(9).normal(size=(800, 20))])
        elif damage == "label":
            y[0] *= 1000
        else:
            X[0 if damage == "training row" else 400, 0] *= 1000
        costs.append(error(kind, X[:400], y[:400], X[400:], y[400:]) / clean)
    assert np.mean(costs) < 1.1


@pytest.mark.parametrize("seed", range(3))
def test_two_columns_that_matter_only_together_are_found(seed):
    X = np.random.default_rng(seed).normal(size=(2000, 20))
    y = X[:, 3] * X[:, 11] > 0
    model = KNNClassifierCV().fit(X[:1000], y[:1000])
    assert model.feature_weights_[[3, 11]].sum() > 0.9
    assert model.score(X[1000:], y[1000:]) > 0.96


@both_models
@pytest.mark.parametrize("name", [int, "p{}".format])
def test_a_column_that_names_the_group_earns_no_weight(kind, name):
    rng, person = np.random.default_rng(0), np.arange(600) // 12
    X, y = smooth(600)
    y = labels_for(kind, y + rng.normal(0, 1.5, 50)[person])
    table = pd.DataFrame(X).assign(person=list(map(name, person)))
    assert kind().fit(table, y).feature_weights_[-1] > 0.1
    assert kind().fit(table, y, groups=person).feature_weights_[-1] < 0.001


def test_a_fraction_that_names_the_group_earns_weight_only_by_rare_chance():
    person, earned = np.arange(400) // 10, []
    for rng in map(np.random.default_rng, range(10)):
        X = np.column_stack([rng.normal(size=400), rng.random(40)[person]])
        y = X[:, 0] + rng.normal(0, 2, 40)[person]
        earned.append(KNNRegressorCV().fit(X, y, groups=person).feature_weights_[1] > 0.001)
    assert sum(earned) <= 1


def test_a_group_s_own_measurement_counts_even_if_its_effect_is_curved():
    rng, town = np.random.default_rng(0), np.arange(400) // 10
    X = np.column_stack([rng.uniform(-1, 1, 40)[town], rng.normal(size=400)])
    y = 9 * X[:, 0] ** 2 + rng.normal(size=40)[town] + X[:, 1]
    assert KNNRegressorCV().fit(X, y, groups=town).feature_weights_[0] > 0.5


@pytest.mark.parametrize("seed", range(3))
def test_a_query_s_blank_in_a_useless_column_costs_little(seed):
    X = np.random.default_rng(seed).normal(size=(1400, 4))
    y = 2 * X[:, 0] + 2 * np.sin(2 * X[:, 1]) + X[:, 2] ** 2 > 1
    model, Q = KNNClassifierCV().fit(X[:400], y[:400]), X[400:]
    assert model.score(Q * [1, 1, 1, np.nan], y[400:]) > model.score(Q, y[400:]) - 0.02


def test_f1_raises_a_rare_class_in_a_small_table():
    raised = []
    for rng in map(np.random.default_rng, range(4)):
        X = rng.normal(size=(3000, 5))
        y = X[:, 0] + X[:, 1] + rng.normal(size=3000) > 2.9
        raised.append(KNNClassifierCV("f1").fit(X[:600], y[:600]).class_weight_[True])
    assert np.median(raised) > 2


@pytest.mark.parametrize("spelling", ["%m/%d/%Y", "%Y/%m/%d", "%Y-%m"])
def test_dates_in_a_doubtful_spelling_are_not_taken_for_categories(spelling):
    days = pd.date_range("2000", periods=40, freq="MS").strftime(spelling)
    with pytest.raises(ValueError, match="looks like dates"):
        KNNRegressorCV().fit(pd.DataFrame({"day": days}), np.arange(40))


def test_a_group_s_own_number_still_counts_if_it_predicts():
    rng, town = np.random.default_rng(0), np.arange(400) // 10
    X = np.column_stack([rng.choice(9000, 40, replace=False)[town], rng.normal(size=400)])
    y = X[:, 0] / 1000 + rng.normal(size=40)[town] + X[:, 1]
    assert KNNRegressorCV().fit(X, y, groups=town).feature_weights_[0] > 0.5


@pytest.mark.parametrize("grouped", [False, True])
def test_no_row_is_judged_by_its_group_or_its_future(grouped):
    rng = np.random.default_rng(0)
    time, groups = rng.integers(0, 30, 200), rng.integers(0, 20, 200)
    folds = sample.make_folds(rng.random(200), groups if grouped else None, time, 0)
    assert len(folds) == 5
    for train, held in folds:
        assert time[train].max() < time[held].min()
        assert not grouped or not set(groups[train]) & set(groups[held])


def test_choose_k_learns_nothing_from_validation_rows():
    rng, seen = np.random.default_rng(0), []
    X, y = rng.normal(size=(150, 40)), rng.integers(0, 2, 150)

    class Watched(LearnedDistance):
        def learn(self, X, y):
            seen.append(set(X[:, 0]))
            super().learn(X, y)

    honest = choose_k(KNNClassifier(metric=Watched()), X, y, ks=[9])
    assert seen == [set(X[honest.folds != fold, 0]) for fold in range(5)]
    assert honest.best_score < 0.6


def test_random_labels_give_no_false_confidence():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(900, 20))).assign(code=rng.integers(0, 150, 900).astype(str))
    X, y = X.astype({"code": "category"}), rng.integers(0, 2, 900)
    assert rmse(y[400:], answers(KNNClassifierCV().fit(X[:400], y[:400]), X[400:])) < 0.51


def test_the_distance_serves_a_plain_model():
    X, y = messy(400)
    found = KNNRegressor(10, LearnedDistance()).fit(X[:300], y[:300])
    assert found.score(X[300:], y[300:]) > 0.85
    assert list(found.explain(X.iloc[300]).features.columns) == list(X.columns)


def test_the_gradient_agrees_with_a_small_step():
    rng = np.random.default_rng(0)
    X, Y = rng.normal(size=(30, 3)), rng.normal(size=(30, 2))
    X /= np.linalg.norm(X, axis=1, keepdims=True)
    before, gradient = learned.soft_vote(X[:10], Y[:10], X[10:], Y[10:])
    for j, stretch in enumerate(np.exp(np.eye(3) * 1e-6 / 2)):
        after = learned.soft_vote(X[:10] * stretch, Y[:10], X[10:] * stretch, Y[10:])[0]
        assert (after - before) / 1e-6 == pytest.approx(gradient[j], rel=1e-3)


@pytest.mark.parametrize("transform", [np.positive, np.exp, lambda y: np.maximum(y, 5)])
def test_the_adjusted_labels_add_up_to_the_prediction(transform):
    X, y = messy(200)
    X, y = pd.concat([X, X[:50]]), transform(np.append(y, y[:50] + 0.3))  # some rows repeat
    model = KNNRegressorCV().fit(X, y)
    for query in (X[3:4], X[4:5].assign(a=12.0, town="Derry")):
        shown = model.explain(query)
        voters = shown.voters
        assert voters["label"].tolist() == y[shown.rows].tolist()
        assert np.allclose(voters["label"] + voters["adjustment"], voters["adjusted label"])
        assert voters["weight"] @ voters["adjusted label"] == pytest.approx(shown.prediction)
        assert shown.prediction == model.predict(query)[0]
        assert set(shown.features.sum(axis=1).round(9)) <= {0, 1}


def test_the_voters_add_up_to_the_probabilities():
    X, y = messy(200)
    model = KNNClassifierCV("f1").fit(X, y > 7)
    votes = model.explain(X.iloc[0]).voters.groupby("label")["weight"].sum()
    assert votes.reindex([False, True], fill_value=0).tolist() == pytest.approx(
        model.predict_proba(X[:1])[0]
    )


def test_a_trend_is_followed_beyond_the_data_unless_time_has_shown_it_to_fail():
    rng, day = np.random.default_rng(0), np.arange(300.0)
    rising = KNNRegressorCV().fit(day[:, None], 2 * day + rng.normal(0, 5, 300), time=day)
    assert rising.predict([[400]])[0] == pytest.approx(800, rel=0.03)
    stalled = 2 * day.clip(max=100) + rng.normal(0, 5, 300)
    model = KNNRegressorCV().fit(day[:, None], stalled, time=day)
    assert model.predict([[400]])[0] == pytest.approx(200, rel=0.1)


@pytest.mark.parametrize("scoring", ["balanced_accuracy", "f1", f1_score])
def test_a_score_for_rare_classes_sets_the_class_weights(scoring):
    X, y = smooth(2500)
    y = y + np.random.default_rng(1).normal(0, 1.5, 2500) > 8.6
    plain, tuned = (KNNClassifierCV(s).fit(X[:1000], y[:1000]) for s in (None, scoring))
    assert plain.class_weight_ == {False: 1, True: 1}
    assert tuned.class_weight_[True] > 2
    judge = balanced_accuracy_score if scoring == "balanced_accuracy" else f1_score
    found = [judge(y[1000:], model.predict(X[1000:])) for model in (plain, tuned)]
    assert found[1] > found[0] + 0.1


def test_scoring_decides_what_is_tuned():
    X, y = smooth(300)

    def spread(truth, predicted):
        return np.std(predicted)

    assert KNNRegressorCV(spread).fit(X, y).k_ < 4 < KNNRegressorCV().fit(X, y).k_


def uneven(n, seed):
    """The noise is five times as large where the second feature is positive."""
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, size=(n, 2))
    return X, 3 * X[:, 0] + X[:, 1] + rng.normal(size=n) * np.where(X[:, 1] > 0, 1, 0.2)


def test_intervals_cover_what_they_promise():
    covered = []
    for seed in range(32):  # one seed's coverage of a half varies by 0.08
        model, (Q, truth) = KNNRegressorCV().fit(*uneven(150, seed)), uneven(500, 100 + seed)
        ends = [model.predict_interval(Q, coverage) for coverage in (0.5, 0.9)]
        covered.append([np.mean((low <= truth) & (truth <= high)) for low, high in ends])
    assert np.mean(covered, axis=0) == pytest.approx([0.5, 0.9], abs=0.035)


def test_intervals_widen_where_neighbors_disagree_or_are_far():
    model = KNNRegressorCV().fit(*uneven(600, 0))
    low, high = model.predict_interval([[0, -0.7], [0, 0.7], [3, -0.7]])
    calm, noisy, far = high - low
    assert min(noisy, far) > 1.5 * calm
    assert np.isinf(model.predict_interval([[0, 0]], 0.9999)).all()


def test_intervals_keep_widening_however_wild_the_value():
    low, high = (
        KNNRegressorCV().fit(*uneven(200, 0)).predict_interval([[4**i, 0] for i in range(6)])
    )
    assert (np.diff(high - low) > 0).all()


@pytest.mark.parametrize("unknown", [{"a": np.nan}, {"town": None}, {"town": "Derry"}])
def test_intervals_allow_for_a_value_that_training_never_lacked(unknown):
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"a": rng.normal(size=500), "town": rng.choice(list("ABCDE"), 500)})
    y = 3 * X["a"] + 2 * X["town"].map(ord) + rng.normal(0, 0.3, 500)
    low, high = KNNRegressorCV().fit(X[:200], y[:200]).predict_interval(X[200:].assign(**unknown))
    assert y[200:].between(low, high).mean() > 0.85


def test_a_copied_row_does_not_vouch_for_its_original():
    (X, y), (Q, truth) = uneven(100, 0), uneven(500, 1)
    model = KNNRegressorCV().fit(np.tile(X, (3, 1)), np.tile(y, 3))
    low, high = model.predict_interval(Q)
    assert model.k_ > 3 and np.mean((low < truth) & (truth < high)) > 0.82


def test_rows_that_agree_by_chance_are_not_copies():
    rng = np.random.default_rng(0)
    X = rng.integers(0, 4, size=(300, 3))
    assert related.number_copies(X.T, X.sum(axis=1) + rng.normal(size=300) > 4) is None


def forecast(label, told, seed=0):
    """Which of the 50 days after the first 150 the intervals cover, and their widths."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"day": pd.date_range("2020", periods=200), "x": rng.normal(size=200)})
    y = X["x"].to_numpy() + label(rng.normal(size=200))
    model = KNNRegressorCV().fit(X[:150], y[:150], time=X["day"][:150] if told else None)
    low, high = model.predict_interval(X[150:])
    return (low < y[150:]) & (y[150:] < high), high - low


@pytest.mark.parametrize("told", [False, True])
def test_intervals_cover_a_forecast_and_widen_with_the_time_ahead(told):
    covered, widths = np.mean([forecast(np.cumsum, told, seed) for seed in range(6)], axis=0)
    assert covered[25:].mean() > 0.85
    assert widths[-5:].mean() > 1.5 * widths[:5].mean()


def test_a_forecast_of_a_steady_label_stays_narrow():
    covered, widths = forecast(np.positive, told=True)
    assert covered.mean() > 0.8 and widths.mean() < 1.6 * 3.29  # the noise alone needs 3.29


@pytest.mark.parametrize("given", ["groups", "time"])
def test_intervals_from_two_groups_or_times(given):
    X, y = smooth(60)
    low, high = KNNRegressorCV().fit(X, y, **{given: np.arange(60) % 2}).predict_interval(X)
    assert np.mean((low < y) & (y < high)) > 0.8


@both_models
@pytest.mark.parametrize("rows", [2, 3, 15])
@pytest.mark.parametrize("column", [np.arange(15.0), np.ones(15), np.full(15, np.nan)])
def test_tiny_and_empty_tables(kind, rows, column):
    X = column[:rows, None]
    for y in (np.arange(rows) == 0, np.ones(rows)):
        model = kind().fit(X, y)
        assert np.isfinite(model.predict(X).astype(float)).all()
        assert model.explain(X[0]).voters["weight"].sum() == pytest.approx(1)


@pytest.mark.parametrize("unit", [1e-150, 1e150])
def test_units_do_not_matter(unit):
    X, y = smooth(100)
    found = KNNRegressorCV().fit(X * unit, y * unit).predict(X * unit) / unit
    assert found == pytest.approx(KNNRegressorCV().fit(X, y).predict(X), rel=0.01)


@both_models
def test_a_long_table_is_sampled_for_learning_but_searched_whole(kind, monkeypatch):
    monkeypatch.setattr(sample, "MOST_ROWS", 100)
    X, y = smooth(400)
    model = kind().fit(X, labels_for(kind, y))
    assert model.kneighbors(X, k=1)[1].ravel().tolist() == list(range(400))
    assert model.score(X, labels_for(kind, y)) > 0.85


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X, y: KNNRegressorCV().fit(X[:1], y[:1]), "one row"),
        (lambda X, y: KNNRegressorCV().fit(X, y, groups=np.ones(20)), "two groups"),
        (lambda X, y: KNNRegressorCV().fit(X, y, time=np.ones(20)), "earlier rows"),
        (lambda X, y: KNNRegressorCV().fit(X, y, time=["1/2/2020"] * 20), "dates or numbers"),
        (lambda X, y: KNNRegressorCV("f1").fit(X, y), "does not suit"),
        (lambda X, y: KNNRegressorCV().fit(np.tile(X, 501), y), "2000 columns"),
        (lambda X, y: KNNRegressorCV().fit(X, y).predict_interval(X, 90), "such as 0.9"),
        (lambda X, y: KNNRegressorCV().predict_interval(X), "not fitted"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call(*smooth(20))


def test_it_needs_neither_pandas_nor_scikit_learn():
    code = (
        "import sys, knnlib\n"
        "knnlib.KNNRegressorCV().fit([[1], [2], [3]], [1, 2, 3]).predict([[2]])\n"
        "assert not {'pandas', 'sklearn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
