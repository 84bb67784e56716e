"""The dictionary figure shows the true neighbors of each description, on a phone too."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from knnlib import datasets, explorables


@pytest.fixture(scope="module")
def figure():
    return explorables.words_and_meaning()


@pytest.fixture
def page(browser, figure):
    errors = []
    with browser.new_context(viewport={"width": 320, "height": 700}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.set_content(figure.page())
        yield page
    assert errors == []


def test_both_lists_agree_with_scikit_learn(page, figure):
    entries, _ = datasets.load_wordnet()
    texts = figure.data["descriptions"]
    tfidf = TfidfVectorizer(stop_words="english").fit(entries)
    for side, as_rows in {".main": tfidf.transform, ".side": datasets.wordnet_vectors}.items():
        similarities = cosine_similarity(as_rows(texts), as_rows(entries))
        for text, row in zip(texts, similarities, strict=True):
            page.get_by_label("Description").select_option(text)
            words = [word.rstrip(" ✓") for word in page.locator(f"{side} b").all_inner_texts()]
            shown = [float(n) for n in page.locator(f"{side} .number").all_inner_texts()]
            best = np.sort(row[row > 0])[::-1][:5]
            assert row[entries.index.get_indexer(words)] == pytest.approx(best)
            assert shown == pytest.approx(best, abs=0.0051)
            assert page.evaluate("document.body.scrollWidth") <= 320


def test_the_sentence_and_the_marks_follow_the_choice(page):
    status = page.get_by_role("status")
    assert "by words misses it, and the search by meaning puts it first" in status.inner_text()
    assert page.locator(".answer b").all_inner_texts() == ["earthquake ✓"]
    assert "fall" in page.locator(".main mark").all_inner_texts()
    page.get_by_role("button", name="Next").press("Enter")
    assert "means library" in status.inner_text()
    page.get_by_label("Description").press("End")
    assert "volcano, which is not in this dictionary" in status.inner_text()
    assert page.locator(".answer").count() == 0
    page.get_by_role("button", name="Next").click()
    assert "means dentist" in status.inner_text()


def test_it_is_accessible(page, axe):
    assert axe(page) == []
