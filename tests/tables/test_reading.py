"""read_table on text files: every form gives the clean table, or an error that names the fix."""

import numpy as np
import pandas as pd
import pytest

from knnlib import read_table
from knnlib.tables import columns, grid, reading

CLEAN = """id,joined,amount,city,paid
007,2024-01-15,1234.5,São Paulo,Yes
008,2024-02-03,-20.25,Köln,No
010,2024-03-28,,Köln,Yes
011,2023-12-01,3,,Yes
"""
GERMAN = CLEAN.replace(",", ";").replace("1234.5", "1.234,5").replace("20.25", "20,25")
EXPECTED = pd.DataFrame(
    {
        "id": ["007", "008", "010", "011"],
        "joined": pd.to_datetime(["2024-01-15", "2024-02-03", "2024-03-28", "2023-12-01"]).as_unit(
            "us"
        ),
        "amount": [1234.5, -20.25, None, 3],
        "city": ["São Paulo", "Köln", "Köln", float("nan")],
        "paid": ["Yes", "No", "Yes", "Yes"],
    }
)


def dated(spelling):
    text = CLEAN
    for day in EXPECTED["joined"]:
        text = text.replace(day.strftime("%Y-%m-%d"), day.strftime(spelling))
    return text


FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "spaces in thousands": GERMAN.replace("1.234", "1\u202f234"),
    "quoted thousands": CLEAN.replace("1234.5", '"1,234.5"'),
    "money": CLEAN.replace("1234.5", '"$1,234.50"').replace("-20.25", "($20.25)"),
    "accents apart": CLEAN.replace("ö", "o\u0308"),
    "full-width digits": CLEAN.replace("1234.5", "１２３４．５"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "stray spaces": CLEAN.replace(",", " , ").replace("Köln", '"Köln"'),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,,,\n"),
    "title": "Members\n\n" + CLEAN,
    "padded title": "Members,,,,\nExported:,2024,,,\n,,,,\n" + CLEAN,
    "title with commas": "Members, North, 2024\n" + CLEAN,
    "title above decimal commas": "Members, North, 2024\n" + GERMAN,
    "separator hint": "sep=;\n" + GERMAN,
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "spellings": CLEAN.replace("Paulo,Yes", "Paulo,yes ").replace("3,,", "3,N/A,"),
    "day first": dated("%d.%m.%Y"),
    "month first": dated("%m/%d/%y"),
    "month names": dated('"%b %d, %Y"'),
    "times": dated("%Y-%m-%dT02:00:00+02:00"),
    **{
        f"blank {word}": CLEAN.replace(",,", f",{word},")
        for word in ["NA", "n/a", "?", "-", "#N/A"]
    },
}


@pytest.fixture
def read(tmp_path):
    def save_and_read(text, saved_as="utf-8", /, **options):
        (tmp_path / "table.csv").write_bytes(text.encode(saved_as))
        return read_table(tmp_path / "table.csv", **options)

    return save_and_read


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_table(read, form):
    pd.testing.assert_frame_equal(read(FORMS[form]), EXPECTED)


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_one_accent_in_a_tiny_file(read, saved_as):
    for word in ["é", "Zoë", "£", "½", "ÿ", "ß", "°C", "Ærø", "œuf", "it’s", "a – b", "µg", "€uro"]:
        for ending in ["", "\r\n"]:
            assert read(f"a,b\r\n1,{word}{ending}", saved_as)["b"].tolist() == [word]


@pytest.mark.parametrize(
    "words",
    [
        "café été",
        "ß é ÿ ½",
        "João ação preço",
        "Größe weiß",
        "“café” été…",
        "¿Él? SÃO AÇÃO",
        "päivää ääni",
        "3\xa0€ «\xa0oui\xa0»",
    ],
)
def test_western_words_never_pass_for_another_script(read, words):
    cells = words.split(" ") * 20
    table = read("n\tx\n" + "".join(f"0.25\t{cell}\n" for cell in cells), "cp1252", text="x")
    assert table["x"].tolist() == cells


def test_an_accent_far_into_a_windows_file(read):
    assert read("a,b\n" + f"1,{'x' * 100}\n" * 3000 + "2,é\n", "cp1252")["b"].iloc[-1] == "é"


