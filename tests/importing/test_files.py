import contextlib
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st

from seedesk import SeedeskError, read_history
from seedesk.importing.attempt import attempt
from seedesk.importing.grids import limits
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import Pasted
from tests.importing.helpers import as_csv, cells, codes, notice, workbook

ROWS = [["Project", "Size", "Effort"], ["Café", 10.5, 120], ["Größe", 25, 310], ["Señal", 42, 480]]
EXPECTED = pd.DataFrame(ROWS[1:], columns=ROWS[0]).astype({"Effort": float})


def xls(path, rows, far=None):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for i, row in enumerate(rows):
        for j, value in enumerate(row):
            sheet.write(i, j, value)
    if far:
        sheet.write(*far, "x")
    book.save(path)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["Café", "Łódź", "Бюро", "计划", "€", "a ✅"])
def test_unicode_is_always_right(read, encoding, name):
    assert read(f"Project,Effort\n{name},5\nOther,7\n".encode(encoding)).names[0] == name


def test_a_code_page_is_a_guess_that_is_shown_and_can_be_changed(read):
    content = as_csv(ROWS).encode("cp1252")
    assert read(content).names[:2] == ["Café", "Größe"]
    assert "cp125" in notice(read(content), "encoding-guessed").message
    assert read(content, encoding="cp1251").names[0] == "Cafй"
    with pytest.raises(SeedeskError, match=r"encoding utf-8.*encoding='cp1252'"):
        read(content, encoding="utf-8")


def test_every_format_gives_the_same_table_whatever_its_ending(tmp_path, saved):
    EXPECTED.to_excel(tmp_path / "a.ods", index=False)
    html = "".join("<tr>" + "".join(f"<td><b>{cell}</b></td>" for cell in row) + "</tr>" for row in ROWS)
    xml = "".join(
        "<Row>"
        + "".join(
            f'<Cell><Data ss:Type="{"String" if isinstance(c, str) else "Number"}">{c}</Data></Cell>'
            for c in row
        )
        + "</Row>"
        for row in ROWS
    )
    arff = (
        "% a note\n@RELATION r\n@attribute Project string\n@attribute 'Size ' real % kloc\n@attribute "
        "Effort real\n@data\n"
    )
    contents = [
        workbook(tmp_path / "a.xlsx", ROWS).read_bytes(),
        xls(tmp_path / "a.xls", ROWS).read_bytes(),
        (tmp_path / "a.ods").read_bytes(),
        as_csv(ROWS, "\t").encode(),
        f"<html><body><table>{html}</table></body></html>".encode(),
        f'<Workbook><Worksheet ss:Name="A"><Table>{xml}</Table></Worksheet></Workbook>'.encode(),
        (arff + "'Café', 10.5, 120 % first\n\n\"Größe\",25,310\n{0 Señal, 1 42, 2 480}\n").encode(),
    ]
    for content in contents:
        for name in ("b.xls", "b.csv"):
            pd.testing.assert_frame_equal(read_history(saved(content, name)).table, EXPECTED)
    pd.testing.assert_frame_equal(read_history(Pasted(as_csv(ROWS, "\t"))).table, EXPECTED)


def test_arff_ratings_are_in_order_of_meaning_and_numbered_levels_are_categories(read):
    header = (
        "@relation r\n@attribute rely {h,l,vh,n}\n@attribute centre2 {10,20}\n@attribute effort real\n@data\n"
    )
    history = read(header + "h,10,5\nl,20,6\nvh,10,9\nn,?,4\n")
    assert history.column("rely").levels == ["l", "n", "h", "vh"]
    assert cells(history, "centre2") == ["10", "20", "10", None]


def test_a_dataframe_keeps_its_types_and_is_not_changed():
    frame = pd.DataFrame(
        {
            "Size": pd.array([10, None, 30], dtype="Int64"),
            "Grade": pd.Categorical(["b", "z", "a"], ["z", "b", "a"], ordered=True),
            "Agile": [True, False, True],
            "Start": pd.to_datetime(["2021-01-02", None, "2021-03-04"]).tz_localize("UTC"),
            "Effort": pd.to_timedelta([5, 30, 12], unit="h"),
        },
        index=pd.Index(["a", "b", "c"], name="Project"),
    )
    before = frame.copy()
    history = read_history(frame)
    assert (cells(history, "Size"), cells(history, "Effort"), history.names) == (
        [10, None, 30],
        [5, 30, 12],
        ["a", "b", "c"],
    )
    assert (history.column("Grade").levels, history.column("Agile").levels) == (
        ["z", "b", "a"],
        ["FALSE", "TRUE"],
    )
    assert cells(history, "Start")[0] == pd.Timestamp("2021-01-02")
    pd.testing.assert_frame_equal(frame, before)


def test_a_history_does_not_follow_later_changes_to_its_frame():
    frame = pd.DataFrame({"size": [1.0, 2, 4], "effort": [10.0, 25, 41]})
    history = read_history(frame)
    frame.iloc[0, 0] = 99
    assert cells(history, "size") == [1, 2, 4]


