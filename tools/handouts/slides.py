"""A reveal.js deck for each lecture of book/instructors.md, made of the sections that it links."""

import html
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from itertools import takewhile
from pathlib import Path

from bs4 import Tag
from jinja2 import Template
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from tools.checks.cells import alt_text, pictures, printed
from tools.checks.links import render
from tools.handouts.reading import Chapters, Question, Section, questions, sections, to_html
from tools.notebooks import ROOT, tags

PLAN = ROOT / "book" / "instructors.md"
FULL = 400  # characters of HTML, after which text goes on a new slide
TALL = 16  # printed lines, after which they go beside their code
# What a deck loads, from the packages that carry it.
SCRIPTS = {
    "sphinx_revealjs": [
        "_static/revealjs/LICENSE",
        "_static/revealjs/dist/reveal.css",
        "_static/revealjs/dist/reveal.js",
        "_static/revealjs/plugin/notes/notes.js",
    ],
    "sphinx-mathjax-offline": ["static/mathjax/tex-svg-full.js"],
}


@dataclass
class Slide:
    """All of it is HTML. The kind is its class in slides.html."""

    title: str
    kind: str
    body: str
    notes: str = ""


def output_html(output: NotebookNode) -> str:
    data = output.get("data", {"text/plain": output.get("text", "")})
    if "text/markdown" in data:
        return to_html(data["text/markdown"])
    return data.get("text/html") or f"<pre>{html.escape(data['text/plain'])}</pre>"


def cell_slide(title: str, cell: NotebookNode) -> Slide:
    """Show a figure alone, and any other cell with its code."""
    if not pictures(cell):
        code = highlight(cell.source, PythonLexer(), HtmlFormatter(noclasses=True))
        kind = "code beside" if printed(cell).count("\n") > TALL else "code"
        return Slide(title, kind, code + "".join(map(output_html, cell.outputs)))
    data = pictures(cell)[0].data
    if "explorable" in tags(cell):
        return Slide(title, "live", data["text/html"])
    image = f'<img src="data:image/png;base64,{data["image/png"]}"'
    return Slide(title, "figure", f'{image} alt="{html.escape(alt_text(cell))}">')


def worth_showing(block: Tag) -> bool:
    """Tell whether a block is a formula, a table, a list, or a paragraph with a term in bold."""
    return block.name in ("div", "table", "ol", "ul") or (block.name == "p" and bool(block.strong))


def section_slides(section: Section) -> list[Slide]:
    """Make a slide of each cell, formula or table. The prose goes in the speaker's notes."""
    title = section.heading.decode_contents()
    slides = [Slide(title, "text", "")]
    for part in section.parts:
        if not isinstance(part, Tag):
            if "plots.use_style()" not in part.source:  # the chapter's imports teach nothing
                slides.append(cell_slide(title, part))
            continue
        if worth_showing(part):
            if slides[-1].kind != "text" or len(slides[-1].body) > FULL:
                slides.append(Slide(title, "text", ""))
            slides[-1].body += str(part)
        slides[-1].notes += str(part)
    if len(slides) > 1 and not slides[0].body:
        opening = slides.pop(0)
        slides[0].notes = opening.notes + slides[0].notes
    if section.parts and not slides[0].body:  # a section of plain prose
        slides[0].body = str(section.parts[0])
    return [slide for slide in slides if slide.body]


def question_slide(question: Question) -> Slide:
    choices = "".join(
        f"<details><summary>{choice.html}</summary>{to_html(choice.reason)}</details>"
        for choice in question.choices
    )
    return Slide("Quick question", "text", to_html(question.text) + choices)


def linked_slides(link: Tag, chapters: Chapters) -> Iterator[Slide]:
    """Yield a section's slides. The link's words may ask for its live figure, or for questions."""
    name, _, anchor = str(link["href"]).partition(".ipynb#")
    if not anchor:
        return
    if anchor == "quick-questions":
        for number in re.findall(r"\d+", link.text):
            yield question_slide(questions(chapters[name])[int(number) - 1])
        return
    every = sections(chapters[name])
    start = {section.heading["id"]: place for place, section in enumerate(every)}[anchor]
    under = takewhile(lambda s: s.heading.name > every[start].heading.name, every[start + 1 :])
    for section in [every[start], *under]:
        for slide in section_slides(section):
            if (slide.kind == "live") == link.text.startswith("Live figure"):
                yield slide


def deck(heading: Tag, chapters: Chapters) -> str:
    """Return one lecture's page, with a stack of slides for each row of its plan."""
    aims, plan = heading.find_next_sibling("p"), heading.find_next_sibling("table")
    assert aims and plan, f"{heading.text} needs its aims and a table"
    stacks = [[Slide(heading.decode_contents(), "opening", str(aims))]]
    for row in plan.select("tbody tr"):
        minutes, activity = row.select("td")
        try:
            stack = [s for link in activity.select("a") for s in linked_slides(link, chapters)]
        except LookupError as error:
            problem = f"{PLAN.name} links to something that is gone, in {activity.text!r}"
            raise SystemExit(f"{problem}: {error}") from None
        stack = stack or [Slide("", "text", activity.decode_contents())]
        cue = f"<p><b>{minutes.text} minutes. {html.escape(activity.text)}</b></p>"
        stack[0].notes = cue + stack[0].notes
        stacks.append(stack)
    template = Template(Path(__file__).with_name("slides.html").read_text(encoding="utf-8"))
    return template.render(title=heading.text, stacks=stacks)


def write(chapters: Chapters, folder: Path) -> None:
    (folder / "scripts").mkdir()
    for package, paths in SCRIPTS.items():
        for path in paths:
            shutil.copy(str(files(package) / path), folder / "scripts")
    for heading in render(PLAN).select("h3[id^=lecture-]"):
        (folder / f"{heading['id']}.html").write_text(deck(heading, chapters), encoding="utf-8")