def test_other_scripts_and_encodings(read):
    text = "名前,n\n東京,1\nМосква,2\n"
    for table in read(text), read(text, "utf-16"), read(text, "shift_jis", encoding="shift_jis"):
        assert table["名前"].tolist() == ["東京", "Москва"]
    with pytest.raises(ValueError, match="not text in utf-8"):
        read(CLEAN, "cp1252", encoding="utf-8")


# The file, what the error says, the argument that settles it, and column x with that argument.
AMBIGUOUS = [
    ("x;y\n1.234;a\n", "line 2 has '1.234'.*decimal=", {"decimal": ","}, [1234]),
    ("x\ty\n1,234\ta\n", "line 2 has '1,234'.*decimal=", {"decimal": ","}, [1.234]),
    ("x\n01/02/2024\n", "line 2.*dayfirst=", {"dayfirst": True}, [pd.Timestamp("2024-02-01")]),
    (
        "x\n1\n2\n3O\n",
        r"line 4 has '3O' in column 'x'.*text=\['x'\]",
        {"text": "x"},
        ["1", "2", "3O"],
    ),
    ("x\n1\n22\n03\n", "line 4.*leading zero.*numbers=", {"numbers": ["x"]}, [1, 22, 3]),
    ("x\nEU\nNA\n", "line 3.*not_missing=", {"not_missing": ["NA"]}, ["EU", "NA"]),
    ("1,a\n2,b\n", "line 1 looks like data.*names=", {"names": ["x", "y"]}, [1, 2]),
    ("x,2020\na,5\n", "line 1 looks like data.*header=1", {"header": 1}, ["a"]),
    ("x,,z\n1,2,3\n", "no name for column 2.*header=1", {"header": 1}, [1]),
    ("x,x\n1,2\n", "two columns 'x'.*names=", {"names": ["x", "y"], "header": 1}, [1]),
    ("y,x\na,1\nTotal,1\n", "line 3 looks like a total.*footer=1", {"footer": 1}, [1]),
    ("x,y\n1,2\nSource: us\n", "line 3 has 1 cell.*footer=", {"footer": 1}, [1]),
    ("y,x\na,1\nSource: us,\n", "line 3 looks like a note.*footer=1", {"footer": 1}, [1]),
    ("y,x\n甲,10\n乙,20\n合计,30\n", "line 4.*footer=1", {"footer": 1}, [10, 20]),
    ("x,y\ncm,kg\n170,65\n160,55\n", r"line 2.*skip=\[2\]", {"skip": [2]}, [170, 160]),
    (
        "y,x\nAnn,ill\nBo,7\nCy,8\n",
        "line 2.*missing=",
        {"missing": "ill", "text": "x"},
        [np.nan, "7", "8"],
    ),
    (
        "a,u,,\nb,v,1,2\nc,w,4,5\n",
        "line 2 looks like data",
        {"header": 0, "names": list("xyzw")},
        list("abc"),
    ),
    ('y,x\n"1,2","51,250"\n3,"62,500"\n', "line 2.*text=", {"text": "y"}, [51250, 62500]),
    ("y\tx\n1,2\t51,250\n", "line 2 has '51,250'.*decimal=", {"decimal": ","}, [51.25]),
    ("x\n2024.1\n2024.10\n", "line 3.*text=", {"text": "x"}, ["2024.1", "2024.10"]),
    ("x\n24/03/15\n", "line 2.*yearfirst=", {"yearfirst": True}, [pd.Timestamp("2024-03-15")]),
    (
        "x\n15-Mar-49\n",
        "1949 or 2049.*last_year=",
        {"last_year": 2020},
        [pd.Timestamp("1949-03-15")],
    ),
]


