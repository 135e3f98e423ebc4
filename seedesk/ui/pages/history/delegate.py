from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from seedesk.history.columns import Kind
from seedesk.ui.pages.history.table_model import HistoryTable
from seedesk.ui.widgets.tables import Index


class LevelDelegate(QStyledItemDelegate):
    """Ratings and categories are edited in a drop-down of their levels; a category can also be typed."""

    def __init__(self, table: HistoryTable) -> None:
        super().__init__(table)
        self._table = table

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._table.columns[index.column()]
        if column.kind not in (Kind.ORDINAL, Kind.CATEGORICAL):
            return super().createEditor(parent, option, index)
        editor = QComboBox(parent)
        editor.addItems(["", *column.levels])
        editor.setEditable(column.kind == Kind.CATEGORICAL)
        editor.setAccessibleName(column.name)
        return editor
