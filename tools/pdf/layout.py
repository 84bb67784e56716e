"""Give the book its parts and chapter numbers, and make wide tables wrap."""

from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.texescape import escape

from tools.numbering import chapter_number
from tools.pdf.html import latex

LINE = 85  # about how many characters of a table fit across the page
PADDING = 3  # the gap between columns, in characters


class ArrangePages(SphinxPostTransform):
    """Follow _toc.yml, so that chapters have the same numbers as on the site."""

    default_priority = 60
    formats = ("latex",)

    def run(self, **kwargs: Any) -> None:
        pages = {page["docname"]: page for page in self.document.findall(addnodes.start_of_file)}
        for page in pages.values():
            page.parent.remove(page)
        # Sphinx takes the first heading as the book's title, and those under it as chapters.
        book = next(self.document.findall(nodes.section))
        welcome = nodes.section("", nodes.title(text="Welcome"), *book.children[1:])
        book[1:] = [latex(r"\knnunnumbered"), welcome]
        for part in self.config.external_site_map.root.subtrees:
            book += latex(r"\knnunnumbered")
            if len(part.files()) > 1:  # a single page needs no title page of its own
                book += latex(rf"\part{{{escape(part.caption, 'xelatex')}}}")
            if part.numbered:
                book += latex(r"\knnnumbered")
            for name in part.files():
                if (number := chapter_number(name)) is not None:
                    book += latex(rf"\setcounter{{chapter}}{{{number - 1}}}")
                book += pages[name]
        for table in list(self.document.findall(nodes.table)):
            wrap_columns(table)
        # Sphinx's own quote environment also holds the parameters in the API reference.
        for quote in list(self.document.findall(nodes.block_quote)):
            inside = quote.children
            quote.replace_self([latex(r"\begin{knnquote}"), *inside, latex(r"\end{knnquote}")])


def wrap_columns(table: nodes.table) -> None:
    """Share the page among a wide table's columns by how much they hold, and let it break."""
    for entry in table.findall(nodes.entry):
        if not entry.astext():
            entry.clear()  # an empty paragraph would add a line to its row
    rows = [[entry.astext() for entry in row] for row in table.findall(nodes.row)]
    columns = list(zip(*rows, strict=False))
    wanted = [max(map(len, column)) + PADDING for column in columns]
    if sum(wanted) <= LINE:
        return
    # Each column gets room for its longest word, and the rest goes by need.
    least = [max(map(len, " ".join(column).split()), default=0) + PADDING for column in columns]
    needs = [(want - low) ** 0.75 for want, low in zip(wanted, least, strict=True)]
    spare = max(LINE - sum(least), 0) / max(sum(needs), 1)
    widths = [round(low + spare * need) for low, need in zip(least, needs, strict=True)]
    spec = "".join(rf">{{\raggedright\arraybackslash}}\X{{{w}}}{{{sum(widths)}}}" for w in widths)
    table["classes"].append("longtable")
    table.parent.insert(table.parent.index(table), addnodes.tabular_col_spec(spec=spec))
