"""The lecture slides work from disk with no network, fit the screen, and hold live figures."""

import pytest
from playwright.sync_api import expect

from tools.handouts import slides
from tools.notebooks import book_notebooks, read_notebook

LECTURES = [heading["id"] for heading in slides.render(slides.PLAN).select("h3[id^=lecture-]")]
SCREEN = {"width": 1280, "height": 720}
MEASURE = """async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const body = Reveal.getCurrentSlide().querySelector(".body");
    const scale = body.closest(".figure") ? 1 : Number(body.style.scale);
    return {...body.getBoundingClientRect().toJSON(), scale};
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slides")
    slides.write({path.stem: read_notebook(path) for path in book_notebooks()}, folder)
    return folder


@pytest.mark.parametrize("lecture", LECTURES)
def test_a_deck_can_be_paged_through(browser, folder, lecture):
    with browser.new_page(viewport=SCREEN) as page:
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("requestfailed", lambda request: faults.append(request.url))
        page.goto((folder / f"{lecture}.html").as_uri())
        page.wait_for_function("Reveal.isReady()")
        page.evaluate("async () => { await MathJax.startup.promise }")
        expect(page.locator(".math:not(:has(svg)), [data-mjx-error]")).to_have_count(0)
        for _ in range(page.evaluate("Reveal.getTotalSlides()") - 1):
            page.keyboard.press("PageDown")
            if (live := page.locator(".present > .present.live")).count():
                expect(live.locator(".knn-explorable.live")).to_be_visible()
                controls = live.frame_locator("iframe").locator("input, select, button")
                expect(controls.first).to_be_attached()
            box = page.evaluate(MEASURE)
            assert box["left"] >= 0 and box["bottom"] <= SCREEN["height"], page.url
            assert box["scale"] > 0.5, f"The text is too small to read at {page.url}"
            heading = page.locator(".present > .present h2").first
            assert heading.evaluate("h => h.scrollWidth <= h.offsetWidth"), page.url
        assert page.evaluate("Reveal.isLastSlide()") and faults == []
