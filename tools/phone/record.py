"""An IPython extension that adds each figure's phone version to the metadata of its output."""

import base64
import io
from typing import Any

from matplotlib.figure import Figure
from PIL import Image

from tools.phone.layout import duplicate, for_phone
from tools.phone.lettering import drawn_texts, smallest

DPI = 100  # CSS pixels to the inch, as on the desktop. The picture has twice as many.


def text_pixels(figure: Figure) -> float | None:
    """The size of a figure's smallest text, when it is shown unscaled."""
    points = smallest(drawn_texts(figure))
    return points and round(points * DPI / 72, 2)


def phone_version(figure: Figure) -> dict[str, Any]:
    """A figure's narrow picture, and the sizes that the site and its tests need."""
    narrow = for_phone(figure)
    drawing, packed = io.BytesIO(), io.BytesIO()
    narrow.savefig(drawing, format="png", dpi=2 * DPI, bbox_inches="tight", pad_inches=0.05)
    picture = Image.open(drawing).convert("RGB")
    picture.save(packed, "webp", quality=70)
    return {
        "webp": base64.b64encode(packed.getvalue()).decode(),
        "width": picture.width // 2,
        "height": picture.height // 2,
        "text": text_pixels(narrow),
        "desktop_text": text_pixels(duplicate(figure)),
    }


def load_ipython_extension(shell: Any) -> None:
    """Add metadata only, so that the outputs are those that a reader gets."""
    shell.display_formatter.mimebundle_formatter.for_type(
        Figure, lambda figure, **_: ({}, {"phone": phone_version(figure)} if figure.axes else {})
    )
