"""`make grade` on right, wrong and broken submissions."""

import nbformat
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tools.answer_key import answer_key
from tools.grading import marking
from tools.grading.__main__ import main
from tools.handouts.notebooks import starter

SECONDS = "10"  # Enough for the imports on a busy machine. One submission waits it out.
IMPORT = "from knnlib.exercises import check"
RIGHT_1 = 'check("4.1", {"minmax": 1.25, "robust": 1.5})'
RIGHT_2 = 'check("4.2", lambda train, new: (new - train.mean(axis=0)) / train.std(axis=0))'
# One cell for each of the starter's tasks, written without the key's code.
WORKED = [
    'answers["widest"] = X_train.std().sort_values().index[-1]\n'
    'answers["commonest_share"] = y_train.value_counts().max() / 900',
    'answers["nearest"] = ((X_train - X_test.iloc[0]) ** 2).sum(axis=1).nsmallest(3).index',
    "def cv(columns, scale='standard'):\n"
    "    return choose_k(KNNClassifier(scale=scale), X_train[columns], y_train, ks=ks)\n"
    'answers["unscaled"] = round(cv(X.columns, None).best_score, 3)\n'
    'answers["scaled"] = cv(X.columns).mean.max()',
    "kept = [c for c in X if cv(X.columns.drop(c)).best_score < answers['scaled']]\n"
    'answers["sensors"] = set(kept)',
    "curve = cv(kept)\nbest = curve.mean.argmax()\n"
    'answers["k"] = curve.ks[best]\n'
    'answers["good_ks"] = curve.ks[curve.mean >= curve.mean[best] - curve.standard_error[best]]',
    'model = KNNClassifier(k=answers["k"], scale="standard").fit(X_train[kept], y_train)\n'
    'a = answers["accuracy"] = (model.predict(X_test[kept]) == y_test).mean()\n'
    'answers["standard_error"] = (a * (1 - a) / 300) ** 0.5\n'
    'answers["baseline"] = (y_test == y_train.value_counts().idxmax()).mean()',
]


def hand_in(path, *cells):
    path.parent.mkdir(exist_ok=True)
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(new_notebook(cells=cells), path)


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class") / "week 1"
    setup, *blanks = [cell.source for cell in starter().cells if cell.cell_type == "code"]
    setup = setup.replace("SEED = ...", "SEED = 11")
    assert len(blanks) == len(WORKED)
    solution = new_code_cell(RIGHT_2, metadata={"tags": ["solution"]})
    hand_in(folder / "right.ipynb", IMPORT, RIGHT_1, RIGHT_2)
    hand_in(folder / "=wrong.ipynb", IMPORT, RIGHT_1, 'check("4.1", [1, 1.5])', solution)
    hand_in(folder / "prints.ipynb", "def check(*a): print('Correct.')", RIGHT_1, RIGHT_2)
    hand_in(folder / "raises.ipynb", IMPORT, "1 / 0", "def (", "input()", "exit()", RIGHT_2)
    hand_in(folder / "hangs.ipynb", IMPORT, RIGHT_1, "while True: print('Correct.')", RIGHT_2)
    hand_in(folder / "dies.ipynb", IMPORT, "import os; os._exit(1)", RIGHT_2)
    hand_in(folder / "worker" / "assignment.ipynb", setup, *WORKED)
    hand_in(folder / "worker" / ".ipynb_checkpoints" / "old.ipynb", IMPORT, RIGHT_1)
    hand_in(folder / "idler.ipynb", setup, *blanks)
    (folder / "garbled.ipynb").write_text("{")
    (folder / "essay.pdf").write_bytes(b"%PDF\xff")
    main([str(folder), "--seconds", SECONDS])
    return folder.with_name("week 1-grades")


@pytest.fixture(scope="module")
def grades(output):
    return pd.read_csv(output / "grades.csv", index_col="Student")


def test_each_student_gets_the_points_that_their_own_code_earns(grades):
    assert grades["Total"].to_dict() == {
        "right": 2,
        "'=wrong": 0,  # the apostrophe keeps a spreadsheet from running the name
        "prints": 0,
        "raises": 1,
        "hangs": 2,
        "dies": 1,
        "worker": 65,
        "idler": 0,
        "garbled": 0,
        "essay.pdf": 0,
    }
    assert grades.loc["dies", ["Exercise 4.1", "Exercise 4.2"]].tolist() == [0, 1]


@pytest.mark.parametrize(
    ("student", "words"),
    [
        ("=wrong", "Exercise 4.1: 0 of 1. Not yet"),
        ("prints", "never reached"),
        ("raises", "'1 / 0' raised ZeroDivisionError"),
        ("hangs", "ran out of time"),
        ("dies", "crashed Python"),
        ("idler", "Task 4: sensors: 0 of 10. Not answered."),
        ("garbled", "could not be graded"),
    ],
)
def test_the_feedback_says_why(output, student, words):
    assert words in (output / "feedback" / f"{student}.txt").read_text(encoding="utf-8")


def test_the_instructor_is_told_whom_to_look_at(grades):
    assert grades.loc["idler", "To review"] == "The same seed as worker."
    unremarkable = grades.index[grades["To review"].isna()]
    assert set(unremarkable) == {"right", "'=wrong", "prints"}


@pytest.mark.parametrize(("name", "words"), [("week 1", "exists"), ("week 2", "not a folder")])
def test_grading_refuses_to_replace_marks_or_to_grade_nothing(output, name, words, capsys):
    with pytest.raises(SystemExit):
        main([str(output.with_name(name))])
    assert words in capsys.readouterr().err


def lost(key, **changes):
    """The answers that get no points, and the notes, when a student hands in this key."""
    given = {name: v if isinstance(v, list) else [v] for name, v in (key | changes).items()}
    marks, notes = marking.mark_assignment(given)
    return [mark.column.split()[-1] for mark in marks if not mark.points], notes


def test_a_k_tuned_on_the_test_rows_loses_its_points_and_is_reported():
    key = answer_key(7)
    peeked, *_ = marking.best_on_test_rows(7, key["sensors"])
    assert peeked != key["k"]
    names, notes = lost(answer_key(7, k=peeked), k=peeked)
    assert names == ["k"] and "wins on the test rows" in notes[0]


def test_a_wrong_choice_of_sensors_costs_points_once():
    assert lost(answer_key(7, list("ace")), sensors=list("ace")) == (["sensors"], [])


def test_answers_of_the_wrong_kind_get_no_points():
    key = answer_key(7)
    odd = {"scaled": 100 * key["scaled"], "baseline": "a third", "good_ks": marking.KS}
    odd |= {"nearest": key["nearest"][:1] * 3, "widest": list("abcdef"), "accuracy": float("nan")}
    assert set(lost(key, **odd)[0]) == set(odd)
    assert len(lost(key, seed=-1)[0]) == len(marking.TASKS)
