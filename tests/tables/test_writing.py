import os
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from knnlib import read_table, write_table

RISKY = ["=1+1", "+SUM(A1)", "-2+3", "@x", "#NAME"]


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
def test_round_trip(tmp_path, ending):
    table = pd.DataFrame(
        {
            "=text": [*RISKY, 'Zoë, "北京"\nline'],
            "id": ["001", "002", "003", "004", "005", "006"],
            "number": [-1.5, 0.25, None, 1e-7, 3, 4],
            "day": pd.date_range("2024-01-01", periods=6, unit="us"),
        }
    )
    write_table(table, tmp_path / f"out.{ending}")
    pd.testing.assert_frame_equal(read_table(tmp_path / f"out.{ending}"), table)
    assert os.listdir(tmp_path) == [f"out.{ending}"]


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_only_risky_text_gets_an_apostrophe(tmp_path, dtype):
    text = pd.Series(["=1+1", "a=b", None], dtype=dtype)
    table = pd.DataFrame({"@t": text, "n": -1, "mixed": [-2, "-x", None]})
    write_table(table.set_axis(["=i", "j", "k"]), tmp_path / "out.csv")
    lines = (tmp_path / "out.csv").read_bytes().decode("utf-8").splitlines()
    assert lines == ["\ufeffindex,'@t,n,mixed", "'=i,'=1+1,-1,-2", "j,a=b,-1,'-x", "k,,-1,"]


