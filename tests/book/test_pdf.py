"""The PDF extension, on a tiny book. These tests read its LaTeX, so they need no TeX."""

import base64
import io
import subprocess
import sys

import nbformat
import pandas as pd
import pytest
import yaml
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from tools.notebooks import ROOT
from tools.pdf.typeset import faults

CONTENTS = """
format: jb-book
root: index
parts:
  - {caption: Part I. Method, numbered: 1, chapters: [{file: chapter}, {file: 07-dating}]}
  - {caption: Reference, chapters: [{file: glossary}]}
"""
QUESTION = """## Quick questions

**1. Which one?**

<details class="choice"><summary>The wrong one</summary>

**Not quite.** First reason.

</details>
<details class="choice right"><summary><code>n_rows &lt; 5</code></summary>

**Right.** Second reason.

</details>"""
DISCUSSION = """### Exercise 1.2: think

<details><summary>One way to think about it</summary>

Some thoughts.

</details>"""


def shows(source, data, **metadata):
    return new_code_cell(source, outputs=[new_output("display_data", data)], metadata=metadata)


def chapter():
    png = io.BytesIO()
    Image.new("RGB", (40, 30)).save(png, "png")
    still = base64.b64encode(png.getvalue()).decode()
    table = pd.DataFrame({"price": ["$5-$10", "<b>"], "rows": [12, 3]})
    cells = [
        new_markdown_cell("# A chapter"),
        shows("table", {"text/html": table._repr_html_(), "text/plain": "as plain text"}),
        shows("play()", {"text/html": "<iframe></iframe>", "image/png": still}),
        new_markdown_cell(QUESTION),
        new_markdown_cell("## Exercises\n\n### Exercise 1.1: add"),
        new_code_cell("thesolution", metadata={"tags": ["solution", "hide-cell"]}),
        new_markdown_cell(DISCUSSION),
    ]
    language = {"name": "python", "pygments_lexer": "ipython3"}
    return new_notebook(cells=cells, metadata={"language_info": language})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    real = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    config = {key: real[key] for key in ("title", "execute", "latex")}
    config["sphinx"] = {"local_extensions": {"tools.pdf": str(ROOT)}}
    (folder / "_config.yml").write_text(yaml.safe_dump(config))
    (folder / "_toc.yml").write_text(CONTENTS)
    (folder / "index.md").write_text("# Title\n\nHello.\n\n## Routes\n\nRead on.")
    (folder / "glossary.md").write_text(f"# Glossary\n\n|a|b|\n|-|-|\n|k|{'many words ' * 20}|")
    (folder / "07-dating.md").write_text("# Dating")
    nbformat.write(chapter(), folder / "chapter.ipynb")
    return folder


def build(folder, builder):
    program = "from jupyter_book.cli.main import main; main()"
    command = [sys.executable, "-c", program, "build", folder, "-W", "--builder", builder]
    subprocess.run(command, check=True)


@pytest.fixture(scope="module")
def tex(folder):
    build(folder, "latex")
    (path,) = folder.glob("_build/latex/*.tex")
    return path.read_text(encoding="utf-8")


def assert_in_order(text, *pieces):
    for piece in pieces:
        assert piece in text
        text = text.partition(piece)[2]


def test_only_the_chapters_of_numbered_parts_are_numbered(tex):
    assert_in_order(
        tex,
        *(r"\knnunnumbered", r"\chapter{Welcome}", r"\section{Routes}"),
        *(r"\part{Part I. Method}", r"\knnnumbered", r"\chapter{A chapter}"),
        *(r"\knnunnumbered", r"\chapter{Glossary}"),
    )


def test_a_chapter_keeps_its_number_when_those_before_it_are_dropped(tex, folder):
    assert_in_order(tex, r"\chapter{A chapter}", r"\setcounter{chapter}{6}", r"\chapter{Dating}")
    build(folder, "html")
    for name, place in [("07-dating", "article h1"), ("chapter", "nav"), ("chapter", "footer")]:
        page = BeautifulSoup((folder / f"_build/html/{name}.html").read_bytes(), "html.parser")
        assert "7. Dating" in "".join(element.text for element in page.select(place))


def test_answers_come_once_after_all_the_questions_and_exercises(tex):
    questions, answers = tex.split(r"\section{Answers and solutions}")
    assert_in_order(questions, "Which one?", "The wrong one", r"n\_rows < 5", "1.2")
    moved = ["First reason", "Second reason", "thesolution", "Some thoughts"]
    assert_in_order(answers, "Question 1: (b)", *moved[:2], "1.1", moved[2], "1.2", moved[3])
    assert not any(text in questions for text in [*moved, "details", "summary"])


def test_a_data_frame_is_a_table_whose_text_stays_text(tex):
    assert_in_order(tex, r"\knntable{rlr}", "{price}", r"{\$5\sphinxhyphen{}\$10} & {12}")
    assert "{<b>}" in tex
    assert "as plain text" not in tex


def test_an_explorable_is_its_still(tex):
    assert r"\sphinxincludegraphics" in tex
    assert "iframe" not in tex


def test_a_wide_table_wraps(tex):
    assert_in_order(tex, r"\begin{longtable}", r"\X{", "many words")


def test_lost_characters_and_overhanging_lines_are_faults():
    lost = "Missing character: There is no x in font y!"
    far = r"Overfull \hbox (80.5pt too wide) in paragraph at lines 1--2"
    slight = r"Overfull \hbox (0.5pt too wide) in paragraph at lines 3--4"
    assert list(faults("\n".join([lost, lost, far, slight]))) == [lost, far]
