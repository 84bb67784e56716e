"""Take a chapter apart into its sections and its quick questions."""

import html
import re
from dataclasses import dataclass, field

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode

from tools.checks.cells import section
from tools.checks.questions import CHOICE
from tools.notebooks import tags

Chapters = dict[str, NotebookNode]  # by file name, without its ending
BOOK_LINK = r"\[([^\]]+)\]\([\w.#-]+\)"


@dataclass
class Section:
    """A heading, with the blocks of prose and the code cells up to the next. No solutions."""

    heading: Tag
    parts: list[Tag | NotebookNode] = field(default_factory=list)


@dataclass
class Choice:
    html: str
    reason: str  # Markdown
    right: bool


@dataclass
class Question:
    text: str  # Markdown, without the number
    choices: list[Choice]


def tex(formula: str, options: dict) -> str:
    """Mark a formula as both MathJax and Moodle expect it."""
    return html.escape(rf"\[{formula}\]" if options["display_mode"] else rf"\({formula}\)")


def to_html(markdown: str) -> str:
    parser = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=tex)
    return parser.use(anchors_plugin, max_level=3).render(markdown)


def sections(notebook: NotebookNode) -> list[Section]:
    """Split a chapter at each heading. The first section is headed by the title."""
    found: list[Section] = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            page = BeautifulSoup(to_html(cell.source), "html.parser")
            for block in page.find_all(recursive=False):
                if block.name in ("h1", "h2", "h3"):
                    found.append(Section(block))
                else:
                    found[-1].parts.append(block)
        elif "solution" not in tags(cell):
            found[-1].parts.append(cell)
    return found


def title(notebook: NotebookNode) -> str:
    return notebook.cells[0].source.partition("\n")[0].removeprefix("# ")


def questions(notebook: NotebookNode) -> list[Question]:
    """Return a chapter's quick questions, without the links that work only in the book."""
    found: list[Question] = []
    for _, cell in section(notebook, "Quick questions"):
        source = re.sub(BOOK_LINK, r"\1", cell.source)
        if matches := list(CHOICE.finditer(source)):
            text = source[: matches[0].start()].partition(f"**{len(found) + 1}. ")[2]
            choices = [
                Choice(m["summary"], m["feedback"].strip(), bool(m["right"])) for m in matches
            ]
            found.append(Question(f"**{text.strip()}", choices))
    return found
