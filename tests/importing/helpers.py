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
