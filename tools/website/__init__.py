"""The Sphinx extension that turns the stock Jupyter Book site into ours. See docs/site.md."""

from sphinx.application import Sphinx

from tools.website import body, downloads, lite, pages, search


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_config_value("build_lite", True, "", bool)
    app.connect("config-inited", pages.link_to_repository)
    app.connect("doctree-read", pages.label_solutions)
    app.connect("doctree-resolved", pages.add_notebook_links)
    app.connect("html-page-context", pages.tie_punctuation)
    app.connect("html-page-context", downloads.offer)
    app.connect("html-page-context", body.rework)
    app.connect("html-page-context", pages.drop_thebe, priority=900)
    app.connect("build-finished", search.write_index)
    app.connect("build-finished", downloads.write)
    app.connect("build-finished", lite.build_with_book)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
