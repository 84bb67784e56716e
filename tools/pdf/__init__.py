"""The Sphinx extension that prepares the book for paper. See docs/publishing.md."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from tools.pdf import answers, layout, outputs


def configure(app: Sphinx, config: Config) -> None:
    """Set the page up. Fonts, colors and headings are in knnbook.sty."""
    config.latex_additional_files = [str(Path(__file__).with_name("knnbook.sty"))]
    config.latex_domain_indices = False
    config.latex_table_style = ["booktabs"]
    config.latex_elements = {
        "pointsize": "11pt",
        "extraclassoptions": "oneside,openany",
        "babel": r"\usepackage[english]{babel}",
        "passoptionstopackages": r"\PassOptionsToPackage{no-math}{fontspec}",
        "preamble": r"\usepackage{knnbook}",
        "maketitle": r"\knntitlepage",
        **dict.fromkeys(["fontpkg", "fncychap", "fvset", "makeindex", "printindex"], ""),
    }


def setup(app: Sphinx) -> dict[str, bool]:
    app.setup_extension("tools.numbering")
    app.connect("config-inited", configure)
    app.add_post_transform(outputs.PrintOutputs)
    app.add_post_transform(answers.MoveAnswers)
    app.add_post_transform(layout.ArrangePages)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
