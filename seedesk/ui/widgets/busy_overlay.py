"""An overlay that hides numbers that are out of date, without moving the layout or the keyboard's focus."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from seedesk.common.messages import say

_PATIENCE_MILLISECONDS = 250


class BusyOverlay(QLabel):
    def __init__(self, covered: QWidget) -> None:
        super().__init__(covered, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("look", "overlay")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._source: object = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(lambda: self.say(say("window.working")))
        covered.installEventFilter(self)
        self.setGeometry(covered.rect().adjusted(1, 1, -1, -1))

    def expect(self, source: object) -> None:
        """New numbers from this source are on their way. Those from another, an older model, go at once."""
        if source is not self._source:
            self.say("")
        self._source = source
        if not self._timer.isActive():
            self._timer.start(_PATIENCE_MILLISECONDS)

    def say(self, words: str) -> None:
        self._timer.stop()
        self.setText(words)
        self.raise_()
        self.show()

    def lift(self) -> None:
        self._timer.stop()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect().adjusted(1, 1, -1, -1))
        return False
