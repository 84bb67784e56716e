"""Serve each figure in two layouts, neither of them shrunk until its text cannot be read."""

import base64
import hashlib
import math
from pathlib import Path, PurePosixPath

import nbformat
from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode
from sphinx.application import Sphinx

from tools.website.downloads import chapters

SMALLEST_TEXT = 9  # pixels, as shown
PHONE = "screen and (max-width: 640px)"  # as in book.css
PHONE_COLUMN = 343  # pixels, on a screen of 375


def figure_metadata(notebook: Path) -> dict[str, NotebookNode]:
    """What was recorded about each figure, by the name that myst-nb gives its file."""
    return {
        hashlib.sha256(base64.b64decode(output.data["image/png"])).hexdigest(): output.metadata
        for cell in nbformat.read(notebook, as_version=4).cells
        for output in cell.get("outputs", [])
        if "image/png" in output.get("data", {})
    }


def least_width(width: int, text: float | None) -> int:
    """How narrow a picture may be shown. One with no text can shrink freely."""
    return math.ceil(width * SMALLEST_TEXT / text) if text else 0


def add_phone_versions(app: Sphinx, page: str, body: BeautifulSoup) -> None:
    """Link each figure to its file, for zooming, and offer its phone version in its place."""
    if (notebook := chapters(app).get(page)) is None:
        return
    recorded = figure_metadata(notebook)
    for image in body.select(".cell_output > img, .cell_output > a > img"):
        if image.parent and image.parent.name == "a":
            image.parent.unwrap()
        address = PurePosixPath(str(image["src"]))
        link = image.wrap(body.new_tag("a", href=str(address)))
        link.wrap(body.new_tag("div", attrs={"class": "figure-frame"}))
        if phone := recorded[address.stem].get("phone"):
            narrow = address.with_suffix(".webp")
            file = app.outdir / "_images" / narrow.name
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(base64.b64decode(phone.webp))
            source = body.new_tag("source", media=PHONE, srcset=f"{narrow} 2x")
            source.attrs |= {"width": phone.width, "height": phone.height}
            image.wrap(body.new_tag("picture")).insert(0, source)
            set_sizes(image, recorded[address.stem])


def set_sizes(image: Tag, metadata: NotebookNode) -> None:
    """Tell book.css how wide each version is, and below what width it must scroll instead."""
    phone = metadata.phone
    width = metadata.get("image/png", {}).get("width", 0)
    on_phone = least_width(phone.width, phone.text)
    sizes = {
        "width": width,
        "least": least_width(width, phone.desktop_text),
        "phone-width": phone.width,
        # On a screen smaller still, slightly smaller text is better than scrolling every figure.
        "phone-least": on_phone if on_phone > PHONE_COLUMN else 0,
    }
    image["style"] = "; ".join(f"--{name}: {size}px" for name, size in sizes.items() if width)
