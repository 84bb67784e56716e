"""Each explorable gives knnlib's answers, by mouse, touch and keyboard, and fits its host page."""

from contextlib import ExitStack

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from knnlib import KNNClassifier, choose_k, datasets, explorables
from tools import stills

NAMES = [*stills.NAMES, "decision_regions"]
AWKWARD = ["<b>bold</b>", "</script><!--", '$5-$10 & "up"', "naïve 猫" + "w" * 60]


def make(name):
    if name != "decision_regions":
        return getattr(explorables, name)()
    rows = np.random.default_rng(0).normal([0, 1.7e9], [1e-4, 50], (40, 2))
    return explorables.decision_regions(pd.DataFrame(rows, columns=AWKWARD[::3]), AWKWARD * 10)


@pytest.fixture
def show(browser):
    """show(explorable) puts it in a bare host page and returns its frame. Any error fails."""
    errors = []
    with ExitStack() as cleanup:

        def open_page(explorable, width=760, **options):
            size = {"width": width, "height": 1000}
            page = cleanup.enter_context(browser.new_context(viewport=size, **options)).new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.on("request", lambda request: errors.append(request.url))
            host = '<!DOCTYPE html><html lang="en"><title>Host</title><body style="margin: 0">'
            page.set_content(host + explorable._repr_html_())
            return page.frames[1]

        yield open_page
    assert errors == []


def sentence(frame):
    return frame.get_by_role("status").inner_text().replace("\N{NO-BREAK SPACE}", " ")


def slide(frame, name, *keys):
    for key in keys:
        frame.get_by_role("slider", name=name).press(key)


def screen_point(frame, point):
    box = frame.locator(".main .area").bounding_box()
    across, down = frame.evaluate("point => plot.pixel(point)", point)
    return box["x"] + across, box["y"] + down


def assert_vote_matches(frame, model, query):
    """The bars and the sentence on the page are what the fitted model says."""
    counts = [float(text) for text in frame.locator(".tally .number").all_inner_texts()]
    assert counts == pytest.approx(model.k * model.predict_proba([query])[0], abs=0.006)
    assert frame.locator(".sentence strong").first.inner_text() == model.predict([query])[0]


def training_data(explorable):
    data = explorable.data
    return np.array(data["rows"]), np.array(data["classes"])[data["labels"]]


