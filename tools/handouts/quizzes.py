"""The quick questions, with the reason for each choice, for import into Moodle and Canvas."""

import textwrap
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from tools.handouts.reading import Chapters, questions, title, to_html


def add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    """Add an element that holds a <text>, as most of Moodle's do."""
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def moodle_bank(chapters: Chapters) -> ElementTree:
    """One question bank in Moodle XML, with a category for each chapter."""
    bank = Element("quiz")
    for name, chapter in chapters.items():
        category = SubElement(bank, "question", type="category")
        add_text(category, "category", f"$course$/top/kNN/{name}")
        for number, question in enumerate(questions(chapter), start=1):
            element = SubElement(bank, "question", type="multichoice")
            add_text(element, "name", f"{title(chapter)}, question {number}")
            add_text(element, "questiontext", to_html(question.text), format="html")
            SubElement(element, "single").text = "true"
            SubElement(element, "shuffleanswers").text = "true"
            for choice in question.choices:
                percent = "100" if choice.right else "0"
                answer = add_text(element, "answer", choice.html, fraction=percent, format="html")
                add_text(answer, "feedback", to_html(choice.reason), format="html")
    return ElementTree(bank)


def entry(marker: str, markdown: str) -> str:
    """One item of text2qti's format, whose later lines are indented to match its first."""
    return f"{marker:4}{textwrap.indent(markdown, '    ').lstrip()}\n"


def write(chapters: Chapters, folder: Path) -> None:
    moodle_bank(chapters).write(folder / "moodle.xml", encoding="utf-8", xml_declaration=True)
    for name, chapter in chapters.items():
        text = f"Quiz title: {title(chapter)}\nshuffle answers: true\n"
        for number, question in enumerate(questions(chapter), start=1):
            text += entry(f"{number}.", question.text)
            for choice in question.choices:
                text += entry("*a)" if choice.right else "a)", choice.html.replace("$", r"\$"))
                text += entry("...", choice.reason)
        QTI(Quiz(text, config=Config(), source_name=name)).save(folder / f"canvas-{name}.zip")
