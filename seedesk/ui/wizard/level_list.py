"""The levels of a rating, put in order by dragging or by keyboard."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent
from PySide6.QtWidgets import QListWidget

from seedesk.common.messages import say

_STEPS = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}
_MOVING = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier


class LevelList(QListWidget):
    reordered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Levels, lowest first")
        self.setAccessibleDescription(say("wizard.level-keys"))
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)

    @property
    def levels(self) -> list[str]:
        return [self.item(i).text() for i in range(self.count())]

    def show_levels(self, levels: list[str]) -> None:
        if levels != self.levels:
            self.clear()
            self.addItems(levels)

    def shift(self, step: int) -> None:
        row = self.currentRow()
        if row >= 0 and 0 <= row + step < self.count():
            self.insertItem(row + step, self.takeItem(row))
            self.setCurrentRow(row + step)
            self.reordered.emit()

    def reverse(self) -> None:
        self.show_levels(self.levels[::-1])
        self.reordered.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and event.modifiers() & _MOVING:
            self.shift(_STEPS[event.key()])
        else:
            super().keyPressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        super().dropEvent(event)
        self.reordered.emit()
