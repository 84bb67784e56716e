"""Each static check passes a sound chapter, and fails one that is broken on purpose."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from knnlib.exercises import FOLD
from tools import check
from tools.checks import exercises
from tools.record import tidy

ALT = "Two clusters of films, with the unknown film close to the action films."
QUESTION = """**{}. Which k copies the training labels?**

<details class="choice"><summary>The largest</summary>

**Not quite.** That always predicts the commonest class.

</details>
<details class="choice right"><summary><code>k=1</code></summary>

**Right.** Each row is its own nearest neighbor.

</details>"""
DISCUSSION = "<details><summary>One way to think about it</summary>\n\nLike so.\n\n</details>"


def prints(text, stream="stdout"):
    return new_output("stream", name=stream, text=text + "\n")


def folds(text):
    return new_output("display_data", {"text/html": f"{FOLD}{text}</details>", "text/plain": text})


def code(source, *outputs, **metadata):
    return new_code_cell(source, outputs=list(outputs), metadata=metadata)


def figure():
    return new_output("display_data", {"image/png": "", "text/plain": "<Figure size 640x480>"})


@pytest.fixture
def cells():
    """The cells of a sound chapter, by name."""
    return {
        "title": new_markdown_cell("# A chapter\n\n## First steps"),
        "far": code("print(far)", prints("0.111")),
        "figure": code("draw()", figure(), mystnb={"image": {"alt": ALT}}),
        "result": code("score(share=0.25)  # was 0.61", prints("0.9734, -1.5, 12.0%, 1,234.56")),
        "prose": new_markdown_cell("It is right 97.3% of the time."),
        "questions": new_markdown_cell("## Quick questions"),
        "question": new_markdown_cell(QUESTION.format(1)),
        "question 2": new_markdown_cell(QUESTION.format(2).replace("The largest", "9")),
        "exercise": new_markdown_cell("## Exercises\n\n### Exercise 1.1: add"),
        "starter": code('n = ...\ncheck("1.1", n)', prints("Not started."), tags=["starter"]),
        "solution": code(
            '# Solution\nm = 4\nwith folded():\n    check("1.1", m)',
            folds("Correct."),
            tags=["solution"],
        ),
        "open": new_markdown_cell(f"### Exercise 1.2: think\n\n{DISCUSSION}"),
        "open 2": new_markdown_cell(f"### Exercise 1.3: think again\n\n{DISCUSSION}"),
    }


@pytest.fixture
def problems(cells, tmp_path, monkeypatch):
    """A function that saves the chapter as it is by then, and checks it."""
    notebook = new_notebook(cells=list(cells.values()))
    tidy(notebook)
    for count, cell in enumerate((c for c in cells.values() if c.cell_type == "code"), start=1):
        cell.execution_count = count
    (tmp_path / "other.md").write_text("(a-label)=\n# Other\n\n## Min-max, `scaled`\n")
    (tmp_path / "chapter01.py").write_text('RIGHT = {"1.1": [4.0]}\nWRONG = {"1.1": [3, 5]}')
    monkeypatch.setattr(exercises, "WRONG_ANSWERS", tmp_path)
    monkeypatch.setattr(exercises, "verdict", lambda _, n: "Correct." if n == 4 else "Not yet.")

    def save_and_check(name="01-chapter"):
        notebook.cells = list(cells.values())
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")
        return "\n".join(check.problems(tmp_path / f"{name}.ipynb"))

    return save_and_check


def test_the_sound_chapter_passes(problems):
    assert problems() == ""


@pytest.mark.parametrize(
    "prose",
    [
        r"0.97, 0.973, 97%, 97.34 percent, $97.3\%$, and 97.3 points.",
        "It moves by -1.5, a fall of 1.5; 12% is 0.12; a share of 25%; 1,234.6 or $1{,}234.6$.",
        r"About $1.2 \times 10^3$.",
        "Exercises 4.1 and 4.2, Python 3.11, version 1.17.1, <https://example.org/10.5>, 42 rows.",
        "[here](#first-steps), [there](other.md#min-max-scaled), [and](other.md#a-label)",
        "`[code](nowhere.md)` and $[a](b)$",
    ],
)
def test_true_prose_passes(cells, problems, prose):
    cells["prose"].source = prose
    assert problems() == ""


@pytest.mark.parametrize(
    ("prose", "complaint"),
    [
        ("It is 97.4%.", "quotes 97.4%"),
        ("It is 98%.", "quotes 98%"),
        ("It is 98 percent.", "quotes 98 percent"),
        ("It is 0.9730.", "quotes 0.9730"),
        ("It is .95.", "quotes .95"),
        ("It is 97.3 rows.", "quotes 97.3"),
        ("It is -0.97.", "quotes -0.97"),
        (r"$\sqrt{x} = 0.96$", "quotes 0.96"),
        ("| a |\n|---|\n| 0.96 |", "quotes 0.96"),
        ("Three cells up: 0.111.", "quotes 0.111"),
        ("Only in a comment: 0.61.", "quotes 0.61"),
        ("Only in the figure's size: 640%.", "quotes 640%"),
        ("[a](missing.ipynb)", "missing.ipynb, which does not exist"),
        ('<a href="missing.md">a</a>', "missing.md, which does not exist"),
        ("[a](other.md#missing)", "no such heading"),
        ("[a](#missing)", "no such heading"),
        (f"![{ALT}](missing.svg)", "missing.svg, which does not exist"),
        ("![A plot](other.md)", "needs alt text"),
    ],
)
def test_false_prose_fails(cells, problems, prose, complaint):
    cells["prose"].source = prose
    assert complaint in problems()


def test_an_exemption_needs_a_reason_and_a_number_to_excuse(cells, problems):
    cells["prose"].source = "The authors report 95.38%."
    cells["prose"].metadata.exempt_numbers = {"95.38": "published with the data"}
    assert problems() == ""
    cells["prose"].metadata.exempt_numbers = {"95.38": ""}
    assert "without a reason" in problems()
    cells["prose"].source = "No numbers."
    assert "exempts 95.38, which it does not quote" in problems()


@pytest.mark.parametrize(
    ("name", "changes", "complaint"),
    [
        ("far", {"execution_count": None}, "never run"),
        ("far", {"execution_count": 9}, "out of order"),
        ("far", {"outputs": [prints("Warning", "stderr")]}, "writes to stderr"),
        ("far", {"outputs": [new_output("error", ename="E", evalue="")]}, "raises an error"),
        ("far", {"metadata": {"tags": ["nbval-skip"]}}, "what nbval checks"),
        ("far", {"metadata": {"tags": ["raises-exception"]}}, "what nbval checks"),
        ("far", {"source": "# NBVAL_IGNORE_OUTPUT"}, "what nbval checks"),
        ("far", {"metadata": {"tags": ["explorable"]}}, "should show a picture"),
        (
            "far",
            {"outputs": [figure()], "metadata": {"mystnb": {"image": {"alt": ALT}}}},
            "repeats",
        ),
        ("figure", {"metadata": {}}, "needs alt text"),
        ("figure", {"metadata": {"mystnb": {"image": {"alt": "plot.png"}}}}, "needs alt text"),
        ("figure", {"outputs": [figure(), figure()]}, "shows 2 figures"),
        ("starter", {"outputs": [prints("Correct.")]}, "its starter must print"),
        ("starter", {"metadata": {}}, "one cell tagged starter"),
        ("solution", {"outputs": [folds("Not yet.")]}, "its solution must print"),
        ("solution", {"outputs": [prints("Correct.")]}, "shows its output after Run All"),
        ("far", {"source": "split(random_state=0)"}, "should derive from SEED"),
        ("far", {"source": "SEED = 0"}, "states no claims"),
        ("far", {"source": "SEED = 0\nSEED = 1"}, "more than once"),
        ("far", {"metadata": {"claims": {"wins": "a > b"}}}, "belong to the Markdown"),
        ("prose", {"metadata": {"claims": {"wins": "a >"}}}, "not a Python expression"),
        ("prose", {"metadata": {"claims": {"wins": "0.9 > 0.8"}}}, "uses no result"),
        ("solution", {"metadata": {"tags": ["solution"]}}, "not folded"),
    ],
)
def test_a_broken_cell_fails(cells, problems, name, changes, complaint):
    cells[name].update(changes)
    assert complaint in problems()


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("question", '"choice"', '"choice right"', "exactly one right choice"),
        ("question", '"choice right"', '"choice"', "exactly one right choice"),
        ("question", '"choice"', '"chioce"', "not a complete"),
        ("question", " That always predicts the commonest class.", "", "and a reason"),
        ("question", "The largest", "The largest $k$", "only plain text"),
        ("question 2", "**2.", "**3.", "should ask its question as '**2."),
        ("questions", "Quick questions", "Quiz", "at least two questions"),
        ("solution", 'check("1.1", m)', 'print("Correct.")', "must end in check"),
        ("solution", "m = 4", "n = m = 4", "replaces the reader's n"),
        ("solution", "# Solution\n", "", "must begin with '# Solution'"),
        ("open", "One way to think about it", "Hint", "needs a check, or a discussion"),
        ("open", "1.2", "1.4", "should be numbered 1.2"),
        ("open 2", "### Exercise", "### Problem", "three or more"),
    ],
)
def test_a_broken_question_or_exercise_fails(cells, problems, name, old, new, complaint):
    cells[name].source = cells[name].source.replace(old, new)
    assert complaint in problems()


@pytest.mark.parametrize(
    ("answers", "complaint"),
    [([3, 4], "wrong answer 2 should get 'Not yet'"), ([], "list a plausible wrong answer")],
)
def test_a_check_must_refuse_its_wrong_answers(problems, tmp_path, answers, complaint):
    (tmp_path / "chapter01.py").write_text(f'WRONG = {{"1.1": {answers}}}')
    assert complaint in problems()


@pytest.mark.parametrize(
    ("answers", "complaint"),
    [([4, 3], "right answer 2 should get 'Correct'"), ([], "list a plausible right answer")],
)
def test_a_check_must_accept_its_right_answers(problems, tmp_path, answers, complaint):
    (tmp_path / "chapter01.py").write_text(f'RIGHT = {{"1.1": {answers}}}')
    assert complaint in problems()


def test_nbval_may_ignore_only_the_timing_cells_of_one_chapter(cells, problems):
    cells["result"].metadata.tags = ["nbval-ignore-output"]
    assert "what nbval checks" in problems("14-making-it-fast")
    cells["result"].source = "start = time.perf_counter()"
    assert "what nbval checks" not in problems("14-making-it-fast")
    assert "quotes 97.3%" in problems("14-making-it-fast")  # an ignored output backs no claim
    assert "what nbval checks" in problems()


def test_the_command_reports_problems_in_its_exit_status(tmp_path, capsys):
    page = tmp_path / "page.md"
    page.write_text("# Page\n\n[top](#page)")
    assert check.main([str(page)]) == 0
    page.write_text("[gone](gone.md)")
    assert check.main([str(page)]) == 1
    assert "page.md: links to gone.md" in capsys.readouterr().out
