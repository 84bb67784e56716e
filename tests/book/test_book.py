"""The real book passes the static checks. nbval collects its notebooks from book/ directly."""

import re
import runpy
import tomllib

import pytest
import yaml

from tools.check import all_pages, book_problems, problems
from tools.checks.exercises import WRONG_ANSWERS
from tools.notebooks import ROOT, book_notebooks, book_pages, read_notebook, tags


@pytest.mark.parametrize("page", all_pages(), ids=lambda page: page.relative_to(ROOT).as_posix())
def test_page_has_no_problems(page):
    assert list(problems(page)) == []


def test_no_blind_rule_beats_the_quick_questions():
    assert list(book_problems()) == []


def test_the_table_of_contents_lists_exactly_the_pages_in_the_folder_that_nbval_runs(pytestconfig):
    assert "book" in pytestconfig.getini("testpaths")
    assert set(book_pages()) == {*ROOT.glob("book/*.ipynb"), *ROOT.glob("book/*.md")}


def test_every_list_of_wrong_answers_belongs_to_an_exercise_in_the_book():
    in_book = {
        number
        for path in book_notebooks()
        for cell in read_notebook(path).cells
        if "starter" in tags(cell)
        for number in re.findall(r'check\(\s*"([\d.]+)"', cell.source)
    }
    files = WRONG_ANSWERS.glob("chapter*.py")
    assert in_book == {number for path in files for number in runpy.run_path(str(path))["WRONG"]}


def test_the_citation_names_this_title_and_version():
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_text(encoding="utf-8"))
    book = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    package = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert (citation["title"], citation["version"]) == (book["title"], package["version"])