def test_the_shared_routine_agrees_with_knnlib_on_ties(show):
    frame = show(explorables.films())
    rng = np.random.default_rng(0)
    run = """([rows, labels, queries, k]) =>
        queries.map(query => classify(euclidean(rows, query), k, labels, 3))"""
    rules_used = set()
    for n in [3, 4, 6, 9, 30] * 6:
        # Tenths on a small grid: many exact ties, and many that differ only by rounding.
        X, queries = rng.integers(0, 4, (n, 2)) / 10, rng.integers(0, 7, (25, 2)) / 20
        y = np.append([0, 1, 2], rng.integers(0, 3, n - 3))
        for k in {1, 2, 3, n // 2, n}:
            model = KNNClassifier(k=k).fit(X, y)
            results = frame.evaluate(run, [X.tolist(), y.tolist(), queries.tolist(), k])
            assert [result["winner"] for result in results] == model.predict(queries).tolist()
            votes = np.array([result["votes"] for result in results])
            np.testing.assert_allclose(votes / k, model.predict_proba(queries), atol=1e-12)
            rules_used |= {result["decidedBy"] for result in results}
    assert rules_used == {"votes", "nearest", "size", "order"}


def test_films_follow_the_mouse(show):
    frame = show(explorables.films())
    mouse = frame.page.mouse
    frame.locator(".query").hover()
    mouse.down()
    mouse.move(*screen_point(frame, [2, 102]), steps=3)
    assert "2 fights and 102 kisses is romance, with 2 of 3 votes" in sentence(frame)
    mouse.move(*screen_point(frame, [101, 20]), steps=3)
    mouse.up()
    mouse.move(*screen_point(frame, [50, 50]))
    distances = frame.locator(".ranking .number").all_inner_texts()
    assert distances == ["16.55", "18.44", "118.22", "128.69"]
    slide(frame, "Neighbors", "End")
    assert "is action, with 2 of 4 votes. The vote is tied" in sentence(frame)


def test_films_follow_the_keyboard(show):
    frame = show(explorables.films())
    for key in ["Tab", "Tab", "Space", "Tab", *["Shift+ArrowLeft"] * 10, "ArrowUp"]:
        frame.page.keyboard.press(key)
    assert "20 fights and 46 kisses is romance" in sentence(frame)
    expect(frame.locator("canvas.regions")).to_be_visible()


def test_films_follow_a_finger(show):
    frame = show(explorables.films(), width=375, has_touch=True)
    frame.page.touchscreen.tap(*screen_point(frame, [100, 20]))
    assert "100 fights and 20 kisses is action" in sentence(frame)
    screen = frame.page.context.new_cdp_session(frame.page)
    for kind, film in [("Start", [100, 20]), ("Move", [90, 60]), ("Move", [10, 100])]:
        x, y = screen_point(frame, film)
        touch = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert "10 fights and 100 kisses is romance" in sentence(frame)


@pytest.mark.parametrize(
    "metric", ["manhattan", "euclidean", "chebyshev", "minkowski", "seuclidean", "mahalanobis"]
)
def test_each_distance_is_knnlibs(show, metric):
    explorable = explorables.distances()
    frame = show(explorable)
    frame.locator(f"[value={metric}]").check()
    model = KNNClassifier(k=9, metric=metric, p=3).fit(*training_data(explorable))
    length = "(FROM_SPREAD[metric.value] ?? minkowski(p.value))"
    for query in [[1.9, 0.3], [-2, -1], [0.5, 2]]:
        frame.page.mouse.click(*screen_point(frame, [0, -4]))
        frame.page.mouse.click(*screen_point(frame, query))
        assert_vote_matches(frame, model, query)
        found = frame.evaluate(f"classifyBy({length}).voters.map(voter => voter.distance)")
        np.testing.assert_allclose(found[:9], model.kneighbors([query])[0][0])


def test_sliding_p_changes_the_ball_and_the_name(show):
    frame = show(explorables.distances())
    ball = frame.locator(".side .ball")
    diamond = ball.get_attribute("d")
    slide(frame, "Minkowski's power", "End")
    assert "By Chebyshev distance" in sentence(frame)
    assert ball.get_attribute("d") != diamond
    slide(frame, "Minkowski's power", "Home")
    assert "with p = 0.5" in sentence(frame)


@pytest.mark.parametrize("scale", [None, "minmax", "standard"])
def test_stretching_and_scaling_match_knnlib(show, scale):
    explorable = explorables.scaling()
    X, y = training_data(explorable)
    frame = show(explorable)
    frame.locator(f"[value={scale or 'none'}]").check()
    for key, stretch in [("Home", [1, 1]), ("End", [10_000, 1])]:
        slide(frame, "Stretch bill length", key)
        model = KNNClassifier(k=9, scale=scale)
        accuracy = choose_k(model, X * stretch, y, ks=[9], folds="loo").scores.item()
        assert f"{accuracy:.1%} right" in sentence(frame)
        query = np.multiply(explorable.data["query"], stretch)
        assert_vote_matches(frame, model.fit(X * stretch, y), query)


def test_the_curves_match_knnlib(show):
    explorable = explorables.choosing_k()
    X, y = training_data(explorable)
    validation = explorable.data["validation"]
    held_out = validation["rows"], np.array(validation["classes"])[validation["labels"]]
    frame = show(explorable)
    models = [KNNClassifier(k=k).fit(X, y) for k in range(1, 201)]
    scores = frame.evaluate("scores")
    assert scores["training"] == pytest.approx([model.score(X, y) for model in models])
    assert scores["validation"] == pytest.approx([model.score(*held_out) for model in models])
    slide(frame, "Neighbors", "End")
    assert f"k = 200, training accuracy is {models[-1].score(X, y):.1%}" in sentence(frame)


@pytest.mark.parametrize("way", ["mouse", "touch", "keyboard", "button"])
def test_a_mislabeled_point_makes_an_island_that_a_larger_k_removes(show, way):
    frame = show(explorables.choosing_k(), has_touch=True)
    if way == "mouse":
        frame.page.mouse.click(*screen_point(frame, [-1, 1.4]))
    elif way == "touch":
        frame.page.touchscreen.tap(*screen_point(frame, [-1, 1.4]))
    elif way == "keyboard":
        for key in [*["Shift+ArrowUp"] * 3, *["Shift+ArrowLeft"] * 2, "Enter"]:
            frame.locator(".cross").press(key)
    else:
        frame.get_by_role("button", name="Add a mislabeled point").click()
    painted_as_labeled = """() => {
        const [x, y] = plot.pixel(training.rows.at(-1));
        const [red] = document.querySelector("canvas").getContext("2d").getImageData(x, y, 1, 1).data;
        const color = getComputedStyle(document.body).getPropertyValue(`--class${training.labels.at(-1)}`);
        return red === parseInt(color.slice(1, 3), 16);
    }"""  # noqa: E501
    assert "Your mislabeled point wins" in sentence(frame)
    frame.wait_for_function(painted_as_labeled)
    slide(frame, "Neighbors", *["ArrowRight"] * 8)
    assert "Your mislabeled point is outvoted" in sentence(frame)
    assert not frame.evaluate(painted_as_labeled)
    frame.get_by_role("button", name="Reset").click()
    assert "mislabeled" not in sentence(frame)


def test_a_mislabeled_point_takes_no_credit_when_its_class_wins_everywhere(show):
    frame = show(explorables.choosing_k())
    frame.page.mouse.click(*screen_point(frame, [1, -1]))  # among the B, so it is labeled A
    assert "Your mislabeled point wins" in sentence(frame)
    slide(frame, "Neighbors", "End")
    assert "Your mislabeled point changes nothing" in sentence(frame)
    frame.page.mouse.click(*screen_point(frame, [0.5, -1]))
    assert "overturn the vote at 0 of their spots" in sentence(frame)


def swipe(page, start, step):
    screen = page.context.new_cdp_session(page)
    for n in range(9):
        touch = [dict(zip("xy", np.add(start, np.multiply(step, n)).tolist(), strict=True))]
        kind = "touchMove" if n else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touch})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_slides_and_taps_a_slider_but_a_scroll_leaves_it_alone(show):
    frame = show(explorables.dating(), width=375, has_touch=True)
    page, slider = frame.page, frame.get_by_role("slider", name="Neighbors")
    page.set_viewport_size({"width": 375, "height": 600})
    box = slider.bounding_box()
    left = (box["x"] + 8, box["y"] + box["height"] / 2)
    swipe(page, left, ((box["width"] - 16) / 8, 1))
    expect(frame.get_by_role("status")).to_contain_text("of 9 votes")
    page.touchscreen.tap(*left)
    expect(frame.get_by_role("status")).to_contain_text("of 1 vote")
    swipe(page, np.add(left, (200, 0)), (2, -15))
    page.wait_for_function("scrollY > 50")
    expect(slider).to_have_value("0")


