"""`make handouts` on the real book. tests/browser/test_slides.py looks at the slides."""

import html
import re
import zipfile
from xml.etree import ElementTree

import nbformat
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook
from PIL import Image

from tools.checks.cells import pictures
from tools.checks.guessing import questions_of
from tools.handouts import quizzes, slides
from tools.handouts.__main__ import build
from tools.notebooks import book_notebooks, read_notebook, tags

AWKWARD = r"""**1. Is $a < b$ for \$5 & \$10?**

| a | b |
|---|---|
| 1 | 2 |

<details class="choice"><summary><code>a &lt; b</code> at $5</summary>

**Not quite.** First paragraph.

Second paragraph.

</details>
<details class="choice right"><summary>2</summary>

**Right.** See [chapter 4](04-scaling.ipynb).

</details>"""


@pytest.fixture(scope="module")
def chapters():
    return {path.stem: read_notebook(path) for path in book_notebooks()}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")
    build(folder)
    return folder


def test_students_copies_keep_all_the_code_but_the_solutions_and_give_no_answers(folder, chapters):
    for name, chapter in chapters.items():
        copy = read_notebook(folder / "notebooks" / f"{name}.ipynb")
        nbformat.validate(copy)
        wanted = [c for c in chapter.cells if c.cell_type == "code" and "solution" not in tags(c)]
        assert [c for c in copy.cells if c.cell_type == "code"] == wanted
        text = "\n".join(cell.source for cell in copy.cells)
        assert not re.search(r"# Solution|\*\*Right\.|choice right|One way to think|\.md[)#]", text)
        assert all(choice in re.sub("</?code>", "", text) for choice in all_choices(chapter))


def all_choices(chapter):
    return [choice for question in questions_of(chapter) for choice in question.choices]


def test_every_figure_is_a_picture_with_a_description(folder, chapters):
    listed = pd.read_csv(folder / "figures" / "figures.csv")
    cells = [cell for chapter in chapters.values() for cell in chapter.cells if "outputs" in cell]
    assert listed["file"].nunique() == sum(len(pictures(cell)) for cell in cells)
    assert listed["alt text"].notna().all()
    for file in listed["file"]:
        assert re.fullmatch(r"[\w-]+/\d\d-[\w-]+\.png", file)
        with Image.open(folder / "figures" / file) as image:
            image.verify()


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def canvas_items(path):
    with zipfile.ZipFile(path) as archive:
        (name,) = [n for n in archive.namelist() if re.search(r"/text2qti_assessment_\w+\.xml", n)]
        return ElementTree.fromstring(archive.read(name)).findall(".//{*}item")


def test_both_quiz_formats_give_the_points_to_the_books_right_choice(folder, chapters):
    wanted, canvas = [], []
    for name, chapter in chapters.items():
        wanted += [words(q.choices[q.right]) for q in questions_of(chapter)]
        for item in canvas_items(folder / "quizzes" / f"canvas-{name}.zip"):
            (right,) = [c for c in item.findall(".//{*}respcondition") if c.findall("{*}setvar")]
            label = f".//{{*}}response_label[@ident='{right.findtext('.//{*}varequal')}']"
            canvas.append(words(item.findtext(f"{label}//{{*}}mattext")))
    bank = ElementTree.parse(folder / "quizzes" / "moodle.xml")
    assert [words(text.text) for text in bank.findall(".//answer[@fraction='100']/text")] == wanted
    plain = str.maketrans("‘’“”", "''\"\"")  # text2qti curls quotation marks
    assert [text.translate(plain) for text in canvas] == [text.translate(plain) for text in wanted]


def test_quizzes_keep_formulas_dollars_and_tables_and_drop_links_into_the_book(tmp_path):
    cells = map(new_markdown_cell, ["# Title", "## Quick questions", AWKWARD])
    quizzes.write({"01-x": new_notebook(cells=list(cells))}, tmp_path)
    moodle = "".join(ElementTree.parse(tmp_path / "moodle.xml").getroot().itertext())
    canvas = "".join(canvas_items(tmp_path / "canvas-01-x.zip")[0].itertext())
    assert r"\(a &lt; b\)" in moodle and "equation_image" in canvas
    for text in (moodle, canvas):
        for piece in ["$5 &amp; $10", "<table>", "<code>a &lt; b</code> at $5", "Second paragraph"]:
            assert piece in text
        assert "See chapter 4." in text


def test_each_row_of_each_lecture_has_slides_and_each_live_figure_is_live(folder):
    lectures = slides.render(slides.PLAN).select("h3[id^=lecture-]")
    assert len(lectures) == len(list(folder.glob("slides/*.html"))) > 0
    for heading in lectures:
        page = (folder / "slides" / f"{heading['id']}.html").read_bytes()
        _, *stacks = BeautifulSoup(page, "html.parser").select(".slides > section")
        rows = heading.find_next_sibling("table").select("tbody tr")
        for row, stack in zip(rows, stacks, strict=True):
            assert all(body.contents for body in stack.select(".body")), row.text
            assert "Live figure" not in row.text or stack.select(".live iframe"), row.text


def test_a_plan_that_names_a_missing_question_is_refused(chapters):
    plan = "<h3>L</h3><p></p><table><tbody><tr><td>5</td><td>{}</td></tr></tbody></table>"
    link = f'<a href="{next(iter(chapters))}.ipynb#quick-questions">question 9</a>'
    with pytest.raises(SystemExit, match="question 9"):
        slides.deck(BeautifulSoup(plan.format(link), "html.parser").h3, chapters)
