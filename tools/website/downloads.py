"""What a reader can take from the site: each notebook, knnlib's wheel, and all of it zipped."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
WHEEL = f"knnlib-{PROJECT['version']}-py3-none-any.whl"
BUNDLE = "knn-book"


def sources(app: Sphinx) -> dict[str, Path]:
    """The file of each page, by page name."""
    return {name: Path(app.env.doc2path(name)) for name in sorted(app.env.found_docs)}


def chapters(app: Sphinx) -> dict[str, Path]:
    """The book's notebooks, by page name."""
    return {name: path for name, path in sources(app).items() if path.suffix == ".ipynb"}


def run_module(*arguments: str | Path, folder: Path) -> None:
    """Run `python -m ...` in a folder, showing its output only if it fails."""
    command = [sys.executable, "-m", *map(str, arguments)]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode:
        raise RuntimeError(f"{' '.join(command)} failed:\n{result.stdout}{result.stderr}")


def build_knnlib_wheel(wheels: Path) -> None:
    """Build from a copy, since setuptools would reuse stale files from the checkout's build/."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "knnlib", Path(folder, "knnlib"))
        for file in [ROOT / "pyproject.toml", *ROOT.glob("README*"), *ROOT.glob("LICENSE*")]:
            shutil.copy(file, folder)
        run_module("build", "--wheel", "--no-isolation", "--outdir", wheels, folder=Path(folder))


def readers_copy(path: Path) -> nbformat.NotebookNode:
    """A chapter without its phone pictures, stamped with an edition that follows its cells."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("metadata", {}).pop("phone", None)
    text = "\0".join(cell.source for cell in notebook.cells)
    notebook.metadata.edition = hashlib.sha256(text.encode()).hexdigest()[:12]
    return notebook


def write(app: Sphinx, error: Exception | None) -> None:
    """Fill the site's downloads folder."""
    if error or app.builder.format != "html":
        return
    folder = app.outdir / "downloads"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    build_knnlib_wheel(folder)
    for path in chapters(app).values():
        nbformat.write(readers_copy(path), folder / path.name)
    # The chapters link to the other pages, which JupyterLab can show as well.
    pages = [path for path in sources(app).values() if path.suffix == ".md"]
    files = [*sorted(folder.iterdir()), *pages, *ROOT.glob("LICENSE*")]
    with zipfile.ZipFile(folder / f"{BUNDLE}.zip", "w", zipfile.ZIP_DEFLATED) as bundle:
        for file in files:
            bundle.write(file, f"{BUNDLE}/{file.name}")
        bundle.writestr(f"{BUNDLE}/requirements.txt", f"./{WHEEL}[book]\njupyterlab\n")


def offer(app: Sphinx, page: str, template: str, context: dict, doctree: Any) -> None:
    """Put links to the bundle and the wheel where a page says <!-- downloads -->."""
    folder = "../" * page.count("/") + "downloads"
    links = (
        f'<p class="notebook-links"><a class="main" href="{folder}/{BUNDLE}.zip" download>'
        f'Download {BUNDLE}.zip</a><a href="{folder}/{WHEEL}" download>Only knnlib\'s wheel</a></p>'
    )
    context["body"] = context.get("body", "").replace("<!-- downloads -->", links)
