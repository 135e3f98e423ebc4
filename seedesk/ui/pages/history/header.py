"""The headers of the history's table."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QHeaderView

from seedesk.ui.theme import SMALL, TIGHT, colours
from seedesk.ui.widgets.table_views import ALIGNMENT, LEFT

SUBTITLE = Qt.ItemDataRole.UserRole.value


class RowHeader(QHeaderView):
    """As wide as its longest label. Qt would measure hundreds of rows for that, which stalls the window."""

    def __init__(self, longest: Callable[[], str], row_height: int) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._longest = longest
        self.setSectionsClickable(True)
        self.setDefaultSectionSize(row_height)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self._longest()) + 2 * SMALL + TIGHT, 0)


class RoleHeader(QHeaderView):
    """Each column's name, with its role in small type below."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setSectionsClickable(True)
        self.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortIndicatorClearable(True)

    def sectionSizeFromContents(self, section: int) -> QSize:
        width = max(QFontMetrics(font).horizontalAdvance(text) for text, font, _ in self._lines(section))
        return QSize(width + 3 * SMALL, 2 * self.fontMetrics().height() + 3 * TIGHT)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        alignment = self.model().headerData(section, self.orientation(), ALIGNMENT) or LEFT
        line = QRect(
            rect.x() + SMALL + 1, rect.y() + 6, rect.width() - 2 * SMALL - 2, self.fontMetrics().height()
        )
        for text, font, colour in self._lines(section):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, line.width())
            painter.drawText(line, alignment, shown)
            line.translate(0, line.height())
        painter.setPen(QColor(colours().border))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())

    def _lines(self, section: int) -> list[tuple[str, QFont, str]]:
        name = self.model().headerData(section, self.orientation()) or ""
        role = self.model().headerData(section, self.orientation(), SUBTITLE) or ""
        if section == self.sortIndicatorSection():
            role += " ↑" if self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else " ↓"
        strong, small = QFont(self.font()), QFont(self.font())
        strong.setWeight(QFont.Weight.DemiBold)
        small.setPointSizeF(0.88 * small.pointSizeF())
        return [(name, strong, colours().text), (role, small, colours().muted)]
