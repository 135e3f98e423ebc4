import csv
import io

import openpyxl
import pandas as pd


def cells(history, name):
    """With None for a gap."""
    return [None if pd.isna(value) else value for value in history.records[name].tolist()]


def notice(result, code):
    found = [each for each in result.notices if each.code == code]
    assert found, f"no {code} among {[each.code for each in result.notices]}"
    return found[0]


def codes(result):
    return {each.code for each in result.notices}


def roles(history):
    return {column.name: column.role for column in history.columns}


def as_csv(rows, separator=",", **dialect):
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator, **dialect).writerows(rows)
    return text.getvalue()


def one_column(name, values, separator=","):
    """A history with this column beside a plain effort."""
    return as_csv(
        [[name, "effort"], *([value, 100 + 37 * (i * 7 % 11) + i] for i, value in enumerate(values))],
        separator,
    )


def workbook(path, rows, change=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if change:
        change(book.active)
    book.save(path)
    return path


def sprints(tmp_path, count):
    """A workbook with a sheet of three tasks and their total for each sprint."""
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        pd.DataFrame({"Name": ["Ann", "Bo"], "Rate": [80, 95]}).to_excel(book, sheet_name="Team", index=False)
        for n in range(count):
            tasks = {
                "ID": [1, 2, 3, None],
                "Task": [*(f"Page {n}{part}" for part in "abc"), "Total"],
                "Hours": [2, 3, n + 4, n + 9],
            }
            pd.DataFrame(tasks).to_excel(book, sheet_name=f"Sprint {n + 1}", index=False)
    return path


def frames_as_workbook(path, sheets):
    with pd.ExcelWriter(path) as book:
        for name, table in sheets.items():
            table.to_excel(book, sheet_name=name, index=False)
    return path
