"""Changes to the finished HTML of a page's article, mostly for phones and for paper."""

import re
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

from tools.website import figures, search

LONG_CELL = 28  # characters


def element(html: str) -> Tag:
    """Parse the HTML of one element."""
    return next(BeautifulSoup(html, "html.parser").css.iselect("*"))


def add_class(tag: Tag, name: str) -> None:
    tag["class"] = " ".join([*tag.get_attribute_list("class"), name])


def open_solutions_at_once(body: BeautifulSoup) -> None:
    """A solution is folded already, so drop the fold that hides its output in a notebook."""
    for fold in body.select(".tag_solution details.solution-output"):
        fold.select("summary")[0].decompose()
        fold.name, fold.attrs = "div", {"class": "stream"}


def name_folds(body: BeautifulSoup) -> None:
    """Let a screen reader say "Show the solution", in place of myst-nb's generic label."""
    for summary in body.select("details.hide > summary[aria-label]"):
        del summary["aria-label"]


def group_questions(body: BeautifulSoup) -> None:
    """Put each quick question in one box with its choices, which a page break must not part."""
    for first in body.select(":not(.choice) + details.choice"):
        parts = [first]
        for earlier in first.find_previous_siblings():
            if earlier.name in ("h2", "details") or "question" in earlier.get_attribute_list(
                "class"
            ):
                break
            parts.insert(0, earlier)
        while (later := parts[-1].find_next_sibling()) and later.css.match(".choice"):
            parts.append(later)
        parts[0].wrap(element('<div class="question">')).extend(parts[1:])


def label_table_cells(body: BeautifulSoup) -> None:
    """Give a table of sentences what it needs to become one card for each row on a phone."""
    for table in body.select("table.table"):
        headings = [heading.get_text().strip() for heading in table.select("thead th")]
        longest = max((len(cell.get_text()) for cell in table.select("td")), default=0)
        if len(headings) > 2 and longest > LONG_CELL and not table.select("thead .math"):
            add_class(table, "cards")
            for row in table.select("tbody tr"):
                for cell, heading in zip(row.select("td"), headings, strict=False):
                    cell["data-heading"] = heading


def let_sentences_wrap(body: BeautifulSoup) -> None:
    """Mark printed text that has no columns to keep in line."""
    for output in body.select(".cell_output :is(.stream, .text_plain) pre"):
        if not re.search(r"\S  +\S|^ +\[", output.get_text(), re.MULTILINE):
            add_class(output, "sentences")


def free_formulas(body: BeautifulSoup) -> None:
    """Sphinx sets any formula with cases or a matrix as a table, which fit.js could not break."""
    for formula in body.select("div.math"):
        split = re.fullmatch(r"\s*\\\[\\begin{split}(.*)\\end{split}\\]", formula.text, re.DOTALL)
        if split and "\\\\" not in re.sub(r"(?s)\\begin{(\w+)}.*?\\end{\1}", "", split[1]):
            formula.string = rf"\[{split[1]}\]"


def rework(app: Sphinx, page: str, template: str, context: dict, doctree: Any) -> None:
    if doctree is None:
        return
    body = BeautifulSoup(context["body"], "html.parser")
    open_solutions_at_once(body)
    name_folds(body)
    group_questions(body)
    label_table_cells(body)
    let_sentences_wrap(body)
    free_formulas(body)
    figures.add_phone_versions(app, page, body)
    search.number_passages(body)
    context["body"] = str(body)
