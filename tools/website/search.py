"""The search index: every passage of the book, with an address of its own.

It is a script, which book/_static/search.js reads. Indexes that are fetched, as Pagefind's is,
cannot be read by a site that is opened from disk.
"""

import json
import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

PASSAGES = "h1, h2, h3, h4, p, tr, dt, .cell_input, summary"
# Answers would give the game away, and the rest means nothing out of its place.
UNLISTED = "details, .cell_output, .notebook-links, .toctree-wrapper, thead, .rubric"
IMPORTS = re.compile(r"^\s*(from \S+ )?import (\([^)]*\)|.*)", re.MULTILINE)


def number_passages(body: BeautifulSoup) -> None:
    """Mark what can be searched, and give it an id for a hit to lead to."""
    skipped = {id(tag) for part in body.select(f"{UNLISTED}, tr") for tag in part.find_all()}
    passages = [tag for tag in body.select(PASSAGES) if id(tag) not in skipped]
    for number, tag in enumerate(tag for tag in passages if not tag.css.match(UNLISTED)):
        tag["data-passage"] = ""
        tag.attrs.setdefault("id", f"passage-{number}")


def words_of(passage: Tag) -> str:
    """A passage as plain text, without its imports or the markup of its formulas."""
    for mark in passage.select(".headerlink"):
        mark.decompose()
    for formula in passage.select(".math"):
        tex = re.sub(r"\\(text|operatorname|left|right|mathrm)\b", "", formula.get_text()[2:-2])
        formula.string = re.sub(r"\\\W|[\\{}]", " ", tex).strip()
    if passage.name == "tr":
        text = " · ".join(filter(None, (cell.get_text().strip() for cell in passage.select("td"))))
    else:
        text = passage.get_text()
    return " ".join((IMPORTS.sub("", text) if passage.name == "div" else text).split())


def sections(page: str, html: str) -> Iterator[dict]:
    """Yield each heading of a page with its passages, as [id, kind, text]."""
    article = re.split(r"</?article\b[^>]*>", html)[1]
    title = ""
    section: dict = {}
    for passage in BeautifulSoup(article, "html.parser").select("[data-passage]"):
        text = words_of(passage)
        # An entry of the glossary or the reference is a section of its own.
        heads = passage.name.startswith("h") or passage.css.match("dl:not(dd dl, .simple dl) > dt")
        if heads or passage.css.match("dt.sig"):
            if section:
                yield section
            title = title or text
            name = text.partition("(")[0] if passage.css.match(".sig") else text
            section = {"page": page, "title": title, "heading": name.strip(), "passages": []}
            section["passages"].append([passage["id"], "heading", section["heading"]])
        elif section and text:
            kind = "code" if passage.name == "div" else "prose"
            section["passages"].append([passage["id"], kind, text])
    if section:
        yield section


def write_index(app: Sphinx, error: Exception | None) -> None:
    """Index the pages as built, in place of Sphinx's index, which knows only whole pages."""
    if error or app.builder.format != "html":
        return
    index: list[dict] = []
    for page in sorted(app.env.found_docs):
        index += sections(page, (app.outdir / f"{page}.html").read_text(encoding="utf-8"))
    script = f"const SECTIONS = {json.dumps(index, ensure_ascii=False, separators=(',', ':'))};"
    (app.outdir / "passages.js").write_text(script, encoding="utf-8")