@pytest.mark.parametrize(("text", "message", "options", "wanted"), AMBIGUOUS)
def test_an_ambiguous_file_names_the_argument_that_settles_it(read, text, message, options, wanted):
    with pytest.raises(ValueError, match=f"table.csv: .*{message}"):
        read(text)
    assert read(text, **options)["x"].tolist() == wanted


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("a,b\n", "no rows below"),
        ("a,b\n1,2\n\n1,2,3\n4,5\n", "line 4 has 3 cells"),
        ('a,b\n1,"x\ny"\n2\n3,z\n', "line 4 has 1 cell"),
        ('a,b\n1,"open\n2,x\n3,y\n', "line 2 has an unmatched quotation mark"),
        ("a,b\nx,y\na,b\nx,z\n", "line 3 repeats the column names"),
        ("a;b\n1.5;1\n2,5;2\n", "line 3 has '2,5'.*line 2 has '1.5'"),
        ("a,b\n$1,x\n€2,y\n", "one unit"),
        ("a,b\n5%,x\n5,y\n", "one unit"),
        ("a\n2024-01-05\n2024-02-30\n", "line 3.*not a possible date"),
        ("a\n13/01/2024\n01/13/2024\n", "line 3.*not a possible date"),
        ("a\n2024-01-05\n2024-01-06\nsoon\n", "line 4.*not a date"),
        ("\0\1\2\3" * 50, "not text"),
    ],
)
def test_a_broken_file_names_the_line(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [
        (["Yes", "yes", "yes ", "YES", "no"], ["yes", "yes", "yes", "yes", "no"]),
        (["Köln", "Ko\u0308ln", "Köln"], ["Köln"] * 3),
        (["None", "Mild", "Na", "Nan"], None),
        (["+", "-", "+"], None),
        (["AA", "Aa", "aa"], None),
        (["AaBb", "AABB", "aabb"], None),
        (["M", "m", "M", "F"], ["M", "M", "M", "F"]),
        (["$5-$10", "<b>", "=1+1"], None),
        (["0", "1", "2", "3+"] * 3, None),
        (["02134", "90210"], None),
        (["12345678901234567", "12345678901234568"], None),
        (["+4915112345678", "+4917612345678"], None),
        (["1.2.10", "1.3.11"], None),
        (["($1,200.50)", "$-3", "-$4", "5 $"], [-1200.5, -3, -4, 5]),
        (["%12", "(1.5%)"], [0.12, -0.015]),
        (["12.5%", "7%"], [0.125, 0.07]),
        (["1e3", "−2", ".5", "12,34,567.5"], [1000, -2, 0.5, 1234567.5]),
    ],
)
def test_values(read, cells, wanted):
    text = "x\tn\n" + "".join(f"{cell}\t1\n" for cell in cells)
    assert read(text)["x"].tolist() == (wanted or cells)


def test_one_column_settles_the_convention_for_another(read):
    table = read("a;b;c;d\n1.234;0,5;01/02/2024;13/02/2024\n")
    assert (table.loc[0, "a"], table.loc[0, "c"].month) == (1234, 2)


def test_numbers_show_what_a_file_means_by_na(read):
    text = "code,n\nRT,1\nNA,NA\n"
    assert read(text).iloc[1].isna().all()
    assert read(text, not_missing=["NA"]).loc[1, "code"] == "NA"


def test_quotation_marks_that_start_a_line_inside_a_cell(read):
    assert read('a,b\n1,"x\n""y"" z"\n')["b"].tolist() == ['x\n"y" z']


def test_commas_in_cells_of_many_lines_separate_nothing(read):
    assert read("a\tb\n" + '1\t"x, y\nz, w\nu, v"\n' * 5).shape == (5, 2)


def test_no_row_is_dropped(read):
    assert read(
        "a,b,c,d\n1,,,\nNA,NA,NA,NA\n1,2,3,4\n1,2,3,4\n", line_numbers=True
    ).index.tolist() == [2, 3, 4, 5]
    assert read("a,b,c\nx,,\ny,z,w\n").shape == (2, 3)
    assert read(",x\n0,a\n1,b\n").columns.tolist() == ["column 1", "x"]


def test_notes_say_what_was_tidied(read):
    table = read("Survey\nn,ok\n1,Yes\n-999,yes\nnone,Yes\n", missing=[-999])
    assert table.attrs["notes"] == [
        "Skipped line 1 as a title.",
        "n: read '-999' as blank.",
        "n: read 'none' as blank.",
        "ok: merged 'yes' into 'Yes'.",
    ]


def test_text_columns_keep_their_capitals(read):
    assert read("gene\nAA\nAa\naa\n", text=["gene"])["gene"].tolist() == ["AA", "Aa", "aa"]


