"""Readers' saved copies of the released chapters still run, and their solutions still pass."""

import os
import subprocess
import sys
from pathlib import PurePosixPath

import pytest

from tools.notebooks import CELL_TIMEOUT, ROOT, read_notebook, tags

RELEASE = "f16e3b8"


def git(*arguments):
    result = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, f"This needs the history back to {RELEASE}. {result.stderr}"
    return result.stdout


PAGES = map(PurePosixPath, git("ls-tree", "--name-only", RELEASE, "book/").splitlines())


@pytest.mark.parametrize("name", [page.name for page in PAGES if page.suffix == ".ipynb"])
def test_a_released_chapter_runs(name, tmp_path):
    changelog = ROOT / "CHANGELOG.md"
    if changelog.exists() and name in changelog.read_text(encoding="utf-8"):
        pytest.skip("CHANGELOG.md names this file, and says how to upgrade it.")
    (tmp_path / name).write_text(git("show", f"{RELEASE}:book/{name}"), encoding="utf-8")
    variables = {"MPLBACKEND": "agg", "IPYTHONDIR": str(tmp_path), "PYTHONUTF8": "1"}
    result = subprocess.run(
        [sys.executable, "-m", "IPython", "--colors=nocolor", name],
        cwd=tmp_path,
        env=os.environ | variables | {"OMP_NUM_THREADS": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=CELL_TIMEOUT,
    )
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr
    solutions = sum("solution" in tags(cell) for cell in read_notebook(tmp_path / name).cells)
    verdicts = [line for line in result.stdout.splitlines() if line.startswith(("Correct", "Not "))]
    assert verdicts.count("Correct.") == solutions, verdicts