def test_a_workbook_stores_text_as_text(tmp_path):
    table = pd.DataFrame({"=name": [*RISKY, "#N/A", 12345678901234567, float("inf")]})
    write_table(table, tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"]
    assert [cell.value for cell in cells] == ["=name", *map(str, table["=name"])]
    assert {cell.data_type for cell in cells} == {"s"}


@pytest.mark.parametrize(
    ("name", "bad"),
    [("a.csv", "\ud800"), ("a.xlsx", "\x07"), ("a.xlsx", "\uffff"), ("a.xlsx", "x" * 40_000)],
    ids=["csv", "control", "not XML", "long"],
)
def test_a_failed_write_leaves_the_old_file_whole(tmp_path, name, bad):
    (tmp_path / name).write_text("precious")
    with pytest.raises(ValueError):
        write_table(pd.DataFrame({"x": ["fine"] * 100 + [bad]}, dtype=object), tmp_path / name)
    assert (tmp_path / name).read_text() == "precious"
    assert os.listdir(tmp_path) == [name]


def test_a_table_with_no_rows(tmp_path):
    write_table(pd.DataFrame({"a": pd.Series(dtype=object)}), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text(encoding="utf-8-sig") == '"a"\n'


def test_bad_arguments(tmp_path):
    table = pd.Series([1], name="a")
    with pytest.raises(TypeError, match="needs a DataFrame"):
        write_table([1], tmp_path / "out.csv")
    with pytest.raises(ValueError, match="must end in"):
        write_table(table, tmp_path / "out.xls")
    with pytest.raises(FileNotFoundError, match="no folder"):
        write_table(table, tmp_path / "absent" / "out.csv")


ENDINGS = ["csv", "tsv", "xlsx"]
PIECES = [*"ab1 ,;|\t\n\"'=+-@#_é京", "_x0041_", "NA", "1.5", "\U0001f600"]


def random_text(rng, n):
    return ["".join(rng.choice(PIECES, rng.integers(0, 5))).strip() for _ in range(n)]


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("seed", range(25))
def test_any_text_comes_back(tmp_path, ending, seed):
    rng = np.random.default_rng(seed)
    names = [f"c{j}" for j in range(seed % 3 + 1)]
    table = pd.DataFrame({name: random_text(rng, 12) for name in names})
    table.iloc[(table == "").all(axis=1), 0] = "x"
    write_table(table, tmp_path / f"out.{ending}")
    back = read_table(tmp_path / f"out.{ending}", as_typed=True, text=names, missing=["NA"])
    assert back.to_dict("list") == table.to_dict("list")


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("seed", range(12))
def test_any_values_come_back(tmp_path, ending, seed):
    rng = np.random.default_rng(seed)
    n = 450 if seed == 0 else 15
    table = pd.DataFrame(
        {
            "float": rng.normal(size=n) * 10.0 ** rng.integers(-200, 12, n),
            "limits": rng.choice([np.inf, -np.inf, 0.5], n),
            "whole": rng.integers(-(10**14), 10**14, n),
            "time": pd.to_datetime(rng.integers(-4e9, 4e9, n), unit="s").as_unit("us"),
            "gene": rng.choice(["AA", "Aa", "aa", "a;b", "part_x0041_b"], n),
        }
    )
    table = table[rng.permutation(table.columns)[: 5 if seed == 0 else seed % 5 + 1]]
    table = table.reindex([*range(5), -1, *range(5, n), -1]).reset_index(drop=True)  # blank rows
    write_table(table, tmp_path / f"out.{ending}")
    pd.testing.assert_frame_equal(read_table(tmp_path / f"out.{ending}"), table, check_exact=True)


def test_days_and_short_floats_are_written_plainly(tmp_path):
    table = pd.DataFrame({"day": pd.to_datetime(["2024-01-02"]), "x": np.float32([0.1])})
    write_table(table, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text(encoding="utf-8-sig") == "day,x\n2024-01-02,0.1\n"


def test_an_index_of_years_is_saved(tmp_path):
    write_table(pd.DataFrame({"x": [5, 7]}, index=[2023, 2024]), tmp_path / "out.csv")
    assert read_table(tmp_path / "out.csv").to_dict("list") == {"index": [2023, 2024], "x": [5, 7]}


def test_typed_cells_are_saved_as_their_file_had_them(tmp_path):
    (tmp_path / "in.csv").write_text("fee;n;note\n-1,5%;4;=1+1\n2%;-;-2+3\n")
    typed = read_table(tmp_path / "in.csv", as_typed=True)
    write_table(typed.assign(guess=[0.25, -3.5]), tmp_path / "out.csv", like=typed)
    lines = (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines == ["fee;n;note;guess", "-1,5%;4;'=1+1;0,25", "2%;-;'-2+3;-3,5"]


def test_a_protected_or_open_file_is_left_alone(tmp_path, monkeypatch):
    def locked(*paths):
        raise PermissionError(13, "Access is denied")

    path, table = tmp_path / "out.csv", pd.DataFrame({"a": [1]})
    path.write_text("precious")
    monkeypatch.setattr(os, "replace", locked)
    with pytest.raises(PermissionError, match="open in Excel"):
        write_table(table, path)
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="write-protected"):
        write_table(table, path)
    assert (path.read_text(), os.listdir(tmp_path)) == ("precious", ["out.csv"])


# What version 1.0 wrote, after its byte-order mark.
OLD_FILES = [
    ('x\r\na;b\r\n""\r\nc;d\r\n', {"x": ["a;b", "", "c;d"]}),
    ("home address\r\n12 Main\r\n3 High\r\n", {"home address": ["12 Main", "3 High"]}),
    ("'=t,n\r\n'-5,inf\r\n'@x,-1.125\r\n", {"=t": ["-5", "@x"], "n": [np.inf, -1.125]}),
    ('a,b\r\n"x\ny",1\r\n"say ""hi""",2\r\n', {"a": ["x\ny", 'say "hi"'], "b": [1, 2]}),
]


@pytest.mark.parametrize(("text", "wanted"), OLD_FILES)
def test_files_from_version_1_open_whole(tmp_path, text, wanted):
    (tmp_path / "old.csv").write_bytes(text.encode("utf-8-sig"))
    assert read_table(tmp_path / "old.csv").fillna("").to_dict("list") == wanted


def test_a_workbook_from_version_1_opens_whole():
    table = read_table(Path(__file__).with_name("version1.xlsx"))
    assert table.to_dict("list") == {
        "=t": ["=1+1", "Zoë"],
        "id": ["007", "008"],
        "n": [1.125, np.inf],
        "day": [pd.Timestamp("2024-01-02"), pd.Timestamp("2024-03-04 05:06")],
    }
