"""Write all the handouts in _build/handouts: ``python -m tools.handouts``."""

import shutil
from pathlib import Path

from tools.handouts import figures, notebooks, quizzes, slides
from tools.notebooks import ROOT, book_notebooks, read_notebook


def build(output: Path) -> None:
    """Write one subfolder for each kind of handout."""
    chapters = {path.stem: read_notebook(path) for path in book_notebooks()}
    kinds = {"notebooks": notebooks, "slides": slides, "figures": figures, "quizzes": quizzes}
    for name, kind in kinds.items():
        (output / name).mkdir(parents=True)
        kind.write(chapters, output / name)


if __name__ == "__main__":
    folder = ROOT / "_build" / "handouts"
    shutil.rmtree(folder, ignore_errors=True)
    build(folder)
    print(f"Wrote {folder}. Students may have notebooks/; the slides and quizzes hold answers.")
