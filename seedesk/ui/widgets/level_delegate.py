"""The editor of a table's cell for a rating or a category."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from seedesk.history.columns import Column, Kind
from seedesk.ui.widgets.table_views import Index


class LevelDelegate(QStyledItemDelegate):
    """Ratings and categories are edited in a drop-down of their levels; a category can also be typed."""

    def __init__(self, parent: QObject, column_at: Callable[[int], Column | None]) -> None:
        super().__init__(parent)
        self._column_at = column_at

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._column_at(index.column())
        if column is None or column.kind not in (Kind.ORDINAL, Kind.CATEGORICAL):
            editor = super().createEditor(parent, option, index)
        else:
            editor = QComboBox(parent, editable=column.kind == Kind.CATEGORICAL)
            editor.addItems(["", *column.levels])
        editor.setAccessibleName(index.model().headerData(index.column(), Qt.Orientation.Horizontal))
        return editor
