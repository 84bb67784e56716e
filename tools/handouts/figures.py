"""Every figure as a PNG file, named for its chapter and section, with a list of their alt texts."""

import base64
import shutil
from pathlib import Path

import pandas as pd
from bs4 import Tag

from knnlib import write_table
from tools.checks.cells import alt_text, pictures
from tools.handouts.reading import Chapters, sections
from tools.notebooks import ROOT


def write(chapters: Chapters, folder: Path) -> None:
    rows = []
    for name, chapter in chapters.items():
        (folder / name).mkdir()
        drawn = [
            (section.heading["id"], alt_text(cell), picture.data["image/png"])
            for section in sections(chapter)
            for cell in section.parts
            if not isinstance(cell, Tag)
            for picture in pictures(cell)
        ]
        for number, (heading, description, png) in enumerate(drawn, start=1):
            file = f"{name}/{number:02}-{heading}.png"
            (folder / file).write_bytes(base64.b64decode(png))
            rows.append({"file": file, "alt text": description})
    write_table(pd.DataFrame(rows), folder / "figures.csv")
    for terms in ("LICENSE-TEXT", "book/data-credits.md"):
        shutil.copy(ROOT / terms, folder)
