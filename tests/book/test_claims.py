"""tools.claims passes a sound claim, and fails one that rests on a lucky seed."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools import claims

COINS = "import numpy as np\nSEED = 4\nheads = (np.random.default_rng(SEED).random(20) > 0.5).sum()"


@pytest.fixture
def chapter(tmp_path):
    def save(condition, *cells):
        prose = new_markdown_cell("So.", metadata={"claims": {"the lesson": condition}})
        cells = [new_code_cell(COINS), *cells, prose, new_code_cell("never_reached()")]
        nbformat.write(new_notebook(cells=cells), tmp_path / "chapter.ipynb")
        return tmp_path / "chapter.ipynb"

    return save


def test_a_lucky_claim_holds_at_its_own_seed_and_fails_the_command(chapter, capsys):
    names = {}
    exec(COINS, names)
    assert names["heads"] > 12
    assert claims.main([str(chapter("heads > 12"))]) == 1
    assert "FAILED" in capsys.readouterr().out


def test_a_sound_claim_passes_and_shows_its_values(chapter, capsys):
    assert claims.main([str(chapter("abs(heads - 10) < 8"))]) == 0
    report = capsys.readouterr().out
    assert "10/10" in report and len(set(report.partition("heads:")[2].split()[:10])) > 1


@pytest.mark.parametrize(("condition", "mark"), [("SEED > 1000", "ok"), ("SEED > 2000", "FAILED")])
def test_nine_seeds_are_enough_and_eight_are_not(chapter, condition, mark):
    (tally,), _ = claims.try_claims(chapter(condition))
    assert str(tally).startswith(mark)


def test_a_value_that_is_merely_truthy_proves_nothing(chapter):
    (tally,), _ = claims.try_claims(chapter("heads"))
    assert tally.held == 0


def test_a_cell_that_fails_on_another_seed_is_reported(chapter):
    _, errors = claims.try_claims(chapter("heads > 0", new_code_cell("1 / (SEED - 3000)")))
    assert len(errors) == 1 and "SEED = 3000" in errors[0] and "ZeroDivisionError" in errors[0]


def test_a_figure_is_skipped_unless_its_cell_defines_something(chapter):
    picture = [new_output("display_data", {"image/png": ""})]
    cells = [new_code_cell(source, outputs=picture) for source in ("1 / 0", "kept = True")]
    (tally,), errors = claims.try_claims(chapter("kept", *cells))
    assert (tally.held, errors) == (10, [])
