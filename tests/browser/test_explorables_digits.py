"""The digit pad reads strokes made by mouse, finger and keyboard, of any size, in any place."""

import numpy as np
import pytest
from playwright.sync_api import expect

from knnlib import explorables

# Digits as SVG paths in a 100 x 100 box; each M starts a stroke.
PLAIN = [
    "M50 0 C10 0 10 100 50 100 C90 100 90 0 50 0",
    "M50 0 V100",
    "M22 25 C25 -10 80 -8 76 30 C72 55 40 75 20 100 H82",
    "M24 12 C60 -18 100 35 45 48 C105 50 75 125 20 88",
    "M30 0 L20 58 H82 M66 0 V100",
    "M76 0 H30 L25 45 C95 15 100 125 20 92",
    "M68 2 C20 10 8 100 52 100 C90 98 85 30 26 64",
    "M18 0 H82 L42 100",
    "M50 47 C5 25 30 0 50 0 C70 0 95 25 50 47 C0 70 25 100 50 100 C75 100 100 70 50 47",
    "M74 18 C55 -20 10 15 28 42 C42 58 72 45 74 18 L70 100",
]
FLAGGED_ONES = [
    "M38 16 L54 0 V100",
    "M28 32 L56 0 L54 100",
    "M22 52 L60 0 V100",
    "M30 38 L68 0 L52 100",
    "M25 36 Q48 25 58 0 V100",
]
NARROW_SEVENS = ["M30 0 H70 L48 100", "M22 4 L72 0 L62 100", "M20 12 L78 0 L45 100"]
# Styles that had no part in choosing the settings in ink.js, though the two flagged 1s prompted
# withFlag. Keep it so: do not tune on them.
OTHER_STYLES = {
    "round 0": "M50 0 A50 50 0 1 0 50.1 0",
    "narrow 0, not closed": "M45 0 C20 20 22 100 50 100 C75 95 78 25 60 8",
    "leaning 1": "M68 0 L35 100",
    "1 with a flag": "M32 22 L55 0 V100",
    "1 with a flag and a foot": "M32 20 L52 0 V100 M28 100 H76",
    "2 with a loop": "M25 20 C50 -20 100 20 55 80 C30 112 5 90 25 74 C45 62 60 95 88 96",
    "2 like a Z": "M20 8 Q50 -5 78 5 L22 98 H85",
    "3 with a flat top": "M22 0 H76 L42 40 C100 35 90 120 20 92",
    "3 in two arcs": "M28 0 C85 0 85 48 40 48 C90 48 90 100 26 100",
    "closed 4": "M64 100 V0 L15 68 H86",
    "4 like a cup": "M22 0 C15 65 60 60 74 35 M76 0 L70 100",
    "5 in two strokes": "M32 2 L26 48 C90 30 85 115 22 95 M32 4 L84 0",
    "5 like an S": "M78 4 C20 -10 10 40 50 46 C95 55 75 115 20 92",
    "6 with a straight back": "M60 0 L28 62 C12 112 85 110 76 68 C70 48 40 48 28 64",
    "6 with a curled top": "M76 14 C50 -20 18 15 22 65 C26 112 80 110 78 68 C74 35 30 40 22 65",
    "crossed 7": "M20 0 H80 L42 100 M36 52 H82",
    "7 with a hook": "M20 22 L22 2 H78 Q60 50 56 100",
    "8 from two circles": "M50 0 A22 22 0 1 0 50.1 0 M50 44 A28 28 0 1 0 50.1 44",
    "8, not closed": "M70 8 C30 -15 10 25 50 50 C90 80 55 108 35 98 C10 80 55 45 80 16",
    "9 with a curled tail": "M77 32 C70 65 22 58 22 30 C22 -10 80 -12 78 38 C80 90 50 115 24 88",
    "9 with a slanted tail": "M76 8 C40 -15 10 30 32 44 C50 52 70 30 76 8 L48 100",
}
# Size, left and top, as shares of the pad.
PLACES = {"large": (0.9, 0.05, 0.05), "small": (0.2, 0.4, 0.4), "off-center": (0.35, 0.62, 0.03)}

