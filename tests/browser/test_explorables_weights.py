"""The figure of the learned weights gives knnlib's answers, and learns."""

import numpy as np
from playwright.sync_api import expect

from knnlib import KNNClassifier, choose_k, explorables


def test_it_starts_with_knnlib_s_accuracy_and_learns_to_ignore_the_lottery(browser):
    figure = explorables.weights()
    X, y = np.array(figure.data["rows"]), figure.data["labels"]
    equal = choose_k(KNNClassifier(scale="standard"), X, y, ks=[9], folds="loo").best_score
    with browser.new_context() as context:
        page = context.new_page()
        page.clock.install()
        page.set_content(figure.page())
        accuracy, lottery = page.locator(".sentence strong").first, page.locator(".number").nth(2)
        expect(accuracy).to_have_text(f"{equal:.1%}")
        expect(lottery).to_have_text("86%")
        page.get_by_role("button", name="Let it learn").click()
        page.clock.run_for(5000)
        assert float(accuracy.inner_text()[:-1]) > 95
        assert int(lottery.inner_text()[:-1]) < 15
        page.get_by_role("button", name="Equal weights").click()
        expect(accuracy).to_have_text(f"{equal:.1%}")
