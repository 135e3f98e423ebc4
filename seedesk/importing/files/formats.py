"""The file formats. To add one, write its module in this folder and list it here."""

FORMATS = {
    "workbooks": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "arff": (".arff",),
    "markup": (),
    "delimited": (".csv", ".tsv", ".txt"),
}
"""Each module, with the endings that file dialogs offer for it.

A module has `book_of(content: Content) -> Book | None`, which gives None for any other format. They are asked
in this order: binary formats come before the content is taken for text, and `delimited` takes any text.
"""
