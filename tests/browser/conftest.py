"""Fixtures for the browser tests: Chromium, the built site on localhost, and axe."""

import os
import shutil
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
SUB_PATH = "/courses/knn/"
DESKTOP = {"width": 1280, "height": 900}
expect.set_options(timeout=30_000)


class SubPathHandler(SimpleHTTPRequestHandler):
    """Serve a folder under SUB_PATH only, so that a link to the host's root fails."""

    def send_head(self):
        if not self.path.startswith(SUB_PATH):
            self.send_error(404)
            return None
        return super().send_head()

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SUB_PATH.rstrip("/")))

    def log_message(self, *args):
        pass


@pytest.fixture(scope="session")
def browser():
    """The Chromium on PATH, able to reach this computer and nothing else."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.fail("The browser tests need chromium on PATH.")
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=flags)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def serve():
    """serve(folder) serves a folder under a sub-path and returns its address, ending in "/"."""
    with ExitStack() as cleanup:

        def start(folder):
            handler = partial(SubPathHandler, directory=folder)
            server = cleanup.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, daemon=True).start()
            cleanup.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}{SUB_PATH}"

        yield start


@pytest.fixture(scope="session")
def site_folder():
    """The built site: _build/html, or the folder that BOOK_HTML names."""
    folder = Path(os.environ.get("BOOK_HTML", ROOT / "_build" / "html"))
    if not (folder / "index.html").exists():
        pytest.fail(f"There is no site in {folder}. Run `make book` first.")
    return folder


@pytest.fixture(scope="session")
def site(serve, site_folder):
    """The address of the built site; chapter 1 is at site + "book/01-idea.html"."""
    return serve(site_folder)


@pytest.fixture
def visit(browser, site):
    """visit(name) opens a page. A console error or an outside request fails the test."""
    problems, contexts = [], []

    def note_request(request):
        if not request.url.startswith((site, "data:", "blob:")):
            problems.append(f"outside request: {request.url}")

    def note_message(message):
        if message.type == "error":
            problems.append(f"console: {message.text} ({message.location['url']})")

    def open_page(name, viewport=DESKTOP, theme="light"):
        context = browser.new_context(viewport=viewport, color_scheme=theme)
        contexts.append(context)
        page = context.new_page()
        page.on("request", note_request)
        page.on("console", note_message)
        page.on("pageerror", lambda error: problems.append(f"exception: {error}"))
        page.goto(f"{site}{name}.html" if name else site, wait_until="networkidle")
        if name:
            page.evaluate("async () => { await window.MathJax?.startup?.promise }")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture(scope="session")
def node_modules():
    folder = ROOT / "node_modules"
    if not folder.exists():
        pytest.fail("The browser tests need axe-core and pyodide. Run `npm ci` first.")
    return folder


@pytest.fixture(scope="session")
def axe(node_modules):
    """axe(page) lists the serious and critical accessibility findings, frames included."""
    script = (node_modules / "axe-core" / "axe.min.js").read_text(encoding="utf-8")

    def findings(page):
        found = []
        # Each frame is checked alone, because axe cannot see into a sandboxed one.
        for frame in page.frames:
            frame.evaluate(f"() => {{ {script} }}")
            rules = {"document-title": {"enabled": frame is page.main_frame}}
            options = {"iframes": False, "resultTypes": ["violations"], "rules": rules}
            violations = frame.evaluate("async o => (await axe.run(o)).violations", options)
            found += [
                f"{violation['id']}: {node['html'][:150]} {node['failureSummary']}"
                for violation in violations
                if violation["impact"] in ("serious", "critical")
                for node in violation["nodes"]
            ]
        return found

    return findings
