"""The teaching pages are true: the key is right, the assignment is fair and the plans add up."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tools.answer_key import KS, answer_key, best_on_test_rows, main
from tools.checks.links import prose, render
from tools.grading.marking import TASKS
from tools.notebooks import ROOT, book_notebooks, book_pages
from tools.numbering import chapter_number

ASSIGNMENT = ROOT / "book/assignment.md"
KEY = ROOT / "docs/teaching.md"


def blocks(page, language):
    return [code.text for code in render(page).select(f"code.language-{language}")]


@pytest.fixture(scope="module")
def keys():
    return pd.DataFrame(map(answer_key, range(1, 31)))


def test_a_student_who_runs_the_pages_code_reaches_the_key_with_other_tools():
    student = {}
    exec("\n".join(blocks(ASSIGNMENT, "python")).replace("SEED = ...", "SEED = 7"), student)
    X, y, Q, truth = (student[name] for name in ("X_train", "y_train", "X_test", "y_test"))
    key = answer_key(student["SEED"])
    assert student["ks"] == KS and list(student["answers"]) == list(TASKS)

    nearest = ((X - Q.iloc[0]) ** 2).sum(axis=1).nsmallest(3).index
    assert key["nearest"] == list(nearest)

    useful = key["sensors"]
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(key["k"])).fit(X[useful], y)
    # The libraries settle tied votes differently, which may move a row or two of the 300.
    assert key["accuracy"] == pytest.approx(model.score(Q[useful], truth), abs=2 / 300)


def test_the_command_prints_what_the_page_shows(capsys):
    command, shown = blocks(KEY, "console")[0].split("\n", 1)
    main(command.removeprefix("$ python -m tools.answer_key").split())
    assert capsys.readouterr().out == shown


@pytest.mark.parametrize("seed", ["-1", "seven"])
def test_the_command_refuses_a_bad_seed(seed, capsys):
    with pytest.raises(SystemExit):
        main(["7", seed])
    assert "error" in capsys.readouterr().err


def test_every_seed_meets_every_trap(keys):
    assert (keys.unscaled < keys.baseline + 0.08).all()
    assert (keys.scaled > keys.unscaled + 0.3).all()
    assert (keys.tuned > keys.scaled + 0.03).all()
    assert (keys.tuned > keys.at_k1 + 0.05).all()
    assert (keys.k < max(KS)).all()
    for key in keys.itertuples():
        assert len(key.sensors) == 2 and key.widest not in key.sensors


def test_seeds_are_equally_hard_and_have_different_answers(keys):
    assert keys.accuracy.std() <= keys.standard_error.mean()
    assert (keys.nearest.map(tuple).nunique(), keys.sensors.map(tuple).nunique()) == (30, 14)


def test_the_table_of_thirty_seeds_is_current(keys):
    rows = re.findall(r"\| `(\w+)` \| (\d+) \| (\d+) \| (\d+) \|", prose(KEY))
    assert len(rows) == 5
    for column, *shown in rows:
        measured = 100 * keys[column].agg(["min", "mean", "max"]).to_numpy()
        assert measured == pytest.approx(np.array(shown, dtype=int), abs=0.5), column


def test_the_key_tells_a_k_tuned_on_the_test_rows_from_the_cross_validated_one(keys):
    peeked = [(best_on_test_rows(key.seed, key.sensors)[0], key) for key in keys.itertuples()]
    refused = sum(k not in key.tied_ks for k, key in peeked)
    in_band = sum(k in key.good_ks for k, key in peeked)
    text = " ".join(prose(KEY).split())
    assert f"refused on {refused} of" in text and f"accept it on {in_band}" in text


def test_the_points_on_the_students_page_are_the_graders_and_the_rest_are_by_hand():
    stated = re.findall(r"^\*(\d+) points(?:, (\d+) of them)?", prose(ASSIGNMENT), re.MULTILINE)
    assert sum(int(total) for total, _ in stated) == 100
    for task, (total, by_hand) in enumerate(stated[:-1], start=1):
        marked = sum(points for number, points, _ in TASKS.values() if number == task)
        assert marked == int(total) - int(by_hand or 0)


def test_the_key_is_not_on_the_students_site():
    assert KEY not in book_pages()
    for page in book_pages():
        assert not re.search(r"answer_key|simulate_assignment\((seed=)?\d", prose(page)), page


@pytest.mark.parametrize(
    ("data", "loader"),
    [
        ("MovieLens", "load_movielens"),
        ("Speed dating", "load_speed_dating"),
        ("Caravan insurance", "load_caravan"),
        ("Boston mortgages", "load_mortgages"),
    ],
)
def test_the_data_to_clear_is_listed_with_the_chapters_that_use_it(data, loader):
    users = [p for p in book_notebooks() if loader in p.read_text(encoding="utf-8")]
    numbers = ", ".join(str(chapter_number(path.stem)) for path in users)
    assert not users or f"| {data} | {numbers} |" in prose(ROOT / "book/instructors.md")


def test_the_timings_add_up():
    def minutes(table, skip=None):
        rows = [row.select("td") for row in table.select("tbody tr")]
        return sum(int(row[0].text) for row in rows if not (skip and skip in row[1].text))

    tables = render(ROOT / "book/instructors.md").select("table")
    lectures = [table for table in tables if table.th.text == "Minutes"]
    assert [(minutes(table), minutes(table, "Optional")) for table in lectures] == [(75, 50)] * 6
    assert minutes(render(ROOT / "book/one-hour.md").table) == 60
