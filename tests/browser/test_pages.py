"""Read the built site as a reader does. It is served under a sub-path throughout."""

import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect
from sphinx_external_toc.parsing import parse_toc_yaml

import knnlib
from knnlib import datasets, exercises, explorables, plots

ROOT = Path(__file__).parents[2]
PAGES = list(parse_toc_yaml(ROOT / "_toc.yml"))
CHAPTERS = [name for name in PAGES if (ROOT / f"{name}.ipynb").exists()]
PHONE = {"width": 375, "height": 740}

# Lists each formula that overflows, and anything else that does so without a sign.
CUT_OFF = """() => [...document.querySelectorAll("article *")].filter(node => {
    if (!node.checkVisibility() || node.closest("mjx-assistive-mml, svg, .knn-explorable")) return;
    if (node.matches("mjx-math")) {
        const column = node.closest("div.math, p, li, dd, dt").getBoundingClientRect();
        const {left, right} = node.getBoundingClientRect();
        return left < column.left - 1 || right > column.right + 1;
    }
    const style = getComputedStyle(node);
    if (style.overflowX === "visible" || node.scrollWidth <= node.clientWidth + 1) return;
    const said = node.matches(".cell_input pre, .scroll-hint + *");
    return node.matches(".math") || !said || !style.boxShadow.includes("inset");
}).map(node => `${node.localName}: ${node.parentNode.textContent.slice(0, 80)}`)"""


def open_everything(page):
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    page.wait_for_timeout(500)  # the theme makes newly overflowing code focusable after a pause