def zipped(**parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"", "a.csv", "empty"),
        (b"\xef\xbb\xbf\r\n", "a.csv", "empty"),
        (b",,\n,,\n", "a.csv", "empty"),
        (b"size,effort\n", "a.csv", "no rows"),
        (b"\x03Ann     ", "~$a.xlsx", "lock file"),
        (b"%PDF-1.7 ...", "a.xlsx", "PDF"),
        (b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"), "a.xlsx", "password"),
        (zipped(**{"content.xml": "x", "META-INF/manifest.xml": "<encryption-data/>"}), "a.ods", "password"),
        (zipped(letter="Dear Ann"), "a.xlsx", "not a workbook"),
        (bytes(range(256)) * 9, "a.csv", "neither a workbook nor text"),
        (b'[{"size": 1}]', "a.csv", "JSON"),
        (b'name,size,effort\na,1,5\n"b,2,6\nc,3,7\nd,4,8\n', "a.csv", "row 3 a quotation mark"),
        (b"@relation r\n@attribute a real\n@attribute b real\n@data\n1,2\n3,4,5\n", "a.arff", "Line 6"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_no_table_is_a_refusal_that_names_the_cause(saved, content, name, cause):
    with pytest.raises(SeedeskError, match=cause):
        read_history(saved(content, name))


def test_a_truncated_workbook_a_folder_and_a_missing_file(tmp_path, saved):
    whole = workbook(tmp_path / "a.xlsx", ROWS).read_bytes()
    for source, cause in (
        (saved(whole[:2000]), "cut short"),
        (tmp_path, "folder"),
        (tmp_path / "no", "not exist"),
        (5, "cannot be read"),
    ):
        with pytest.raises(SeedeskError, match=cause):
            read_history(source)


def test_input_past_the_limits_is_refused(tmp_path, saved):
    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    for source, cause in (
        (huge, "100 MB"),
        (saved(b"a,b\n" + b"1,2\n" * 500_001, "long.csv"), "500,000 rows"),
        (saved((b"1," * 2000 + b"1\n") * 3, "wide.csv"), "2,000 columns"),
        (pd.DataFrame(np.zeros((20_001, 1000), dtype=np.int8)), "20,000,000 cells"),
    ):
        with pytest.raises(SeedeskError, match=cause):
            read_history(source)


def test_one_far_off_cell_is_refused_by_name_or_passed_over(tmp_path):
    def stray(address):
        return workbook(tmp_path / "a.xlsx", ROWS, lambda sheet: sheet.__setitem__(address, "x"))

    for address in ("Z1048576", "XFD1048576", "Z400000"):
        with pytest.raises(SeedeskError, match=f"stray cell.*{address}"):
            read_history(stray(address))
    pd.testing.assert_frame_equal(read_history(stray("H5000")).table, EXPECTED)
    with pytest.raises(SeedeskError, match=r"stray cell.*IV65536"):
        read_history(xls(tmp_path / "a.xls", ROWS, far=(65535, 255)))
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    rows = (
        "<table:table-row "
        f'table:number-rows-repeated="900000"><table:table-cell/></table:table-row><table:table-row>{cell}</table:table-row>'
    )
    (tmp_path / "a.ods").write_bytes(zipped(**{"content.xml": f"<table:table>{rows}</table:table>"}))
    with pytest.raises(SeedeskError, match=r"stray cell.*A900001"):
        read_history(tmp_path / "a.ods")


def test_far_off_formatting_is_no_cell(tmp_path):
    def formatted(sheet):
        sheet["Z1048576"].number_format = "0.00"

    assert not codes(read_history(workbook(tmp_path / "a.xlsx", ROWS, formatted)))


def test_the_file_is_not_changed(tmp_path):
    path = workbook(tmp_path / "a.xlsx", ROWS)
    before = path.read_bytes(), path.stat().st_mtime_ns
    read_history(path)
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before


PIECES = [
    *"0123456789,,;;\t\n\n\r\"'.:-%$ /",
    "effort",
    "size",
    "Total",
    "NA",
    "3d",
    "2021-03-04",
    "1e308",
    "@data",
    "\x00",
    "é",
]


@given(
    st.one_of(
        st.binary(max_size=300),
        st.lists(st.sampled_from(PIECES), max_size=120).map(
            lambda p: ("size,effort\n" + "".join(p)).encode()
        ),
    )
)
def test_arbitrary_bytes_are_read_or_refused(tmp_path_factory, content):
    (path := tmp_path_factory.getbasetemp() / "any.csv").write_bytes(content)
    with contextlib.suppress(SeedeskError):
        assert (read_history(path).table.shape[0]) > 0


def test_damaged_workbooks_are_read_or_refused(tmp_path, saved):
    rng = np.random.default_rng(0)
    for whole in (
        workbook(tmp_path / "a.xlsx", ROWS).read_bytes(),
        xls(tmp_path / "a.xls", ROWS).read_bytes(),
    ):
        for _ in range(25):
            damaged = np.frombuffer(whole, np.uint8).copy()
            damaged[rng.integers(8, len(whole), 4)] = rng.integers(0, 256, 4)
            with contextlib.suppress(SeedeskError):
                assert len(read_history(saved(damaged.tobytes())).table)


@pytest.mark.parametrize("late", ["7", "123456789.25", "größer als 7", "12345678901234.25"])
def test_a_long_file_keeps_a_long_cell_among_short_ones(saved, late):
    sizes = [str(1 + row % 50) for row in range(3000)]
    sizes[2500] = late
    rows = [f"{size},{3 + row % 41}" for row, size in enumerate(sizes)]
    table = attempt(saved(" / ".join(["Size in function points,Hours", "", *rows])), Recipe()).draft.table
    assert [table.cells["Size in function points"].text(row) for row in range(3000)] == sizes
    assert table.ids[[0, -1]].tolist() == [3, 3002]
