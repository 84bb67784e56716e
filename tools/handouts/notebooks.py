"""Students' copies of the chapters, with no answers in them, and the assignment's starter."""

import copy
import re
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from tools.checks.questions import CHOICE
from tools.handouts.reading import Chapters
from tools.notebooks import ROOT, tags

DISCUSSION = re.compile(r"<details>\s*<summary>One way to think about it.*?</details>", re.DOTALL)
PAGE_LINK = re.compile(r"\[([^\]]+)\]\([\w-]+\.md(#[\w-]+)?\)")  # those pages are not handed out
YOUR_ANSWER = "*Your answer:*"


def without_answers(markdown: str) -> str:
    markdown = CHOICE.sub(lambda choice: f"- {choice['summary']}", markdown)
    return PAGE_LINK.sub(r"\1", DISCUSSION.sub(YOUR_ANSWER, markdown))


def student_copy(chapter: NotebookNode) -> NotebookNode:
    notebook = copy.deepcopy(chapter)
    notebook.cells = [cell for cell in notebook.cells if "solution" not in tags(cell)]
    for cell in notebook.cells:
        cell.metadata.pop("claims", None)
        if cell.cell_type == "markdown":
            cell.source = without_answers(cell.source)
    return notebook


def starter() -> NotebookNode:
    """The assignment's page as a notebook: each block of Python becomes a cell."""
    notebook = jupytext.read(ROOT / "book" / "assignment.md")
    notebook.cells.append(new_markdown_cell(YOUR_ANSWER))
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook.metadata = {"kernelspec": kernel}
    return student_copy(notebook)


def write(chapters: Chapters, folder: Path) -> None:
    for name, chapter in chapters.items():
        nbformat.write(student_copy(chapter), folder / f"{name}.ipynb")
    nbformat.write(starter(), folder / "assignment.ipynb")
