"""Measure and rewrap the text of a figure."""

import textwrap
from itertools import combinations
from unittest.mock import patch

from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox


def drawn_texts(figure: Figure) -> list[Text]:
    """Lay a figure out and return the text that it shows: it also holds ticks that it does not."""
    with patch.object(Text, "draw", autospec=True, side_effect=Text.draw) as draw:
        figure.draw_without_rendering()
    texts = dict.fromkeys(call.args[0] for call in draw.call_args_list)
    return [text for text in texts if text.get_visible() and text.get_text().strip()]


def smallest(texts: list[Text]) -> float | None:
    """The size of the smallest text, in points."""
    return min((text.get_fontproperties().get_size_in_points() for text in texts), default=None)


def outline(text: Text) -> Bbox:
    """The room that a text needs: its frame, or its letters and a little space on each side."""
    if frame := text.get_bbox_patch():
        return frame.get_window_extent()
    box = Text.get_window_extent(text)  # an annotation's own method would include its arrow
    return box.padded(1.5, -1.5)


def collisions(texts: list[Text]) -> int:
    """Count the pairs of texts that overlap. The outline of a slanted text says too little."""
    boxes = [outline(text) for text in texts if text.get_rotation() % 90 == 0]
    return sum(a.fully_overlaps(b) for a, b in combinations(boxes, 2))


def wrapped(words: str, letters: int) -> str:
    """Break text into lines of about equal length, between words and never within a formula."""
    if words.count("$") - words.count(r"\$") > 1:
        return words
    line = words.replace("\n", " ") if max(map(len, words.split("\n"))) > letters else words
    if len(line) <= letters or "\n" in line:
        return line
    options = [
        textwrap.wrap(line, width, break_long_words=False) for width in range(1, letters + 1)
    ]
    fewest = min(options, key=len)
    return "\n".join(fewest)


def wrap_to(text: Text, room: float) -> None:
    """Break a line of text that is wider than `room` pixels."""
    width = text.get_window_extent().width
    if width > room:
        letters = max(map(len, text.get_text().split("\n")))
        text.set_text(wrapped(text.get_text(), max(1, int(0.95 * letters * room / width))))
