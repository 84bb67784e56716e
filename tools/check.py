"""Check pages without running them: ``python -m tools.check [PAGE ...]``."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from tools.checks.claims import check_claims
from tools.checks.exercises import check_exercises
from tools.checks.guessing import check_chapter_guessing, check_guessing, questions_of
from tools.checks.links import PAGES, check_links
from tools.checks.numbers import check_numbers
from tools.checks.outputs import check_figures, check_markers, check_runs
from tools.checks.questions import check_questions
from tools.notebooks import ROOT, book_notebooks, book_pages, read_notebook


def problems(path: Path) -> Iterator[str]:
    """Yield everything that is wrong with a notebook or a Markdown page."""
    yield from check_links(path)
    if path.suffix != ".ipynb":
        return
    notebook = read_notebook(path)
    yield from check_runs(notebook)
    yield from check_markers(notebook, path)
    yield from check_figures(notebook)
    yield from check_numbers(notebook)
    yield from check_claims(notebook)
    chapter = path.stem.partition("-")[0]
    if chapter.isdigit():
        yield from check_questions(notebook)
        yield from check_chapter_guessing(notebook)
        yield from check_exercises(notebook, int(chapter))


def book_problems() -> Iterator[str]:
    """Yield what is wrong with the chapters taken together."""
    questions = [q for path in book_notebooks() for q in questions_of(read_notebook(path))]
    for problem in check_guessing(questions):
        yield f"Over the whole book, the blind rule {problem}"


def all_pages() -> list[Path]:
    """Return the pages of the book, and those for its maintainers."""
    return [*book_pages(), *sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def main(arguments: list[str] | None = None) -> int:
    """Check the pages named on the command line, and return an exit status."""
    parser = argparse.ArgumentParser(prog="python -m tools.check", description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="default: the book and its docs")
    named = parser.parse_args(arguments).pages
    paths = named or all_pages()
    for path in paths:
        if path.suffix not in PAGES or not path.is_file():
            parser.error(f"{path} is not a notebook or a Markdown page.")
    found = [f"{path.name}: {problem}" for path in paths for problem in problems(path)]
    if not named:
        found += book_problems()
    print(*found, f"Pages checked: {len(paths)}. Problems: {len(found)}.", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
