"""The frame of every plot: themed axes, names on hover, and a picture to copy or save."""

import html
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QBuffer, QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QGuiApplication, QHelpEvent, QImage, QPainter
from PySide6.QtWidgets import QFrame, QGraphicsPathItem, QMenu, QPushButton, QToolTip

from seedesk.common.errors import SeedeskError
from seedesk.common.files import write_file
from seedesk.history.drivers import Floats
from seedesk.ui.plots.axis import Axis
from seedesk.ui.theme import SMALL, colours, theme
from seedesk.ui.widgets.basics import menu_button, tooltip
from seedesk.ui.widgets.dialogs import choose_target, show_error

Colour = str | QColor
_HOVER_PIXELS = 10
_MOST_POINTS = 1500
_PICTURE_SCALE = 2


class Plot(pg.PlotWidget):
    """A subclass keeps what it shows and implements `draw`, in the data's own units.

    pyqtgraph's log mode leaves several kinds of item untransformed, so logs are taken here instead.
    """

    def __init__(self, name: str) -> None:
        self.across, self.up = Axis("bottom"), Axis("left")
        super().__init__(axisItems={"bottom": self.across, "left": self.up}, enableMenu=False)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAntialiasing(True)
        self.setMinimumSize(220, 140)
        self.box = self.plotItem.getViewBox()
        self.box.setZValue(1)  # above the axes, which draw the grid
        self.box.setMouseEnabled(False, False)
        self.box.disableAutoRange()
        self.plotItem.hideButtons()
        # A long legend is cut off. Claiming its width, it would push the plot's right side out of view.
        self.plotItem.titleLabel.updateMin = lambda: None
        self.plotItem.layout.setContentsMargins(0, SMALL, 2 * SMALL, 0)
        self._drawn: list[Any] = []
        self._named: list[tuple[Floats, Floats, Callable[[int], str]]] = []
        self._paint_frame()
        theme().changed.connect(self._theme_changed)

    def draw(self) -> None:
        """Call `set_axes` first, then add the marks."""
        raise NotImplementedError

    def redraw(self) -> None:
        for item in self._drawn:
            self.box.removeItem(item)
        self._drawn, self._named = [], []
        self.draw()

    def set_axes(
        self,
        x_title: str,
        x_span: tuple[float, float],
        y_title: str,
        y_span: tuple[float, float],
        *,
        x_log: bool = False,
        y_log: bool = False,
    ) -> None:
        self.across.set_up(x_title, x_span, x_log)
        self.up.set_up(y_title, y_span, y_log)
        self.box.setRange(xRange=self.across.span, yRange=self.up.span, padding=0)

    def add(self, item: Any) -> Any:
        """Any graphics item, in the axes' coordinates (`across.place`, `up.place`). Later ones lie on top."""
        item.setZValue(len(self._drawn))
        self.box.addItem(item, ignoreBounds=True)
        self._drawn.append(item)
        return item

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: Colour,
        width: float = 2,
        dashed: bool = False,
        pairs: bool = False,
    ) -> None:
        """With `pairs`, each two points make a stroke of their own."""
        path = pg.arrayToQPath(self.across.place(x), self.up.place(y), connect="pairs" if pairs else "finite")
        item = self.add(QGraphicsPathItem(path))
        item.setPen(
            pg.mkPen(
                colour, width=width * self.devicePixelRatioF(), style=Qt.PenStyle.DashLine if dashed else None
            )
        )

    def area(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: Colour) -> None:
        """Fill between two curves. An unbounded end runs to the edge of the plot."""
        across = self.across.place(x)
        outline = np.r_[across, across[::-1]], np.r_[self.up.place(low), self.up.place(high)[::-1]]
        item = self.add(QGraphicsPathItem(pg.arrayToQPath(*outline)))
        item.setPen(pg.mkPen(None))
        item.setBrush(pg.mkBrush(colour))

    def points(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: Colour,
        size: float = 7,
        symbol: str = "o",
        name: Callable[[int], str] | None = None,
    ) -> None:
        """`name` gives the text that point i shows on hover. Of very many points, an even sample is drawn."""
        across, up = self.across.place(x), self.up.place(y)
        kept = np.flatnonzero(~np.isnan(across) & ~np.isnan(up))
        kept = kept[:: math.ceil(max(len(kept), 1) / _MOST_POINTS)]
        across, up = across[kept], up[kept]
        crowded = len(kept) > 300
        pen = pg.mkPen(None if crowded else colours().card)
        size = size * 0.6 if crowded else size + 1
        self.add(
            pg.ScatterPlotItem(across, up, size=size, symbol=symbol, brush=colour, pen=pen, antialias=True)
        )
        if name and len(kept):
            self._named.append((across, up, lambda i: name(int(kept[i]))))

    def text(
        self, x: float, y: float, words: str, colour: Colour, anchor: tuple[float, float] = (0, 0.5)
    ) -> pg.TextItem:
        """`anchor` is the text's point that lies at x, y: (0, 0) is top left, (1, 1) bottom right."""
        item = self.add(pg.TextItem(words, colour, anchor=anchor))
        item.setPos(float(self.across.place(x)[0]), float(self.up.place(y)[0]))
        return item

    def legend(self, entries: Sequence[tuple[str, Colour, str]]) -> None:
        """One line above the plot, and part of its picture. An entry: a sign (● ■ ━), a colour, a name."""
        parts = [
            f"<span style='color:{_on_card(colour)}'>{sign}</span>&nbsp;{html.escape(name)}"
            for sign, colour, name in entries
        ]
        text = f"<span style='color:{colours().muted}'>{'&nbsp; &nbsp; '.join(parts)}</span>"
        if text != self.plotItem.titleLabel.text:
            self.plotItem.setTitle(text, size=f"{self.font().pointSizeF() * 0.92:.1f}pt", justify="left")

    def name_at(self, position: QPointF) -> str:
        """The text of the named point under this pixel, if any."""
        at = self.box.mapSceneToView(self.mapToScene(position.toPoint()))
        width, height = self.box.viewPixelSize()
        for across, up, name in reversed(self._named):
            distance = np.hypot((across - at.x()) / width, (up - at.y()) / height)
            if distance.min() < _HOVER_PIXELS:
                return name(int(distance.argmin()))
        return ""

    def mouseMoveEvent(self, event: Any) -> None:
        QToolTip.showText(event.globalPosition().toPoint(), tooltip(self.name_at(event.position())), self)

    def viewportEvent(self, event: QEvent) -> bool:
        # The scene would answer Qt's delayed request for a tooltip by hiding the one that is showing.
        return isinstance(event, QHelpEvent) or super().viewportEvent(event)

    def wheelEvent(self, event: QEvent) -> None:
        event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Copy picture", self.copy_picture)
        menu.addAction("Save picture…", self.ask_to_save_picture)
        menu.popup(event.globalPos())

    def picture_button(self) -> QPushButton:
        return menu_button("Picture", {"Copy": self.copy_picture, "Save…": self.ask_to_save_picture}, "quiet")

    def picture(self) -> QImage:
        image = QImage(self.viewport().size() * _PICTURE_SCALE, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_PICTURE_SCALE)
        image.fill(QColor(colours().card))
        with QPainter(image) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            self.render(painter, QRectF(self.viewport().rect()), self.viewport().rect())
        return image

    def copy_picture(self) -> None:
        QGuiApplication.clipboard().setImage(self.picture())

    def ask_to_save_picture(self) -> None:
        choose_target(self, "Save picture", self.accessibleName(), {"Picture": ".png"}, self.save_picture)

    def save_picture(self, path: Path) -> None:
        buffer = QBuffer()
        self.picture().save(buffer, "PNG")  # type: ignore[call-overload]
        try:
            write_file(path, bytes(buffer.data().data()))
        except SeedeskError as error:
            show_error(self, str(error))

    def _theme_changed(self) -> None:
        self._paint_frame()
        self.redraw()

    def _paint_frame(self) -> None:
        self.setBackground(colours().card)
        self.across.follow_theme()
        self.up.follow_theme()


def _on_card(colour: Colour) -> str:
    """A see-through colour as it looks on the plot's background."""
    top, under = QColor(colour), QColor(colours().card)
    mixed = (
        a * top.alphaF() + b * (1 - top.alphaF())
        for a, b in ((top.red(), under.red()), (top.green(), under.green()), (top.blue(), under.blue()))
    )
    return QColor(*map(round, mixed)).name()