def test_bad_arguments(read, tmp_path):
    for options in {"text": ["nope"]}, {"decimal": ";"}, {"separator": "::"}, {"header": 99}:
        with pytest.raises(ValueError, match="nope|decimal must|separator must|header=99"):
            read(CLEAN, **options)
    with pytest.raises(FileNotFoundError, match="absent.csv"):
        read_table(tmp_path / "absent.csv")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with open(tmp_path / "big.csv", "wb") as file:
        file.truncate(reading.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 50 MB"):
        read_table(tmp_path / "big.csv")


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gbk", ["姓名", "北京", "上海"]),
        ("big5", ["姓名", "台北", "高雄"]),
        ("cp932", ["名前", "りんご", "バナナ"]),
        ("cp949", ["이름", "서울", "부산"]),
        ("cp1251", ["город", "Самара", "Киев"]),
        ("cp1252", ["café", "Peña", "Köln"]),
    ],
)
def test_a_few_legacy_words_among_many_numbers(read, encoding, words):
    table = read(",".join(words) + "\n" + "0.25,17,3\n" * 300, encoding)
    assert table.columns.tolist() == words
    assert f"{words[0]!r}. If that is garbled, pass encoding=" in table.attrs["notes"][0]


def test_a_guessed_encoding_merges_only_what_any_encoding_would(read):
    text = "x,n\ncrème,5\ncrème,2\nCrème,2\ncrÈme,4\n"
    assert read(text, "cp1252")["x"].tolist() == ["crème"] * 3 + ["crÈme"]
    assert read(text, "cp1252", encoding="cp1252")["x"].tolist() == ["crème"] * 4


def test_a_named_encoding_loses_its_byte_order_mark(read):
    assert read("a,b\n1,2\n", "utf-8-sig", encoding="utf-8").columns.tolist() == ["a", "b"]


@pytest.mark.parametrize(
    "text",
    [
        "id height weight\n1 170 165\n2 180 172\n",
        "  id  height\tweight \n   1     170\t165\n   2     180\t172\n",
        '"height" "weight"\n"1" 170 165\n"2" 180 172\n',
        "height\tweight\n1\t170\t165\n2\t180\t172\n",
        "id，height，weight\n1，170，165\n2，180，172\n",
        "id,height,weight\n1,170,165\n2,180,172\n\x1a",
    ],
)
def test_spaces_row_names_and_other_separators(read, text):
    table = read(text)
    assert table.to_numpy().tolist() == [[1, 170, 165], [2, 180, 172]]
    assert table.columns[1:].tolist() == ["height", "weight"]


@pytest.mark.parametrize(
    "text",
    [
        "full name\nAnn Lee\nBo Li\n",
        "due on\n5 May 2024\n",
        "n\n1 200\n",
        "net weight\n70 kg\n",
        "n\n1,5\n",
    ],
)
def test_a_space_inside_a_cell_separates_nothing(read, text):
    assert read(text).shape[1] == 1


def test_a_first_row_of_words_is_data(read):
    body = "Leeds,3+\nYork,0\nHull,1\n" * 3
    assert read("town,children\n" + body).columns.tolist() == ["town", "children"]
    assert len(read(body, names=["town", "children"])) == 9
    with pytest.raises(ValueError, match="line 1 may be a title.*header=0"):
        read("Ann,x,,\nBob,y,1,2\nCy,z,4,5\n", names=list("abcd"))


@pytest.mark.parametrize(
    ("last", "refused"),
    [
        ("Yhteensä,412,20.5", True),
        (",412,20.5", True),
        ("Keskiarvo,137.33,6.83", True),
        ("Kaikki,412,6.83", True),
        ("Oulu,137,9", False),
        ("Average,140,9", True),
        ("Average Joe,140,9", False),
    ],
)
def test_totals_are_found_by_their_sums(read, last, refused):
    text = f"town,x,y\nTurku,101,2.5\nEspoo,250,11\nLahti,61,7\n{last}\n"
    if refused:
        with pytest.raises(ValueError, match="line 5 looks like a total.*footer=2"):
            read(text + "Source: census\n", footer=1)
    assert len(read(text, footer=0 if refused else None)) == 4


