import sys
from collections import namedtuple
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

from knnlib import KNNClassifier, datasets, exercises
from knnlib.exercises import Mistake, as_named, as_number, close, expect_close, verdict


def test_blank_and_broken_answers_never_raise():
    assert verdict("1.1", ...) == "Not started: replace the ... with your answer."
    assert verdict("4.1", pd.Series({"minmax": ..., "robust": 1})).startswith("Not started")
    assert "return the result" in verdict("4.2", lambda train, new: None)
    assert verdict("1.1", object()).startswith("Not yet")
    with pytest.raises(ValueError, match="no check for exercise '99.1'"):
        verdict("99.1", 0)


def test_the_readers_errors_are_shown_and_the_checks_own_are_not(monkeypatch):
    assert "your code raised KeyError: 'mine'" in verdict("4.2", lambda train, new: {}["mine"])
    monkeypatch.setattr(exercises, "find_check", lambda number: lambda answer: answer["ours"])
    assert verdict("1.1", {}) == (
        "Not yet: your answer is not in the form that the exercise asks for."
    )


@pytest.mark.parametrize(
    "form", [0.5, [0.5], np.array([[0.5]]), pd.Series({"a": 0.5}), Fraction(1, 2), np.float32(0.5)]
)
def test_a_number_in_any_form(form):
    assert as_number(form) == 0.5 and close(form, 0.5)


@pytest.mark.parametrize(
    "form",
    [
        {"robust": 2, "Min-max": 1},
        pd.Series({"robust": 2, "minmax": 1}),
        pd.DataFrame({"robust": [2], "minmax": [1]}),
        pd.DataFrame({"score": {"robust": 2, "minmax": 1}}),
        namedtuple("Scores", "robust minmax")(2, 1),
        {"minmax": np.array([[1]]), "robust": [2]},
        {"robust scaling": 2, "min-max scaling": 1},
        {"first": 1, "second": 2},
        (1, 2),
        pd.Series([1, 2]),
    ],
)
def test_named_numbers_in_any_form(form):
    assert as_named(form, "minmax", "robust") == [1, 2]


def test_a_missing_name_is_named():
    with pytest.raises(Mistake, match="'robust' is missing"):
        as_named({"minmax": 1, "standard": 2}, "minmax", "robust")


@pytest.mark.parametrize(
    ("got", "wanted", "agree"),
    [
        (0.67, 2 / 3, True),
        (0.667, 2 / 3, True),
        (22.9, 22.857, True),
        ([0.33, 0.5], [1 / 3, 0.5], True),
        (0.7, 2 / 3, False),
        (0.66, 2 / 3, False),
        (0.668, 2 / 3, False),
        (0, 0.004, False),
        (np.array(["cat"]), "cat", True),
        ("dog", "cat", False),
        (np.arange(6).reshape(3, 2), np.arange(6).reshape(2, 3), False),
    ],
)
def test_close(got, wanted, agree):
    assert close(got, wanted) == agree


@pytest.mark.parametrize("got", [[1, 3], 1, [[1, 2, 3]], "one", [1, float("nan")], [1, None]])
def test_expect_close_refuses_wrong_values_and_shapes(got):
    with pytest.raises(Mistake, match="the hint"):
        expect_close(got, [1, 2], "the hint")


def test_a_function_is_compared_on_many_inputs_and_known_mistakes_get_their_own_hint():
    def compare(function):
        exercises.expect_matches(
            function,
            np.mean,
            lambda rng: (rng.integers(9, size=rng.integers(1, 6)),),
            "the hint",
            mistakes={"that is the median": np.median},
        )

    compare(lambda values: [round(sum(values) / len(values), 3)])
    with pytest.raises(Mistake, match="that is the median"):
        compare(np.median)
    with pytest.raises(Mistake, match=r"given \[.*should be.*the hint"):
        compare(lambda values: values[:4].mean())


@pytest.mark.parametrize(
    ("number", "answer", "hint"),
    [
        ("2.1", [7, 11, 6], "wrong places"),
        ("3.1", [0.6, 3], "wrong places"),
        ("4.1", {"minmax": 1.5, "robust": 1.25}, "wrong places"),
        ("19.1", {"B": 0.8, "A": 0.4}, "wrong places"),
        ("12.1", [0.75, 0.25], "wrong places"),
        ("12.1", [25, 75], "not a percentage"),
        ("4.3", [77, 78, 99], "not a percentage"),
        ("5.1", 50, "not a percentage"),
        ("17.2", lambda r, a, k: 100 * (a == r[:, :k].T).any(axis=0).mean(), "not a percentage"),
        ("19.3", lambda rows: np.unique(rows, axis=0, return_counts=True)[1], "a single value"),
        ("18.3", lambda complete, row, k: row, "blanks are still there"),
        ("19.1", [12 / 17, 0.375], "got [0.705882, 0.375]."),
        ("1.1", pd.Series([6, 8]), "not [6, 8]."),
        ("1.2", KNNClassifier().predict, "not a function."),
    ],
)
def test_the_hint_names_the_slip_that_was_made(number, answer, hint):
    assert hint in verdict(number, answer)


def test_the_typo_exercise_follows_the_readers_seed(monkeypatch):
    X, y = datasets.load_penguins()
    train, test, known, truth = train_test_split(X, y, test_size=0.3, stratify=y, random_state=1)
    train.iloc[0, 0] *= 100
    models = [KNNClassifier(scale=scale) for scale in ["minmax", "standard", "robust"]]
    answer = [model.fit(train, known).score(test, truth) for model in models]
    assert verdict("4.3", answer).startswith("Not yet")
    monkeypatch.setattr(sys.modules["__main__"], "SEED", 1, raising=False)
    assert verdict("4.3", answer) == "Correct."
