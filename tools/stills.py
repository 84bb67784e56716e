"""Retake the explorables' stills with the Chromium on PATH: python -m tools.stills [NAME ...]."""

import io
import shutil
import sys

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from knnlib import explorables
from knnlib.explorables.page import FOLDER

# The book's own figures, which take no arguments.
NAMES = [name for name in explorables.__all__ if name not in ("Explorable", "decision_regions")]


def take_still(browser: Browser, name: str) -> None:
    """Save a screenshot of one explorable as it opens, in few colors to keep it small."""
    page = browser.new_page(viewport={"width": 700, "height": 900}, device_scale_factor=2)
    page.set_content(getattr(explorables, name)().page())
    page.wait_for_timeout(1000)  # Decision regions sharpen after a pause.
    picture = Image.open(io.BytesIO(page.locator("body").screenshot())).convert("RGB")
    small = picture.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=1)
    small.save(FOLDER / "stills" / f"{name}.png", optimize=True, dpi=(220, 220))
    page.close()


def main() -> None:
    """Retake those that are named, or all."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in sys.argv[1:] or NAMES:
            take_still(browser, name)


if __name__ == "__main__":
    main()
