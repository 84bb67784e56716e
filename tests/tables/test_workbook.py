"""read_table on .xlsx workbooks."""

import datetime
import re
import zipfile

import openpyxl
import pytest

from knnlib import read_table
from knnlib.tables import reading

TABLE = [["a", "b"], [1, "x"]]


def save(folder, change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(sheet)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


def test_title_margin_and_stored_values(tmp_path):
    day = datetime.datetime(2024, 1, 2)
    rows = [["Report"], [], [None, "n", "typed", "day", "ok"]]
    rows += [[None, 1.234, "2,5", day, True], [None, "#N/A", 1.234, None, False]]
    table = read_table(save(tmp_path, data=rows))
    assert table.iloc[0].tolist() == [1.234, 2.5, day, "TRUE"]
    assert table.iloc[1].dropna().to_dict() == {"typed": 1.234, "ok": "FALSE"}


def test_zeros_that_only_the_format_shows_are_kept(tmp_path):
    def pad(sheet):
        sheet["A2"].number_format = "00000"

    assert read_table(save(tmp_path, pad, data=[["zip"], [2134]]))["zip"].tolist() == ["02134"]


def test_several_sheets(tmp_path):
    assert read_table(save(tmp_path, notes=[["Read me"]], empty=[], data=TABLE)).shape == (1, 2)
    path = save(tmp_path, old=TABLE, new=[*TABLE, [2, "y"]])
    with pytest.raises(ValueError, match="several sheets.*sheet='old'"):
        read_table(path)
    with pytest.raises(ValueError, match="no sheet 'nwe'"):
        read_table(path, sheet="nwe")
    assert len(read_table(path, sheet="new")) == 2


def test_a_formula_needs_its_saved_result(tmp_path):
    path = save(tmp_path, data=[["a", "b"], [1, "=A2+1"]])
    with pytest.raises(ValueError, match="cell B2 has a formula with no saved result"):
        read_table(path)
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as new:
        for name in old.namelist():
            content = old.read(name).replace(b"<v />", b"<v>2</v>").replace(b"<v></v>", b"<v>2</v>")
            new.writestr(name, content.replace(b'ref="A1:B2"', b'ref="A1"'))  # a wrong size, too
    assert read_table(tmp_path / "saved.xlsx")["b"].tolist() == [2]


def test_a_small_file_that_unpacks_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 1_000_000)
    path = save(tmp_path, data=TABLE)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 2_000_000)
    with pytest.raises(ValueError, match="unpacks to 2 MB"):
        read_table(path)


def test_a_small_file_that_spans_too_many_cells(tmp_path):
    path = save(tmp_path, lambda sheet: sheet.cell(400, 16_384, "far"), data=[[1, 2]] * 400)
    with pytest.raises(ValueError, match="limit of 5,000,000 cells"):
        read_table(path)


@pytest.mark.parametrize("name", ["text.xlsx", "old.xls"])
def test_other_files_are_refused(tmp_path, name):
    (tmp_path / name).write_text("a,b\n1,2\n")
    with pytest.raises(ValueError, match=f"{name}: this is not"):
        read_table(tmp_path / name)


def rewrite(path, *swaps):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(path.with_stem("new"), "w") as new:
        for name in old.namelist():
            content = old.read(name).decode()
            for pattern, replacement in swaps:
                content = re.sub(pattern, replacement, content)
            new.writestr(name, content)
    return path.with_stem("new")


STRICT = [
    (
        "schemas.openxmlformats.org/spreadsheetml/2006/main",
        "purl.oclc.org/ooxml/spreadsheetml/main",
    ),
    (
        "schemas.openxmlformats.org/officeDocument/2006/rel",
        "purl.oclc.org/ooxml/officeDocument/rel",
    ),
]


@pytest.mark.parametrize("swaps", [STRICT, [("<fill>.*?</fill>", "<fill/>")]])
def test_other_programs_dialects(tmp_path, swaps):
    assert read_table(rewrite(save(tmp_path, data=TABLE), *swaps)).to_numpy().tolist() == TABLE[1:]


def test_a_chart_sheet_and_a_far_colored_cell_are_ignored(tmp_path):
    def decorate(sheet):
        sheet["XFD1"].fill = openpyxl.styles.PatternFill("solid", "FF0000")
        sheet.parent.create_chartsheet("chart").add_chart(openpyxl.chart.BarChart())

    path = save(tmp_path, decorate, data=TABLE + [[1, "x"]] * 400)
    assert read_table(path).shape == (401, 2)
    with pytest.raises(ValueError, match=r"one of \['data'\]"):
        read_table(path, sheet="chart")


@pytest.mark.parametrize("code", [31, 57, 58])
def test_east_asian_date_formats(tmp_path, code):
    path = save(tmp_path, data=[["day"], [datetime.date(2024, 2, 29)]])
    path = rewrite(path, ("<numFmts.*</numFmts>", ""), ('numFmtId="164"', f'numFmtId="{code}"'))
    assert str(read_table(path)["day"][0].date()) == "2024-02-29"


def test_a_zero_that_stands_in_for_a_result(tmp_path):
    path, zero = save(tmp_path, data=[["a", "b"], [1, "=A2-1"]]), ("<v ?/>|<v></v>", "<v>0</v>")
    with pytest.raises(ValueError, match="cell B2 has a formula"):
        read_table(rewrite(path, zero))
    assert read_table(rewrite(path, zero, ('fullCalcOnLoad="1"', "")))["b"].tolist() == [0]


def test_as_typed_shows_percentages(tmp_path):
    def percent(sheet):
        sheet["A2"].number_format = "0.0%"

    path = save(
        tmp_path, percent, data=[["fee", "n", "note"], [0.015, 4, "a\nb"], [0.5, 1.25, 2.5]]
    )
    typed = read_table(path, as_typed=True, text=["note"], line_numbers=True)
    assert typed.to_numpy().tolist() == [["1.5%", "4", "a\nb"], ["0.5", "1.25", "2.5"]]
    assert typed.index.tolist() == [2, 3]
    assert read_table(path, text=["note"])["fee"].tolist() == [0.015, 0.5]