@pytest.mark.parametrize("name", stills.NAMES)
def test_on_a_phone_the_result_is_on_screen_with_every_slider(show, name):
    frame = show(make(name), width=343)
    result = frame.get_by_role("status").bounding_box()
    for slider in frame.get_by_role("slider").all():
        assert result["y"] + result["height"] - slider.bounding_box()["y"] < 620


def test_the_dating_sliders_give_knnlibs_verdict_and_voters(show):
    X, y = datasets.load_dating()
    frame = show(explorables.dating())
    slide(frame, "Flyer miles", *["ArrowRight"] * 12)
    slide(frame, "Gaming", *["ArrowLeft"] * 5)
    slide(frame, "Ice cream", "End")
    query = [56_000, 9.5, 1.7]
    for scale in ["minmax", None]:
        frame.get_by_role("switch").set_checked(scale is not None)
        model = KNNClassifier(k=5, scale=scale).fit(X.to_numpy(), y)
        assert_vote_matches(frame, model, query)
        miles = [f"{value:,}" for value in X["miles"].iloc[model.kneighbors([query])[1][0]]]
        assert frame.locator("td:nth-child(2)").all_inner_texts() == miles


def test_a_readers_own_columns_get_knnlibs_leave_one_out_scores(show):
    X, y = datasets.load_penguins()
    X = X[["flipper_length_mm", "body_mass_g"]]
    explorable = explorables.decision_regions(X, y)
    frame = show(explorable)
    for scale in ["standard", None]:
        frame.get_by_role("switch").set_checked(scale is not None)
        result = choose_k(KNNClassifier(scale=scale), X, y, ks=range(1, 102), folds="loo")
        assert frame.evaluate("scores.validation") == pytest.approx(result.scores[0])


