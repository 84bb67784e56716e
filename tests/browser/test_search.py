"""A search leads to the passage, from a server or from disk."""

import pytest
from playwright.sync_api import expect


def search(page, query):
    page.locator(".bd-search-container input").fill(query)
    return page.locator("#search-results li")


@pytest.mark.parametrize("width", [375, 1280])
def test_a_hit_lands_on_its_passage_with_the_word_marked(visit, axe, width):
    page = visit("book/index", {"width": width, "height": 740})
    page.keyboard.press("Control+k")
    page.locator("input[type=search]:visible").fill("standard error")
    page.keyboard.press("Enter")
    expect(page.locator(".search-summary")).to_contain_text("sections for “standard error”")
    assert not axe(page)
    page.locator("#search-results a[href*='05-choosing-k'][href*='#passage']").last.click()
    page.wait_for_load_state("networkidle")
    page.wait_for_timeout(1000)
    assert page.evaluate("scrollY") > 2000
    expect(page.locator(":target")).to_be_in_viewport()
    expect(page.locator(":target mark").first).to_be_visible()
    page.go_back()
    expect(page.locator("#search-results li").first).to_be_visible()


def test_other_spellings_and_forms_find_the_same(visit):
    page = visit("search")
    for typed, printed in [
        ("neighbour", "neighbors"),
        ("standardise", "standardized"),
        ("centre", "center"),
        ("mahal", "Mahalanobis"),
    ]:
        found = search(page, typed).all_inner_texts()
        assert found == search(page, printed).all_inner_texts() != []


def test_excerpts_are_prose_or_code_and_give_no_answers_away(visit):
    page = visit("search")
    for query in ["scaling", "KNNClassifier", "quite", "numpy", "solution"]:
        for excerpt in search(page, query).locator("p").all_inner_texts():
            assert excerpt.strip("… ")
            assert not any(part in excerpt for part in ["Not quite.", "as np", "# Solution", "\\("])
    expect(search(page, "choose_k").first).to_contain_text("choose_k")


def test_a_query_stays_text_and_a_miss_says_so(visit):
    page = visit("search")
    expect(search(page, "<b>zebrafish</b> (*")).to_have_count(0)
    expect(page.locator(".search-summary")).to_contain_text("all of “<b>zebrafish</b> (*”")


def test_search_works_from_disk(browser, site_folder):
    with browser.new_page() as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((site_folder / "search.html").resolve().as_uri())
        search(page, "Mahalanobis").locator("a[href*='02-distance']").first.click()
        expect(page.locator(":target mark").first).to_be_in_viewport()
        assert errors == []