def test_counting_is_not_adding_up(read):
    assert len(read("name,a,b\nx,10,100\ny,20,200\nz,30,300\n")) == 3


def test_two_digit_years(read):
    table = read("x\n15-Mar-68\n2-Jan-05\n")
    assert table["x"].dt.year.tolist() == [1968, 2005]
    assert "1968 to 2005" in table.attrs["notes"][0]


def test_as_typed_keeps_every_cell(read):
    text = "Fees\nfee;n;ok;day\n1,5%;4;yes;13.02.2024\n-2%;n/a;Yes;\n"
    typed = read(text, as_typed=True, line_numbers=True)
    assert typed.to_numpy().tolist() == [line.split(";") for line in text.splitlines()[2:]]
    assert typed.index.tolist() == [3, 4]


def test_like_carries_conventions_but_not_layout(read):
    text = "p;day;code;ok;n\n2,5;13/02/2024;07;Yes;-9\n1;14/02/2024;11;No;2\nThe end\n"
    first = read(text, footer=1, missing=["-9"])
    new = read(
        "p\tday\tcode\tok\tn\n1.250\t01/02/2024\t12\tYES\t-9\n3\t20240315\t5\tNo\t1\n", like=first
    )
    assert new["p"].tolist() == [1250, 3]
    assert new["day"].dt.strftime("%F").tolist() == ["2024-02-01", "2024-03-15"]
    assert (new["code"].tolist(), new["ok"].tolist()) == (["12", "5"], ["Yes", "No"])
    assert new["n"].isna().tolist() == [True, False]
    own = read("p,day\n1.5,02/13/2024\n", like=first)
    assert own.iloc[0].tolist() == [1.5, pd.Timestamp("2024-02-13")]


def test_a_convention_that_the_first_file_never_showed_is_still_asked(read):
    first = read("p;day\n2;2024-01-02\n")
    for text, option in ("p;q\n1.250;1\n", "decimal="), ("day\n01/02/2024\n", "dayfirst="):
        with pytest.raises(ValueError, match=option):
            read(text, like=first)


ODD_CELLS = [
    "",
    "NA",
    "007",
    "1.000",
    "2,5",
    "1e3",
    "True",
    "inf",
    "12345678901234567",
    "5%",
    " 3 ",
]


@pytest.mark.parametrize("odd", ODD_CELLS)
@pytest.mark.parametrize("usual", ["{}", "{}.5", "{},25", "0.1234567890123{}", "w{}"])
def test_a_cell_outside_the_sample_is_read_like_one_inside(read, monkeypatch, usual, odd):
    cells = [usual.format(i) for i in range(100, 130)]
    cells[7] = odd

    def outcome(**options):
        try:
            table = read("n;x\n" + "".join(f"1;{cell}\n" for cell in cells), **options)
        except ValueError as error:
            return str(error)
        return table.to_csv(), table.dtypes.tolist(), usual[0] == "w" or table.attrs["notes"]

    checked = outcome(missing=["-999"])  # A number that means a blank has every cell read as text.
    monkeypatch.setattr(columns, "SAMPLE_ROWS", 5)
    assert outcome() == checked


def test_text_survives_a_long_stretch_of_digits(read):
    table = read("x,y\n" + "1,007\n" * 270_000 + "2,seven\n" * 270_000, text=["y"])
    assert set(table["y"]) == {"007", "seven"}


@pytest.mark.parametrize("block", [1, 7, 1000])
def test_blocks_may_end_anywhere(read, monkeypatch, block):
    monkeypatch.setattr(grid, "BLOCK", block)
    table = read('a,b\n"x\n\n""y"",",1\n\n,\nz,2', line_numbers=True)
    assert table.to_dict("index") == {2: {"a": 'x\n\n"y",', "b": 1}, 7: {"a": "z", "b": 2}}


def test_paths(tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    for name in "a.csv", "a.csv.gz", "a.zip":
        (tmp_path / name).write_text("a\n1\n")
    assert len(read_table("~/a.csv")) == 1
    for name in "a.csv.gz", "a.zip":
        with pytest.raises(ValueError, match="Unpack it"):
            read_table(tmp_path / name)
    with open(tmp_path / "a.csv") as file, pytest.raises(TypeError, match="file's name"):
        read_table(file)
