"""A widget whose content is built when first needed, so that opening a page never stalls."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from seedesk.ui.widgets.basics import column

Content = TypeVar("Content", bound=QWidget)


class LazyWidget(QWidget, Generic[Content]):
    def __init__(self, build: Callable[[], Content], ahead: bool = False) -> None:
        """With `ahead`, the preloader builds it in a step of its own, before any project is open."""
        super().__init__()
        self.built: Content | None = None
        self.ahead = ahead
        self._build, self._layout = build, column()
        self.setLayout(self._layout)

    @property
    def content(self) -> Content:
        if self.built is None:
            self.built = self._build()
            self._layout.addWidget(self.built)
        return self.built

    def showEvent(self, event: QShowEvent) -> None:
        if self.built is None:
            self.content.show()
