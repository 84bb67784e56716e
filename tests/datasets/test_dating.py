import pandas as pd
import pytest

from knnlib import KNNClassifier, choose_k, datasets

LINES = "40000\t8.25\t0.5\tlargeDoses\n9000\t2.125\t1.75\tsmallDoses\n70000\t11\t1\tdidntLike\n"
FORMS = {
    "classic": LINES,
    "numbers": LINES.replace("largeDoses", "3")
    .replace("smallDoses", "2")
    .replace("didntLike", "1"),
    "german": LINES.replace("\t", ";").replace(".", ",").replace("000;", ".000;"),
    "title and header": "Dates\n\nMiles\tGames\tDessert\tVerdict\n" + LINES,
    "title": "My dates\n" + LINES,
    "loose": LINES.replace("\t", " , ")
    .replace("\n", "\r\n\r\n")
    .replace("didntLike", "Didn’t like"),
    "percent": LINES.replace("8.25", "8.25%").replace("2.125", "2.125%").replace("\t11", "\t11%"),
    "reordered": "Label,Gaming,Ice cream,Miles\n3,8.25,.5,40000\n2,2.125,1.75,9000\n1,11,1,70000",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_table(tmp_path, form):
    (tmp_path / "dates.txt").write_bytes(FORMS[form].encode("utf-16"))
    X, y = datasets.load_dating(tmp_path / "dates.txt")
    wanted = {
        "miles": [40000, 9000, 70000],
        "gaming": [8.25, 2.125, 11],
        "ice_cream": [0.5, 1.75, 1],
    }
    pd.testing.assert_frame_equal(X, pd.DataFrame(wanted))
    assert list(y) == ["largeDoses", "smallDoses", "didntLike"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("9000", "9OOO", "line 2 has '9OOO'"),
        ("40000", "4OOOO", "line 1 has '4OOOO'"),
        ("\t1.75", "", "line 2 has 3 cells"),
        ("\t8.25\t0.5\tlargeDoses", "", "line [12] has"),
        ("1.75", "NA", "line 2 has no ice_cream"),
        ("1.75", "inf", "line 2 has no ice_cream"),
        ("didntLike", "4", "line 3 has the label '4'"),
    ],
)
def test_a_fault_names_the_file_and_line(tmp_path, old, new, message):
    (tmp_path / "dates.txt").write_text(LINES.replace(old, new))
    with pytest.raises(ValueError, match=f"dates.txt: {message}"):
        datasets.load_dating(tmp_path / "dates.txt")


def test_a_label_may_have_a_final_period_or_full_width_letters(tmp_path):
    text = LINES.replace("didntLike", "didntLike.").replace("large", "ｌａｒｇｅ")
    (tmp_path / "dates.txt").write_text(text, encoding="utf-8")
    assert {"didntLike", "largeDoses"} <= set(datasets.load_dating(tmp_path / "dates.txt")[1])


def test_the_shipped_file_is_the_simulation():
    X, y = datasets.simulate_dating()
    for loaded, labels in datasets.load_dating(), datasets.load_dating(datasets.dating_file()):
        pd.testing.assert_frame_equal(loaded, X)
        assert list(labels) == list(y)


def test_a_fresh_simulation_needs_scaling():
    X, y = datasets.simulate_dating(2000, seed=5)
    raw, scaled = (choose_k(KNNClassifier(scale=s), X, y, ks=[3]) for s in (None, "minmax"))
    assert (raw.best_score, scaled.best_score) == pytest.approx((0.80, 0.96), abs=0.025)


@pytest.mark.parametrize("name", ["datingTestSet.txt", "datingTestSet2.txt"])
def test_classic_error_counts(classic, name):
    X, y = datasets.load_dating(classic / name)

    def errors(k, scale):
        model = KNNClassifier(k=k, scale=scale).fit(X[100:], y[100:])
        return (model.predict(X[:100]) != y[:100]).sum()

    assert X.shape == (1000, 3)
    assert [errors(k, "minmax") for k in (1, 3, 4, 5)] == [8, 5, 4, 5]
    assert errors(3, None) == 24
    model = KNNClassifier(k=3, scale="minmax").fit(X, y)
    assert model.predict([[44000, 12, 0.5]]).tolist() == ["largeDoses"]
