"""nbval passes what tools.record saved, and fails each way of spoiling it."""

import base64
import copy
import io
import subprocess
import sys
from xml.etree import ElementTree

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from tools import record
from tools.notebooks import ROOT, read_notebook

SOURCES = {
    "surroundings": "import os\nprint(os.listdir(), os.environ['KNNLIB_PROGRESS'], flush=True)\n"
    "print('more')\nopen('made.txt', 'w').close()",
    "figure": "import matplotlib.pyplot as plt\nplt.figure(figsize=(1, 1)).gca().plot([1, 2]);",
    "rich": "display({'text/html': '<b>1</b>', 'text/markdown': '**1**'}, raw=True)",
    "silent": "answer = 1",
}


def edit_figure(cell, levels):
    """Save a cell's figure with other bytes, and one pixel's red changed by some levels."""
    data = cell.outputs[0].data
    image = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGBA")
    red, *others = image.getpixel((20, 20))
    image.putpixel((20, 20), (abs(red - levels), *others))
    file = io.BytesIO()
    image.save(file, "png", compress_level=0)
    data["image/png"] = base64.b64encode(file.getvalue()).decode()


# For each case: the recorded cell to start from, what to do to it, and how nbval should respond.
CASES = {
    "same surroundings": ("surroundings", lambda cell: None, "passed"),
    "same figure": ("figure", lambda cell: None, "passed"),
    "same pixels in other bytes": ("figure", lambda cell: edit_figure(cell, 0), "passed"),
    "one pixel rounded otherwise": ("figure", lambda cell: edit_figure(cell, 1), "passed"),
    "one pixel changed": ("figure", lambda cell: edit_figure(cell, 2), "image/png"),
    "figure missing": ("figure", lambda cell: cell.outputs.clear(), "Unexpected output"),
    "same rich output": ("rich", lambda cell: None, "passed"),
    "html": ("rich", lambda c: c.update(source=c.source.replace(">1", ">2")), "text/html"),
    "markdown": ("rich", lambda c: c.update(source=c.source.replace("*1", "*2")), "text/markdown"),
    "text": (
        "silent",
        lambda c: c.update(source="print(2)", outputs=[new_output("stream", text="1\n")]),
        "mismatch 'stdout'",
    ),
    "never run": ("silent", lambda c: c.update(source="1", execution_count=None), "Unexpected"),
    "stderr": ("silent", lambda c: c.update(source="import sys; sys.stderr.write('!');"), "stderr"),
    "error": ("silent", lambda cell: cell.update(source="1 / 0"), "ZeroDivisionError"),
}
# Claims made where `answer` is 1, and how nbval should respond.
CLAIMS = {
    "answer == 1": "passed",
    "answer == 2": "gives False",
    "answer": "gives False",
    "later > 0": "NameError",
}


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    path = tmp_path_factory.mktemp("record") / "sound.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell(s) for s in SOURCES.values()]), path)
    assert record.main([str(path)]) == 0
    return path


@pytest.fixture(scope="module")
def nbval(recorded, tmp_path_factory):
    """What nbval says of each case. They share one notebook, since a kernel is slow to start."""
    folder = tmp_path_factory.mktemp("nbval")
    notebook = read_notebook(recorded)
    sound = dict(zip(SOURCES, notebook.cells, strict=True))
    cells = {}
    for number, (case, (name, spoil, _)) in enumerate(CASES.items()):
        cells[case] = copy.deepcopy(sound[name])
        cells[case].id = f"case-{number}"
        spoil(cells[case])
    claims = new_markdown_cell("So.", metadata={"claims": {claim: claim for claim in CLAIMS}})
    around = [new_code_cell("answer = 1"), claims, new_code_cell("answer = later = 2")]
    notebook.cells = [*cells.values(), *around]
    nbformat.write(notebook, folder / "a-spoiled.ipynb")
    notebook.cells = [cells["one pixel changed"], cells["figure missing"]]
    notebook.metadata.recorded_with.matplotlib = "0.1"
    nbformat.write(notebook, folder / "b-older.ipynb")

    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "--rootdir", folder]
    command += ["-p", "tools.nbval_plugin", "--junitxml", "report.xml", folder]
    output = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    tests = ElementTree.parse(folder / "report.xml").iter("testcase")
    results = ["".join(test.itertext()) if len(test) else "passed" for test in tests]
    names = [
        *CASES,
        "before",
        *sorted(CLAIMS),  # as a saved notebook orders them
        "after",
        "older: one pixel changed",
        "older: figure missing",
    ]
    return dict(zip(names, results, strict=True)) | {"output": output}


@pytest.mark.parametrize("case", CASES)
def test_nbval(nbval, case):
    expected = CASES[case][2]
    assert nbval[case] == "passed" if expected == "passed" else expected in nbval[case]


@pytest.mark.parametrize("claim", CLAIMS)
def test_a_claim_is_tested_where_it_stands(nbval, claim):
    assert CLAIMS[claim] in nbval[claim]
    assert nbval["after"] == "passed"


def test_under_another_matplotlib_figures_are_only_counted_and_nbval_says_so(nbval):
    assert nbval["older: one pixel changed"] == "passed"
    assert "Unexpected output" in nbval["older: figure missing"]
    assert "b-older.ipynb: figures are counted, but their pixels are not" in nbval["output"]
    assert "a-spoiled.ipynb: figures are counted" not in nbval["output"]


def test_recording_runs_in_an_empty_folder_without_progress_bars(recorded):
    assert [output.text for output in read_notebook(recorded).cells[0].outputs] == ["[] 0\nmore\n"]
    assert list(recorded.parent.iterdir()) == [recorded]


def test_tidying_removes_all_that_differs_between_editors_and_runs():
    def draft(python, **metadata):
        cells = [new_markdown_cell("Twin"), new_markdown_cell("Twin", metadata=metadata)]
        notebook = new_notebook(cells=cells, metadata={"language_info": {"name": python}})
        record.tidy(notebook)
        return notebook

    first, second = draft("python3.11"), draft("python3.13", collapsed=True)
    assert nbformat.writes(first) == nbformat.writes(second)
    assert first.cells[0].id != first.cells[1].id


def test_a_failing_cell_leaves_the_file_as_it_was(tmp_path, capsys):
    path = tmp_path / "broken.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("1 / 0")]), path)
    before = path.read_bytes()
    assert record.main([str(path)]) == 1
    assert path.read_bytes() == before
    assert "ZeroDivisionError" in capsys.readouterr().err
