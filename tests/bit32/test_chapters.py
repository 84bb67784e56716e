"""Every chapter with a "Run in your browser" link runs where NumPy's indices have 32 bits."""

import os
import subprocess

import pytest
from nbclient import NotebookClient

from tools.checks.exercises import says
from tools.notebooks import CELL_TIMEOUT, ROOT, book_notebooks, prepare_kernel, read_notebook
from tools.record import kernel_manager
from tools.website import lite

LINKED = [path for path in book_notebooks() if lite.needs(path) <= lite.AVAILABLE]


@pytest.fixture(scope="module")
def python():
    if "PYTHON32" not in os.environ:
        pytest.fail("Run these with `make test-32bit`.")
    return os.environ["PYTHON32"]


def test_its_numpy_refuses_64_bit_indices_as_pyodides_does(python):
    code = "import numpy as np; np.choose(np.zeros(1, np.int64), [[1], [2]])"
    result = subprocess.run([python, "-c", code], capture_output=True, encoding="utf-8")
    assert "Cannot cast array data from dtype('int64') to dtype('int32')" in result.stderr


@pytest.mark.parametrize("path", LINKED, ids=lambda path: path.stem)
def test_a_chapter_runs_and_its_solutions_pass(path, python, tmp_path):
    manager = kernel_manager()
    manager.kernel_spec.argv[0] = python
    manager.transport_encryption = "disabled"  # Debian's older ipykernel would never answer
    folder, variables = prepare_kernel(tmp_path)
    variables |= {"PYTHONPATH": str(ROOT), "MPLCONFIGDIR": f"{python}-matplotlib"}
    client = NotebookClient(read_notebook(path), km=manager, timeout=CELL_TIMEOUT)
    ran = client.execute(cwd=str(folder), env=os.environ | variables, cleanup_kc=True)
    for before, after in zip(read_notebook(path).cells, ran.cells, strict=True):
        if before.cell_type == "code" and says(before, "Correct"):
            assert says(after, "Correct"), after.outputs
