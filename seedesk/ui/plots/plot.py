"""The painter of charts for the window: themed, with names on hover and a picture to copy or save."""

import html
import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QHelpEvent, QImage, QPainter
from PySide6.QtWidgets import QGraphicsPathItem, QGraphicsScene, QPushButton, QSizePolicy, QToolTip

from seedesk.common.errors import SeedeskError
from seedesk.common.files import write_file
from seedesk.history.drivers import Floats
from seedesk.ui.plots.axis import AxisItem
from seedesk.ui.theme import MEDIUM, SMALL, colours, theme, tint
from seedesk.ui.widgets.basics import menu_button, tooltip
from seedesk.ui.widgets.dialogs import choose_target, show_error
from seedesk.wording.charts.chart import Area, Chart, Ink, Key, Label, Line, Mark, Points

_SYMBOLS = {"●": "o", "◆": "d", "■": "s", "✕": "x", "▶": "t2"}
_MARGIN = 3
"""A mark far outside the axes, such as an unbounded end, stops this many of their lengths past them."""
_CROWD = 300
_HOVER_PIXELS = 10
_MOST_POINTS = 1000
_PICTURE_SCALE = 2


class Plot(pg.GraphicsView):
    """A legend above a box with two axes. pyqtgraph's own PlotWidget builds a hidden menu, which is slow.

    Its log mode leaves several kinds of item untransformed, so the chart's axes take the logs.
    """

    def __init__(self, name: str) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAntialiasing(True)
        self.setMinimumSize(220, 140)
        # Qt's index can keep a removed item whose bounds changed with the scale, and a few marks need none.
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.box.setZValue(1)  # above the axes, which draw the grid
        self.box.disableAutoRange()
        self.across, self.up = AxisItem("bottom", self.box), AxisItem("left", self.box)
        self._legend = pg.LabelItem(justify="left", size=f"{self.font().pointSizeF() * 0.92:.1f}pt")
        # A long legend is cut off. Claiming its width, it would push the plot's right side out of view.
        self._legend.updateMin = lambda: None
        self._legend.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        grid = pg.GraphicsLayout()
        grid.setSpacing(0)
        grid.layout.setContentsMargins(0, SMALL, 2 * SMALL, 0)
        grid.layout.addItem(self._legend, 0, 1)
        grid.layout.addItem(self.up, 1, 0)
        grid.layout.addItem(self.box, 1, 1)
        grid.layout.addItem(self.across, 2, 1)
        self.setCentralItem(grid)
        self._drawn: list[Any] = []
        self._named: list[tuple[Floats, Floats, Callable[[int], str]]] = []
        self.addAction("Copy picture", self.copy_picture)
        self.addAction("Save picture…", self.ask_to_save_picture)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._follow_theme()
        theme().changed.connect(self._follow_theme)

    def show_chart(self, chart: Chart | None) -> None:
        for item in self._drawn:
            self.box.removeItem(item)
        self.chart, self._drawn, self._named = chart, [], []
        self._show_legend(chart.legend if chart else ())
        if chart is None:
            return
        self.setAccessibleDescription(chart.description)
        self.across.show_axis(chart.across)
        self.up.show_axis(chart.up)
        self.box.setRange(xRange=chart.across.extent, yRange=chart.up.extent, padding=0)
        for mark in chart.marks:
            item = self._item(mark, chart)
            item.setZValue(len(self._drawn))
            self.box.addItem(item, ignoreBounds=True)
            self._drawn.append(item)

    def _item(self, mark: Mark, chart: Chart) -> Any:
        x, up = chart.across.place(mark.x, _MARGIN), partial(chart.up.place, margin=_MARGIN)
        match mark:
            case Line():
                item = QGraphicsPathItem(pg.arrayToQPath(x, up(mark.y), "pairs" if mark.pairs else "finite"))
                width = mark.width * self.devicePixelRatioF()
                style = Qt.PenStyle.DashLine if mark.dashed else None
                item.setPen(pg.mkPen(_colour(mark.ink, mark.opacity), width=width, style=style))
            case Area():
                item = QGraphicsPathItem(
                    pg.arrayToQPath(np.r_[x, x[::-1]], np.r_[up(mark.low), up(mark.high)[::-1]])
                )
                item.setPen(pg.mkPen(None))
                item.setBrush(_colour(mark.ink, mark.opacity))
            case Label():
                item = pg.TextItem(mark.text, _colour(mark.ink), anchor=mark.anchor)
                item.setPos(float(x[0]), float(up(mark.y)[0]))
            case Points():
                item = self._scatter(mark, x, up(mark.y))
        return item

    def _scatter(self, points: Points, x: Floats, y: Floats) -> Any:
        """Of very many points, an even sample is drawn."""
        kept = np.flatnonzero(~np.isnan(x) & ~np.isnan(y))
        kept = kept[:: math.ceil(max(len(kept), 1) / _MOST_POINTS)]
        if (hover := points.hover) and len(kept):
            self._named.append((x[kept], y[kept], lambda i: hover(int(kept[i]))))
        crowded = len(kept) > _CROWD
        return pg.ScatterPlotItem(
            x[kept],
            y[kept],
            size=points.size * 0.6 if crowded else points.size + 1,
            symbol=_SYMBOLS[points.symbol],
            brush=_colour(points.ink, points.opacity),
            pen=pg.mkPen(None if crowded else colours().card),
            antialias=True,
        )

    def _show_legend(self, keys: Sequence[Key]) -> None:
        """One line above the plot, and part of its picture."""
        inks = (_colour(key.ink, key.opacity).name(QColor.NameFormat.HexArgb) for key in keys)
        parts = [
            f"<span style='color:{ink}'>{key.sign}</span>&nbsp;{html.escape(key.name)}"
            for ink, key in zip(inks, keys, strict=True)
        ]
        text = f"<span style='color:{colours().muted}'>{'&nbsp; &nbsp; '.join(parts)}</span>"
        self._legend.setFixedHeight(self.fontMetrics().height() + MEDIUM if keys else 0)
        if text != self._legend.text:
            self._legend.setText(text)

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

    def picture_button(self) -> QPushButton:
        return menu_button("Picture", {each.text(): each.trigger for each in self.actions()}, "quiet")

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

    def _follow_theme(self) -> None:
        self.setBackground(colours().card)
        self.across.follow_theme()
        self.up.follow_theme()
        self.show_chart(self.chart)


def _colour(ink: Ink, opacity: float = 1) -> QColor:
    return tint(getattr(colours(), ink), opacity)
