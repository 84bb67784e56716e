"""The explorables in the places where readers meet them: the built site and JupyterLab."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from knnlib import explorables

CHAPTERS = {
    "01-idea": "Drag the unknown film",
    "02-distance-in-space": "Change the distance",
    "04-scaling": "Stretch an axis, or switch scaling on",
    "05-choosing-k": "Slide k, and add a mislabeled point",
    "07-dating": "Describe a date",
    "08-digits": "Draw a digit",
}
PATIENCE = 90_000  # milliseconds


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1200, "height": 1000}) as context:
        context.set_default_timeout(PATIENCE)
        yield context.new_page()


def assert_responds_and_fits(element):
    element.scroll_into_view_if_needed()
    frame = element.element_handle().content_frame()
    before = frame.get_by_role("status").inner_text()
    frame.get_by_role("slider").first.press("End")
    expect(frame.get_by_role("status")).not_to_have_text(before)
    frame.wait_for_function("Math.abs(document.body.offsetHeight - innerHeight) <= 1")
    scrolling = """frame => {
        const cell = frame.closest(".cell, .jp-Cell"), found = [];
        for (let node = frame.parentElement; node !== cell; node = node.parentElement) {
            const extra = [node.scrollHeight - node.clientHeight,
                           node.scrollWidth - node.clientWidth];
            if (Math.max(...extra) > 1) found.push(node.className);
        }
        return found;
    }"""
    assert element.evaluate(scrolling) == []
    return frame


@pytest.mark.parametrize("width", [375, 1200])
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_chapter_has_its_explorable(page, site, chapter, width):
    page.set_viewport_size({"width": width, "height": 1000})
    page.goto(f"{site}book/{chapter}.html")
    frame = assert_responds_and_fits(page.get_by_title(CHAPTERS[chapter], exact=True))
    for theme, scheme in [("dark", "dark"), ("light", "normal")]:
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        expect(frame.locator("html")).to_have_css("color-scheme", scheme)
    page.emulate_media(media="print")
    cell = page.locator(".tag_explorable").first
    expect(cell.locator("img:visible")).to_have_count(1)
    expect(cell.locator("iframe")).to_be_hidden()


def test_after_back_the_controls_agree_with_the_result(page, tmp_path):
    chapter = tmp_path / "chapter.html"
    chapter.write_text(explorables.dating()._repr_html_(), encoding="utf-8")
    (tmp_path / "next.html").write_text("The next chapter")
    page.goto(chapter.as_uri())
    frame = page.frame_locator("iframe")
    frame.get_by_role("slider", name="Neighbors").press("End")
    frame.get_by_role("switch").uncheck()
    page.goto((tmp_path / "next.html").as_uri())
    page.go_back()
    page.wait_for_timeout(500)  # controls are restored after the page has loaded
    expect(frame.get_by_role("status")).to_contain_text("of 5 votes")
    expect(frame.get_by_role("slider", name="Neighbors")).to_have_value("4")
    expect(frame.get_by_role("switch")).to_be_checked()


def listening_port(folder):
    """The port of the Jupyter server that keeps its files in this folder, once it answers."""
    if not list(folder.glob("jpserver-*-open.html")):  # written after the .json file
        return None
    port = json.loads(next(folder.glob("jpserver-*.json")).read_text())["port"]
    with socket.socket() as probe:
        return port if probe.connect_ex(("127.0.0.1", port)) == 0 else None


@pytest.fixture
def lab(tmp_path):
    """Start JupyterLab on a notebook that it does not trust yet, and return that one's address."""
    films = explorables.films()
    output = nbformat.v4.new_output("display_data", {"text/html": films._repr_html_()})
    source = "from knnlib import explorables\nexplorables.films()"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source, outputs=[output])])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "films.ipynb")

    token = secrets.token_hex()
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    variables = os.environ | dict.fromkeys(folders, str(tmp_path)) | {"JUPYTER_TOKEN": token}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--port=0"]
    command += ["--ip=127.0.0.1", "--expose-app-in-browser", "--LabApp.news_url=None"]
    command += ["--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with subprocess.Popen(command, cwd=tmp_path, env=variables) as server:
        try:
            while not (port := listening_port(tmp_path)):
                assert server.poll() is None, "JupyterLab did not start."
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/lab/tree/films.ipynb?token={token}"
        finally:
            server.terminate()


def test_jupyterlab_shows_the_still_until_the_cell_is_run(page, lab):
    page.goto(lab)
    still = page.locator(".jp-OutputArea img")
    expect(still).to_be_visible(timeout=PATIENCE)
    assert still.evaluate("image => image.naturalWidth") > 0
    expect(page.locator(".jp-OutputArea-output")).to_have_text("")

    page.get_by_text("| Idle").wait_for()
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    frame = assert_responds_and_fits(page.locator(".jp-OutputArea iframe"))
    expect(still).to_be_hidden()
    frame.locator(".query").press("ArrowUp")
    expect(frame.get_by_role("status")).to_contain_text("46 kisses")

    page.evaluate(
        "jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
    )
    expect(frame.locator("html")).to_have_css("color-scheme", "dark", timeout=PATIENCE)
