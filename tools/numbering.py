"""Number each chapter by its file name, so that dropping one renumbers no other.

Sphinx counts pages, which would leave "6. Dating" holding "Exercise 7.1".
"""

import re
from pathlib import PurePosixPath

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment


def chapter_number(page: str) -> int | None:
    """Return 7 for "book/07-dating", and None for a page without a number."""
    match = re.match(r"(\d+)-", PurePosixPath(page).name)
    return int(match[1]) if match else None


def renumber(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Correct the numbers in the three places where Sphinx has just put them."""
    for page, numbers in env.toc_secnumbers.items():
        if (number := chapter_number(page)) is not None:
            numbers[""] = (number,)
            env.titles[page]["secnumber"] = [number]
            next(env.tocs[page].findall(nodes.reference))["secnumber"] = [number]
    return []


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("env-get-updated", renumber, priority=900)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
