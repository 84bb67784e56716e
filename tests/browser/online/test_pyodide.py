"""Run every linked chapter whole, as readers do: in JupyterLite, on Pyodide from its CDN."""

import re
import shutil

import nbformat
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from knnlib import read_table
from tools.checks.exercises import says
from tools.notebooks import book_notebooks, read_notebook
from tools.website import lite

LINKED = [path for path in book_notebooks() if lite.needs(path) <= lite.AVAILABLE]
PATIENCE = 900_000  # milliseconds
RUN_ALL = """() => {
    jupyterapp.commands.execute("notebook:clear-all-cell-outputs")
        .then(() => jupyterapp.commands.execute("notebook:run-all-cells"))
        .finally(() => (window.finished = JSON.stringify(chapter.model.toJSON())));
}"""
SET_CELL = "([place, source]) => chapter.model.cells.get(place).sharedModel.setSource(source)"


@pytest.fixture
def page(browser):
    """A page in a Chromium that, unlike the other tests', may use the network."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with browser.browser_type.launch(executable_path=path) as online:
        page = online.new_page()
        page.set_default_timeout(PATIENCE)
        yield page


def open_chapter(page, site, path):
    page.goto(f"{site}book/{path.stem}.html")
    page.get_by_role("link", name="Run in your browser").click()
    expect(page.get_by_text("Python (Pyodide) | Idle")).to_be_visible(timeout=PATIENCE / 3)
    page.evaluate("() => { window.chapter = jupyterapp.shell.currentWidget }")


def run_all(page):
    """Run the open notebook, and return its cells. Each must have run, with no error."""
    page.evaluate(RUN_ALL)
    cells = nbformat.reads(page.wait_for_function("window.finished").json_value(), 4).cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert [output for cell in code for output in cell.outputs if "ename" in output] == []
    assert all(cell.execution_count for cell in code)
    return cells


@pytest.mark.parametrize("path", LINKED, ids=lambda path: path.stem)
def test_a_chapter_runs_and_its_solutions_pass(page, site, path):
    open_chapter(page, site, path)
    for before, after in zip(read_notebook(path).cells, run_all(page), strict=True):
        if before.cell_type == "code" and says(before, "Correct"):
            assert says(after, "Correct"), after.outputs


def test_the_template_takes_an_upload_and_gives_a_download(page, site, tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"width": rng.normal(size=200), "depth": rng.normal(size=200)})
    table["width"] += np.resize([0, 20], 200)
    kinds = np.resize(["narrow", "wide"], 200)
    table.round(2).assign(kind=[*kinds[:194], *[""] * 6]).to_csv(tmp_path / "my.csv", index=False)

    (path,) = [path for path in LINKED if path.stem == "15-your-own-data"]
    open_chapter(page, site, path)
    with page.expect_file_chooser() as chooser:
        page.get_by_title("Upload Files").click()
    chooser.value.set_files(tmp_path / "my.csv")
    page.get_by_role("tab", name="my.csv").wait_for()  # JupyterLab opens what was uploaded
    page.get_by_role("tab", name=path.name).click()
    page.wait_for_function("jupyterapp.shell.currentWidget === chapter")
    sources = [cell.source for cell in read_notebook(path).cells]
    (place,) = [i for i, source in enumerate(sources) if source.startswith("FILE = ")]
    page.evaluate(SET_CELL, [place, 'FILE = "my.csv"\nLABEL = "kind"'])
    run_all(page)

    listing = page.locator(".jp-DirListing-itemText")
    listing.get_by_text(re.compile("my-predictions")).click(button="right")
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Download", exact=True).click()
    saved = tmp_path / download.value.suggested_filename
    download.value.save_as(saved)
    last_rows = read_table(saved).tail(6)
    assert any(list(last_rows[name]) == list(kinds[194:]) for name in last_rows)