def test_the_peak_is_found_between_the_sliders_values_and_can_be_reached(show):
    rng = np.random.default_rng(0)
    X = rng.integers(0, 12, (150, 2))  # with many ties
    y = np.where(X.sum(axis=1) + rng.normal(0, 5, 150) > 11, "yes", "no")
    model = KNNClassifier(scale="standard")
    scores = choose_k(model, X, y, ks=range(1, 102), folds="loo").scores[0]
    peak = 101 - scores[::-1].argmax()
    explorable = explorables.decision_regions(X, y)
    assert peak not in explorable.data["ks"]
    frame = show(explorable)
    assert frame.evaluate("scores.validation") == pytest.approx(scores)
    assert f"peaks at k = {peak}, with {scores.max():.1%}" in sentence(frame)
    steps = sum(5 < k < peak for k in explorable.data["ks"]) + 1
    slide(frame, "Neighbors", *["ArrowRight"] * steps)
    assert f"With k = {peak}," in sentence(frame)


@pytest.mark.parametrize(("many", "few"), [("no", "yes"), ("yes", "no")])
def test_rows_on_one_spot_look_like_their_commonest_class(show, many, few):
    X = [[1950, 1]] * 15 + [[1990, 2], [2020, 3]]
    frame = show(explorables.decision_regions(X, [few, *[many] * 14, "no", "yes"]))
    outer, inner = frame.locator(".piled").all()
    assert f"class{int(many == 'yes')}" in outer.get_attribute("class")
    assert outer.bounding_box()["width"] > 2 * inner.bounding_box()["width"] > 6
    assert "2000" in frame.locator(".main .tick.below").all_text_contents()


def test_a_readers_labels_stay_text(show):
    frame = show(make("decision_regions"))
    assert frame.locator(".main .legend span").all_inner_texts() == sorted(AWKWARD)
    assert frame.locator(".main .axis0").inner_text() == AWKWARD[0]
    assert frame.page.locator("img").evaluate("image => image.naturalWidth") > 0


def test_the_smallest_data_works(show):
    frame = show(explorables.decision_regions([[1, 5], [2, 5]], ["a", "b"]))
    frame.get_by_role("button", name="Add a mislabeled point").click()
    assert "training accuracy is" in sentence(frame)
    assert "NaN" not in frame.locator("main").inner_html()


@pytest.mark.parametrize("name", NAMES)
def test_nothing_is_clipped_at_any_width(show, name):
    frame = show(make(name))
    fits = """() => Math.abs(document.body.offsetHeight - innerHeight) <= 1
        && [...document.querySelectorAll("main *:not(.area svg *), .tick")].every(node => {
            const {left, right, bottom} = node.getBoundingClientRect();
            return left >= 0 && right <= innerWidth && bottom <= innerHeight;
        })
        && [...document.querySelectorAll(".side, .controls")].every(
            node => node.scrollWidth <= node.clientWidth + 4)"""
    for width in [1400, 300, 375, 559, 560, 700]:
        frame.page.set_viewport_size({"width": width, "height": 1000})
        frame.wait_for_function(f"innerWidth === {min(width, 820)}")
        frame.wait_for_function(fits, timeout=10_000)


@pytest.mark.parametrize("name", NAMES)
def test_both_themes_are_followed_and_accessible(show, axe, name):
    frame = show(make(name), color_scheme="dark")
    root = frame.locator("html")
    expect(root).to_have_css("color-scheme", "dark")
    assert axe(frame.page) == []
    frame.page.evaluate("document.documentElement.dataset.theme = 'light'")
    expect(root).to_have_css("background-color", "rgb(255, 255, 255)")
    assert axe(frame.page) == []


@pytest.mark.parametrize("name", NAMES)
def test_print_shows_the_still_instead(show, name):
    page = show(make(name)).page
    expect(page.locator("img")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator("img")).to_be_visible()
    expect(page.locator("iframe")).to_be_hidden()


def test_a_figure_that_loads_while_hidden_appears_when_shown(show):
    """JupyterLab hides cells that are out of view."""
    page = show(explorables.films()).page
    page.set_content(f"<section hidden>{explorables.films()._repr_html_()}</section>")
    page.evaluate("document.querySelector('section').hidden = false")
    expect(page.frame_locator("iframe").get_by_role("status")).to_be_in_viewport(ratio=1)
