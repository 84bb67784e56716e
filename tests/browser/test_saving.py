"""Taking things away from the site: downloads, copied code and paper."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from tools.notebooks import book_notebooks


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return zipfile.ZipFile(io.BytesIO(Path(started.value.path()).read_bytes()))


def test_setup_offers_all_that_a_reader_needs(visit, tmp_path):
    page = visit("book/setup")
    assert "knnlib/__init__.py" in download(page, "wheel").namelist()
    download(page, "knn-book.zip").extractall(tmp_path)
    folder = tmp_path / "knn-book"
    assert {path.name for path in folder.glob("*.ipynb")} == {p.name for p in book_notebooks()}
    command = page.locator("#from-the-site pre").inner_text().splitlines()[0].split()[1:]
    offline = ["--dry-run", "--no-index", "--force-reinstall", "--no-deps"]
    (folder / "requirements.txt").write_text(
        (folder / "requirements.txt").read_text().replace("jupyterlab", "")
    )
    result = subprocess.run(
        [sys.executable, *command, *offline], cwd=folder, capture_output=True, text=True
    )
    assert "Would install knnlib" in result.stdout, result.stderr


def test_from_disk_the_notebooks_download_and_the_run_link_says_how(browser, site_folder):
    with browser.new_page() as page:
        page.goto((site_folder / "book" / "01-idea.html").resolve().as_uri())
        assert "knn-book/01-idea.ipynb" in download(page, "Download the notebook").namelist()
        expect(page.locator(".notebook-links")).to_contain_text("make serve")
        expect(page.get_by_role("link", name="Run in your browser")).to_have_count(0)


def test_copy_buttons_copy_code_alone(visit):
    page = visit("book/reference")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    example = page.locator(".highlight:has(.gp):has(.go)").first
    example.hover()
    example.locator(".copybtn").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() and ">>>" not in copied
    assert example.locator(".go").first.inner_text() not in copied.splitlines()
    compile(copied, "copied", "exec")

    page = visit("book/01-idea")
    expect(page.locator(".cell_input .copybtn").first).to_be_attached()
    expect(page.locator(".cell_output .output .copybtn")).to_have_count(0)


def test_the_dark_theme_prints_dark_text_and_comes_back(visit):
    page = visit("book/setup", theme="dark")
    color = "getComputedStyle(document.querySelector('article p')).color"
    page.evaluate(f"addEventListener('beforeprint', () => window.ink = {color})")
    page.pdf()
    assert page.evaluate("ink") == "rgb(31, 41, 53)"
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_a_page_break_parts_no_question_or_cell(visit):
    """Columns break as pages do, and show where: a box that is split has two rectangles."""
    page = visit("book/05-choosing-k")
    page.emulate_media(media="print")
    assert page.locator(".question > .choice").count() == page.locator(".choice").count() > 0
    expect(page.locator(".question > .choice:first-child")).to_have_count(0)
    split = """height => {
        const article = document.querySelector("article");
        article.style.cssText = `columns: 680px; column-fill: auto; height: ${height}px; width: 680px`;
        const boxes = article.querySelectorAll(".question, .cell_input, .figure-frame");
        return [...boxes].filter(box => box.getClientRects().length > 1).length;
    }"""  # noqa: E501
    assert [page.evaluate(split, height) for height in (850, 900, 950, 1000)] == [0] * 4