def sideways_scroll(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


def look(locator, pseudo=None):
    script = """(element, pseudo) => {
        const style = getComputedStyle(element, pseudo);
        return [style.color, style.backgroundColor, style.borderColor, style.content];
    }"""
    return locator.evaluate(script, pseudo)


@pytest.mark.parametrize("name", PAGES)
def test_page_on_a_desktop_in_the_light_theme(visit, axe, name):
    page = visit(name)
    open_everything(page)
    assert not axe(page)
    assert sideways_scroll(page) <= 0
    assert page.evaluate(CUT_OFF) == []

    # MathJax marks a formula it cannot parse with merror, and paints an unknown command red.
    expect(page.locator("article .math:not(:has(mjx-container))")).to_have_count(0)
    expect(page.locator("mjx-merror, mjx-assistive-mml [mathcolor=red]")).to_have_count(0)
    prose = page.evaluate("""() => {
        const article = document.querySelector("article").cloneNode(true);
        article.querySelectorAll("pre, code, .math, .cell, dl.py").forEach(node => node.remove());
        return article.textContent;
    }""")
    assert re.findall(r".{0,30}(?:\$\$|\\[a-z]{3,}|\*\*).{0,30}", prose) == []


@pytest.mark.parametrize("name", PAGES)
def test_page_on_a_phone_in_the_dark_theme(visit, axe, name):
    page = visit(name, PHONE, "dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    open_everything(page)
    assert sideways_scroll(page) <= 0
    assert page.evaluate(CUT_OFF) == []
    assert not axe(page)

    menu = page.locator(".bd-docs-nav")
    expect(menu).not_to_be_in_viewport()
    page.locator("button.primary-toggle:visible").click()
    expect(menu).to_be_in_viewport()


def test_the_root_address_lands_on_the_welcome_page(visit, site):
    page = visit("")
    expect(page).to_have_url(f"{site}book/index.html")
    expect(page.locator(".steps img").last).to_be_in_viewport(ratio=1)
    assert page.request.get(page.locator("link[rel=icon]").evaluate("link => link.href")).ok


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_works_on_screen_and_on_paper(visit, name):
    page = visit(name)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").click()
    notebook = nbformat.read(download.value.path(), as_version=4)
    assert download.value.suggested_filename == f"{Path(name).name}.ipynb"
    tags = [tag for cell in notebook.cells for tag in cell.metadata.get("tags", [])]

    solutions = page.locator(".tag_solution > details")
    assert solutions.count() == tags.count("solution") > 0
    for solution in solutions.all():
        expect(solution.locator(".cell_input")).to_be_hidden()
        solution.get_by_text("Show the solution").click()
        expect(solution.locator(".cell_input")).to_be_visible()
        expect(solution.locator(".cell_output pre:not(:visible)")).to_have_count(0)

    live, stills = page.locator("iframe:visible"), page.locator(".tag_explorable img:visible")
    assert (live.count(), stills.count()) == (tags.count("explorable"), 0)
    page.emulate_media(media="print")
    assert (live.count(), stills.count()) == (0, tags.count("explorable"))


def test_a_choice_shows_its_verdict_only_once_opened(visit):
    page = visit("book/01-idea")
    right, wrong = page.locator(".choice.right").first, page.locator(".choice:not(.right)").first
    assert look(right) == look(wrong)
    assert look(right.locator("summary"), "::before") == look(wrong.locator("summary"), "::before")
    for choice, verdict, mark in [(wrong, "Not quite.", '"✕"'), (right, "Right.", '"✓"')]:
        expect(choice.get_by_text(verdict)).to_be_hidden()
        choice.locator("summary").press("Enter")
        expect(choice.get_by_text(verdict)).to_be_visible()
        assert mark in look(choice.locator("summary"), "::before")
    assert look(right) != look(wrong)


@pytest.mark.parametrize("name", CHAPTERS)
def test_the_text_of_every_figure_is_at_least_9_px(visit, name):
    notebook = nbformat.read(ROOT / f"{name}.ipynb", as_version=4)
    recorded = [
        output.metadata
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if "image/png" in output.get("data", {}) and "text/html" not in output.data
    ]
    assert all("phone" in metadata for metadata in recorded), "Run `make record`."
    page = visit(name)
    open_everything(page)
    shown = """images => Promise.all(images.map(async image => {
        await image.decode();
        return [image.currentSrc.endsWith(".webp"), image.getBoundingClientRect().width];
    }))"""
    for width in [375, 641, 1000, 1280]:
        page.set_viewport_size({"width": width, "height": 900})
        page.wait_for_timeout(300)
        images = page.locator(".figure-frame img").evaluate_all(shown)
        for metadata, (is_narrow, pixels) in zip(recorded, images, strict=True):
            assert is_narrow == (width == 375)
            text = metadata.phone.text if is_narrow else metadata.phone.desktop_text
            full = metadata.phone.width if is_narrow else metadata["image/png"].width
            assert text is None or text * pixels / full >= 9


def test_a_long_formula_breaks_between_its_parts_before_it_shrinks(visit):
    page = visit("book/05-choosing-k", PHONE)
    layout = """async tex => {
        const box = Object.assign(document.createElement("div"), {className: "math"});
        document.querySelector("article h1").after(box);
        box.append(await MathJax.tex2chtmlPromise(tex, {display: true}));
        MathJax.startup.document.clear().updateDocument();
        fitPage();
        const tops = [...box.querySelectorAll("mjx-math > *")].map(part => part.offsetTop);
        return [new Set(tops).size, box.querySelector("mjx-math").style.fontSize !== ""];
    }"""
    two = r"\text{the first thing} = a + b + c, \qquad \text{the second thing} = d + e"
    assert page.evaluate(layout, two) == [2, False]
    assert page.evaluate(layout, rf"\frac{{1}}{{{'a + ' * 14} b}}") == [1, True]
    assert page.evaluate(CUT_OFF) == []


def test_a_table_of_sentences_shows_every_column_on_a_phone(visit):
    table = visit("book/03-distance-between-patterns", PHONE).locator("table.cards").last
    last_cell = table.locator("td").last
    assert last_cell.evaluate("cell => cell.getBoundingClientRect().right") <= PHONE["width"]
    assert f'"{table.locator("th").last.text_content()}"' in look(last_cell, "::before")


def test_on_this_page_closes_after_a_tap_and_nothing_floats_over_the_text(visit):
    page = visit("book/05-choosing-k", PHONE)
    page.locator("button.secondary-toggle").click()
    page.locator("dialog").get_by_role("link", name="Recap").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.get_by_role("heading", name="Recap")).to_be_in_viewport()
    page.mouse.wheel(0, -300)
    page.wait_for_timeout(500)
    expect(page.get_by_text("Back to top")).to_be_hidden()


def test_the_sidebar_shows_the_current_page(visit, site):
    page = visit("book/index", {"width": 1280, "height": 600})
    page.goto(f"{site}book/bibliography.html")
    link = page.locator(".bd-docs-nav a.current")
    expect(link).to_be_in_viewport(ratio=1)
    page.set_viewport_size(PHONE)
    page.locator("button.primary-toggle:visible").click()
    expect(link).to_be_in_viewport(ratio=1)


def test_a_figure_opens_at_full_size(visit):
    page = visit("book/01-idea", PHONE)
    link = page.locator(".cell_output a:has(img)").first
    address = link.evaluate("link => link.href")
    assert page.request.get(address).headers["content-type"] == "image/png"


def test_the_reference_has_every_public_name(visit):
    page = visit("book/reference")
    documented = page.locator("dt.sig[id]").evaluate_all("terms => terms.map(term => term.id)")
    modules = [knnlib, datasets, exercises, explorables, plots]
    public = {f"{module.__name__}.{name}" for module in modules for name in module.__all__}
    assert public - set(documented) == set()
    assert [name for name in documented if "._" in name] == []