POINTS_ALONG = """d => {
    const path = svg("path", {d});
    const points = range(21).map(i => path.getPointAtLength(path.getTotalLength() * i / 20));
    return points.map(({x, y}) => [x, y]);
}"""


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context(viewport={"width": 760, "height": 700}, has_touch=True) as context:
        page = context.new_page()
        page.set_content(explorables.digits().page())
        yield page


def strokes_of(page, path):
    return [np.array(page.evaluate(POINTS_ALONG, f"M{part}")) for part in path.split("M")[1:]]


def on_pad(page, path, place):
    """Clear the pad, and return the path's strokes as points on the screen."""
    page.get_by_role("button", name="Clear").click()
    size, *corner = PLACES[place]
    box = page.locator(".pad").bounding_box()
    return [
        (box["x"], box["y"]) + box["width"] * (corner + size * stroke / 100)
        for stroke in strokes_of(page, path)
    ]


def reading(page):
    return page.locator(".sentence strong").inner_text()


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("digit", range(10))
def test_mouse_strokes_are_recognized(page, digit, place):
    for stroke in on_pad(page, PLAIN[digit], place):
        page.mouse.move(*stroke[0])
        page.mouse.down()
        for point in stroke[1:]:
            page.mouse.move(*point)
        page.mouse.up()
    assert reading(page) == str(digit)


@pytest.mark.parametrize("digit", [2, 4])
def test_finger_strokes_are_recognized(page, digit):
    screen = page.context.new_cdp_session(page)
    for stroke in on_pad(page, PLAIN[digit], "large"):
        for step, (x, y) in enumerate(stroke):
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [dict(x=x, y=y)]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert reading(page) == str(digit)


def test_the_keyboard_draws_and_clears(page):
    page.locator(".pad").focus()
    slant = ["ArrowDown", "ArrowDown", "ArrowDown+ArrowLeft"]
    for key in ["Delete", "Space", *["ArrowRight"] * 7, *slant * 4, "Space"]:
        page.keyboard.press(key)
    assert reading(page) == "7"
    expect(page.locator(".gallery canvas")).to_have_count(5)
    page.keyboard.press("Delete")
    expect(page.locator(".sentence")).to_contain_text("Draw a digit")
    expect(page.locator(".gallery canvas")).to_have_count(0)


def test_a_single_dot_still_gets_a_vote(page):
    page.get_by_role("button", name="Clear").click()
    page.locator(".pad").click()
    expect(page.locator(".sentence")).to_contain_text("of 5 votes")
    assert "NaN" not in page.locator("main").inner_text()


def readings(page, path, rng):
    """What the pad makes of a shape drawn ten times, stretched, tilted and shaky."""
    read = "s => { strokes = s; redraw(); return verdict.textContent; }"
    strokes, answers = strokes_of(page, path), []
    for _ in range(10):
        warp = np.eye(2) + rng.uniform(-0.15, 0.15, (2, 2))
        shaky = [stroke @ warp + rng.normal(0, 1, stroke.shape) for stroke in strokes]
        answers.append(page.evaluate(read, [stroke.tolist() for stroke in shaky]))
    return answers


@pytest.mark.parametrize(("digit", "paths"), [("1", FLAGGED_ONES), ("7", NARROW_SEVENS)])
def test_a_flagged_one_is_told_from_a_seven(page, digit, paths):
    rng = np.random.default_rng(0)
    assert min(readings(page, path, rng).count(digit) for path in paths) >= 9


def test_most_other_styles_are_recognized(page):
    """Run with -s to see the misses."""
    rng = np.random.default_rng(0)
    right = {
        style: sum(answer in style for answer in readings(page, path, rng))
        for style, path in OTHER_STYLES.items()
    }
    print(sum(right.values()), "right;", {style: n for style, n in right.items() if n < 10})
    assert sum(right.values()) >= 0.85 * 10 * len(OTHER_STYLES)
