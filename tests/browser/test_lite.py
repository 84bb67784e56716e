"""Run chapter 1 in the JupyterLite kernel, and hold the "Run" links to Pyodide's package list.

Readers get Pyodide from its CDN. The tests stay on localhost, so they assemble a smaller Pyodide
from npm and PyPI. It has NumPy, but PyPI has no WebAssembly build of the UNOBTAINABLE four.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest
import threadpoolctl
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename
from playwright.sync_api import expect

from tools.website import lite

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "book").glob("*.ipynb"))
UNOBTAINABLE = {"scipy", "pandas", "matplotlib", "scikit-learn"}
# PyPI has no WebAssembly wheels of the versions in Pyodide's list.
NEWER = {"numpy": "2.6.0", "python-calamine": "0.12.0"}
PATIENCE = 180_000  # milliseconds


@pytest.fixture(scope="module")
def lock(node_modules):
    return json.loads((node_modules / "pyodide" / "pyodide-lock.json").read_bytes())


def importable(lock):
    return {name for package in lock["packages"].values() for name in package["imports"]}


def test_the_package_list_is_the_one_that_readers_get(node_modules):
    package = json.loads((node_modules / "pyodide" / "package.json").read_bytes())
    assert package["version"] == PYODIDE_VERSION


def test_pyodide_has_what_the_build_assumes(lock):
    assert set(lite.PRELOADED) <= set(lock["packages"])
    assert set(lite.OTHER_IMPORTS) <= importable(lock)


def test_the_kernel_starts_with_every_dependency_of_knnlib(lock):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for requirement in map(Requirement, project["dependencies"]):
        if requirement.name not in lite.CARRIED:
            assert requirement.name in lite.PRELOADED
            assert lock["packages"][requirement.name]["version"] in requirement.specifier


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_chapter_has_a_run_link_only_if_pyodide_has_its_needs(site_folder, lock, notebook):
    page = (site_folder / "book" / f"{notebook.stem}.html").read_text(encoding="utf-8")
    missing = lite.needs(notebook) - importable(lock) - {"knnlib", *lite.CARRIED}
    assert (f'lite/lab/index.html?path={notebook.name}"' in page) == (not missing)
    assert (site_folder / "lite" / "files" / notebook.name).exists()


def with_dependencies(names, packages):
    found = {canonicalize_name(name) for name in names}
    for name in list(found):
        found |= with_dependencies(packages[name]["depends"], packages)
    return found


def assemble_pyodide(folder, lock, node_modules):
    """Copy npm's Pyodide, and give it wheels from PyPI and a package list cut down to them."""
    shutil.copytree(node_modules / "pyodide", folder)
    wanted = {"micropip", "ipython", "jedi", "threadpoolctl", *lite.PRELOADED} - UNOBTAINABLE
    names = with_dependencies(wanted, lock["packages"])
    versions = {name: lock["packages"][name]["version"] for name in names} | NEWER
    subprocess.run(
        [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", folder]
        + ["--only-binary=:all:", "--python-version", lock["info"]["python"]]
        + ["--platform", f"pyemscripten_{lock['info']['abi_version']}_wasm32"]
        + [f"{name}=={version}" for name, version in versions.items()],
        check=True,
    )
    packages = {}
    for wheel in folder.glob("*.whl"):
        name = parse_wheel_filename(wheel.name)[0]
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        changes = {"file_name": wheel.name, "version": versions[name], "sha256": digest}
        packages[name] = lock["packages"][name] | changes
    packages["numpy"]["depends"] = ["threadpoolctl"]  # as the absent scikit-learn does
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": packages}))


@pytest.fixture(scope="module")
def local_site(site_folder, lock, node_modules, serve, tmp_path_factory):
    """The address of a copy of the site whose kernel uses the smaller Pyodide."""
    folder = shutil.copytree(site_folder, tmp_path_factory.mktemp("lite") / "site")
    assemble_pyodide(folder / "lite" / "pyodide", lock, node_modules)
    path = folder / "lite" / "jupyter-lite.json"
    settings = json.loads(path.read_bytes())
    kernel = settings["jupyter-config-data"]["litePluginSettings"][lite.KERNEL_PLUGIN]
    kernel["pyodideUrl"] = "./pyodide/pyodide.mjs"
    options = kernel["loadPyodideOptions"]
    options["packages"] = [name for name in options["packages"] if name not in UNOBTAINABLE]
    path.write_text(json.dumps(settings))
    return serve(folder)


@pytest.fixture(scope="module")
def lab(browser, local_site):
    """Chapter 1 in JupyterLite, reached by its link, with the kernel started."""
    with browser.new_context() as context:
        requests = []
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.goto(f"{local_site}book/01-idea.html")
        page.get_by_role("link", name="Run in your browser").click()
        expect(page.get_by_text("Python (Pyodide) | Idle")).to_be_visible(timeout=PATIENCE)
        yield page
        assert {urlsplit(url.removeprefix("blob:")).hostname for url in requests} == {"127.0.0.1"}


def run(lab, code):
    """Run code in the open notebook's kernel, and return its outputs."""
    script = """async code => {
        const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
        const future = kernel.requestExecute({code, stop_on_error: false});
        const outputs = [];
        future.onIOPub = m => outputs.push({output_type: m.header.msg_type, ...m.content});
        await future.done;
        return outputs;
    }"""
    return lab.evaluate(script, code)


def text_of(outputs):
    return "".join(out.get("text") or out.get("data", {}).get("text/plain", "") for out in outputs)


def error_of(outputs):
    return "".join(f"{out['ename']}: {out['evalue']}" for out in outputs if "ename" in out)


def test_chapter_1_gives_the_recorded_numbers(lab, site_folder):
    notebook = nbformat.read(site_folder / "lite" / "files" / "01-idea.ipynb", as_version=4)
    # A cell may fail for want of a package, or of a name that such a cell would have defined.
    excuse = "|".join(["NameError", *(f"No module named '{name}'" for name in UNOBTAINABLE)])
    matched = []
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        outputs = run(lab, cell.source)
        if error := error_of(outputs):
            assert re.search(excuse, error), cell.source
        else:
            assert text_of(outputs) == text_of(cell.outputs), cell.source
            matched.append(cell)
    printed = "".join(text_of(cell.outputs) for cell in matched)
    assert all(distance in printed for distance in ["128.69", "118.22", "16.55", "18.44"])
    assert any("KNNClassifier(" in cell.source and cell.outputs for cell in matched)


def test_the_setup_page_check_runs_from_a_cell(lab):
    setup = (ROOT / "book" / "setup.md").read_text(encoding="utf-8")
    lab.evaluate("jupyterapp.commands.execute('notebook:insert-cell-above').then(() => {})")
    cell = lab.locator(".jp-CodeCell").first
    cell.locator(".cm-content").fill(re.findall(r"```python\n(.*?)```", setup, re.DOTALL)[0])
    lab.keyboard.press("Shift+Enter")
    assert cell.locator(".jp-OutputArea-output").inner_text(timeout=PATIENCE).strip() == "['near']"


def test_the_kernel_has_the_carried_packages(lab):
    assert text_of(run(lab, f"import {', '.join(lite.CARRIED)}; print('found')")) == "found\n"


def test_threadpoolctl_is_quiet(lab):
    code = "from threadpoolctl import threadpool_limits\nwith threadpool_limits(1): print('quiet')"
    strict = "import warnings\nwith warnings.catch_warnings(action='error'): exec"
    outputs = run(lab, f"{strict}({code!r})")
    assert (error_of(outputs), text_of(outputs)) == ("", "quiet\n")
    version = run(lab, "import threadpoolctl; print(threadpoolctl.__version__)")
    assert text_of(version).strip() == threadpoolctl.__version__


def test_the_kernel_has_what_knnlib_imports_late(lab):
    assert error_of(run(lab, "import narwhals, python_calamine")) == ""


def test_the_bar_names_the_packages_that_did_not_arrive(lab):
    notice = "Python started without matplotlib, pandas, scikit_learn, scipy."
    expect(lab.locator("#book-notices")).to_contain_text(notice)


def test_running_a_solution_does_not_show_what_it_prints(lab):
    lab.evaluate("jupyterapp.commands.execute('notebook:insert-cell-above').then(() => {})")
    cell = lab.locator(".jp-CodeCell.jp-mod-active")
    code = "from knnlib.exercises import folded\nwith folded(): print('Corr' + 'ect.')"
    cell.locator(".cm-content").fill(code)
    lab.keyboard.press("Control+Enter")
    expect(cell.locator("summary")).to_be_visible(timeout=PATIENCE)
    expect(cell.get_by_text("Correct.")).to_be_hidden()
    cell.locator("summary").click()
    expect(cell.get_by_text("Correct.")).to_be_visible()


def test_the_kernel_never_asks_a_public_index(lab):
    assert text_of(run(lab, "import piplite; piplite.piplite._PIPLITE_DISABLE_PYPI")) == "True"


def test_32_bit_numpy_gives_the_same_answers(lab, capsys):
    code = """
import numpy as np
from knnlib import KNNClassifier, KNNRegressor, choose_k

rng = np.random.default_rng(0)
X = rng.integers(1, 4, size=(600, 20), dtype=np.int64)  # few values, so that many rows tie
y = X[:, :3].sum(axis=1) % 3
for metric in ["euclidean", "cosine", "mahalanobis"]:
    print(KNNClassifier(metric=metric).fit(X[50:], y[50:]).predict(X[:50]).tolist())
print(KNNRegressor(weights="distance").fit(X[50:], y[50:]).predict(X[:50]).round(6).tolist())
print(choose_k(KNNClassifier(), X, y, ks=[1, 5, 9]).scores.round(6).tolist())
"""
    exec(code, {})
    outputs = run(lab, code)
    assert (error_of(outputs), text_of(outputs)) == ("", capsys.readouterr().out)


def open_chapter_1(context, address):
    page = context.new_page()
    page.goto(f"{address}lite/lab/index.html?path=01-idea.ipynb")
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.context?.isReady")
    return page


def change_json(context, name, change):
    """Serve one of the site's JSON files with a change."""

    def answer(route):
        contents = route.fetch().json()
        change(contents)
        route.fulfill(json=contents)

    context.route(f"**/lite/{name}*", answer)


@pytest.fixture
def context(browser):
    with browser.new_context(service_workers="block") as context:
        context.set_default_timeout(PATIENCE)
        yield context


def test_the_bar_says_that_python_is_loading_and_then_ready(context, local_site):
    change_json(context, "book.json", lambda book: book.update(packages=["knnlib", "numpy"]))
    bar = open_chapter_1(context, local_site).locator("#book-notices")
    expect(bar).to_contain_text("Python is loading")
    bar.get_by_text("Python is ready.").wait_for()
    expect(bar).to_have_text("")


@pytest.fixture
def without_python(context, site):
    """Chapter 1 in a JupyterLite that cannot download Pyodide."""

    def misplace(settings):
        kernel = settings["jupyter-config-data"]["litePluginSettings"][lite.KERNEL_PLUGIN]
        kernel["pyodideUrl"] = "./missing/pyodide.mjs"

    change_json(context, "jupyter-lite.json", misplace)
    return open_chapter_1(context, site)


def test_a_failed_start_is_explained_and_setup_can_be_reached(without_python, context, site):
    page = without_python
    expect(page.locator("#book-notices")).to_contain_text("Python could not start")
    link = page.locator(".jp-RenderedMarkdown a[href*='setup.md']").first
    with context.expect_page() as opened:
        link.click()
    expect(opened.value).to_have_url(re.compile(f"{site}book/setup.html"))


def test_a_saved_chapter_gives_way_to_a_corrected_one_and_is_kept(without_python):
    page = without_python
    notebook = "jupyterapp.shell.currentWidget.context"
    first_cell = f"{notebook}.model.cells.get(0).sharedModel"
    offer = page.get_by_role("button", name="Open the corrected edition")
    original = page.evaluate(f"{first_cell}.getSource()")
    page.evaluate(f"{first_cell}.setSource('saved work'); {notebook}.save()")
    page.wait_for_timeout(1000)
    expect(offer).to_have_count(0)  # a reader's own changes make no new edition

    for work in ["first work", "second work"]:
        page.evaluate(f"{notebook}.model.setMetadata('edition', 'older'); {notebook}.save()")
        offer.wait_for()
        page.evaluate(f"{first_cell}.setSource('{work}')")  # not saved yet
        offer.click()
        page.wait_for_function(
            f"text => {notebook}.isReady && {first_cell}.source === text", arg=original
        )
        assert page.evaluate(f"{notebook}.path") == "01-idea.ipynb"
        expect(offer).to_have_count(0)

    read = "async p => (await jupyterapp.serviceManager.contents.get(p, {content: true})).content"
    for name, work in [("my copy", "first work"), ("my copy 2", "second work")]:
        assert page.evaluate(read, f"01-idea ({name}).ipynb")["cells"][0]["source"] == work
