import numpy as np
import pandas as pd
import pytest

from knnlib.tables.planning import make_plan, unused_name


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "row": rng.permutation(40),
            "customerId": rng.integers(0, 10**6, 40),
            "name": [f"person {i}" for i in range(40)],
            "same": 1,
            "sparse": [1.0, 2.0] + [np.nan] * 38,
            "paid": rng.integers(0, 10**6, 40),
            "joined": pd.date_range("1970-01-02", periods=40),
            "size": ["Big", "3"] * 20,
            "stars": [1.0, 2.0] * 19 + [3.0, np.nan],
        }
    )


def test_what_is_dropped_and_how_to_overrule_it(table):
    plan = make_plan(table, "stars")
    assert plan.columns("dropped") == ["row", "customerId", "name", "same", "sparse"]
    X, y = make_plan(table, "stars", drop=["paid"], keep=["row"]).examples(table)
    assert list(X) == ["row", "joined", "size"]
    assert (X["joined"][0], len(y), sorted(set(y))) == (1, 39, ["1", "2", "3"])


def test_the_task_follows_the_label(table):
    tasks = [make_plan(table, label).task for label in ("size", "stars", "paid")]
    assert tasks == ["classes", "classes", "numbers"]
    assert make_plan(table, "stars", task="numbers").task == "numbers"


def test_a_class_of_two_keeps_a_training_row(table):
    y = pd.Series(["a"] * 38 + ["b"] * 2)
    test = make_plan(table, "size").test_rows(y)
    assert test.sum() == 8 and "b" in set(y[~test])


@pytest.mark.parametrize(("typed", "wanted"), [("3", "3"), ("BIG", "Big"), ("Tiny", "Tiny")])
def test_new_rows_are_read_like_the_old_ones(table, tmp_path, typed, wanted):
    plan = make_plan(table, "stars")
    (tmp_path / "new.csv").write_text(f"size,joined,paid\n{typed},,07\n")
    Q = plan.features(plan.read_new(tmp_path / "new.csv"))
    assert Q.iloc[0].dropna().to_dict() == {"paid": 7, "size": wanted}


@pytest.mark.parametrize(
    ("label", "options", "message"),
    [
        ("Stars", {}, "Did you mean 'stars'"),
        ("sparse", {}, "Only 2 rows"),
        ("same", {}, "nothing to predict"),
        ("name", {}, "no two rows share"),
        ("joined", {}, "holds dates"),
        ("size", {"task": "numbers"}, "not numbers"),
        ("stars", {"drop": ["paid", "joined", "size"]}, "No column is left"),
    ],
)
def test_a_hopeless_request_says_why(table, label, options, message):
    with pytest.raises(ValueError, match=message):
        make_plan(table, label, **options)


def test_unused_name(tmp_path):
    for wanted in "out.csv", "out-2.csv", "out-3.csv":
        path = unused_name(str(tmp_path / "out.csv"))
        assert path.name == wanted
        path.touch()


def test_shuffled_identifiers_with_gaps_are_dropped_but_distinct_measurements_are_not():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"person": rng.permutation(2000)[:500], "label": ["a", "b"] * 250})
    table["income"] = rng.choice(10**6, 500, replace=False)
    assert make_plan(table, "label").columns("dropped") == ["person"]


def test_booleans_single_names_numbered_customers_and_sorted_incomes(table):
    rng = np.random.default_rng(0)
    table["member"] = rng.random(40) < 0.5
    table["Customer #"] = rng.integers(0, 10**6, 40)
    table["income"] = np.sort(rng.choice(10**5, 40, replace=False))
    uses = make_plan(table, "stars", drop="size", keep="row").decisions["use"]
    wanted = ["category", "dropped", "number", "dropped", "number"]
    assert list(uses[["member", "Customer #", "income", "size", "row"]]) == wanted
    assert set(make_plan(table, "member").examples(table)[1]) == {"True", "False"}
