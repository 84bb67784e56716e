"""Changes to the HTML pages: our own links and labels, and repairs to the stock theme."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from tools.website import downloads, lite


def label_solutions(app: Sphinx, doctree: nodes.document) -> None:
    """Say what a folded solution is, where myst-nb would say "Show code cell content"."""
    for cell in doctree.findall(nodes.container):
        if "tag_solution" in cell["classes"]:
            cell["prompt_show"] = "Show the solution"
            cell["prompt_hide"] = "Hide the solution"


def add_notebook_links(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Put "Run in your browser" and "Download" under a chapter's title."""
    notebook = downloads.chapters(app).get(docname)
    if notebook is None or app.builder.format != "html":
        return
    root = "../" * docname.count("/")
    links = f'<a class="download" href="{root}downloads/{notebook.name}" download>'
    links += "Download the notebook</a>"
    if missing := lite.needs(notebook) - lite.AVAILABLE:
        names = " and ".join(sorted(missing))
        links += f"<span>This chapter needs {names}, so run it on your own computer.</span>"
    else:
        address = f"{root}lite/lab/index.html?path={notebook.name}"
        links = f'<a class="main run" href="{address}">Run in your browser</a>{links}'
    title = next(doctree.findall(nodes.title))
    bar = nodes.raw("", f'<p class="notebook-links">{links}</p>', format="html")
    title.parent.insert(title.parent.index(title) + 1, bar)


def link_to_repository(app: Sphinx, config: Config) -> None:
    """Show the repository button once _config.yml gives an address."""
    options = config.html_theme_options
    options["use_repository_button"] = bool(options["repository_url"])


def tie_punctuation(app: Sphinx, page: str, template: str, context: dict, doctree: Any) -> None:
    """Keep a comma or period on the same line as the inline formula before it."""
    formula = r'<span class="math [^>]*>[^<]*</span>[,.;:?)]+'
    context["body"] = re.sub(formula, r'<span class="tied">\g<0></span>', context.get("body", ""))


def drop_thebe(app: Sphinx, page: str, template: str, context: dict, doctree: Any) -> None:
    """Remove Thebe, which we do not use: Jupyter Book adds it twice, and that throws an error."""
    for files in (context["script_files"], context["css_files"]):
        files[:] = [file for file in files if "thebe" not in f"{file.filename}{file.attributes}"]
