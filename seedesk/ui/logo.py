"""A firm's logo, from a picture file. It touches no widget, so it can run in a job or with no display."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.reports.style import LOGO_HEIGHT, LOGO_WIDTH

LOGO_ENDINGS = ".png .svg .jpg .jpeg"
_LARGEST = QSize(LOGO_WIDTH, LOGO_HEIGHT) * 4
"""Sharp in print, and small in the project file."""
_DOTS_PER_METRE = 3780
"""96 to the inch, which a workbook sizes it by."""


def read_logo(path: Path) -> bytes:
    """As a PNG picture, scaled down."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if reader.format().data() == b"svg":
        reader.setScaledSize(reader.size().scaled(_LARGEST, Qt.AspectRatioMode.KeepAspectRatio))
    if (image := reader.read()).isNull():
        raise SeedeskError(say("documents.no-logo", name=path.name))
    smooth = Qt.TransformationMode.SmoothTransformation
    image = image.scaled(image.size().boundedTo(_LARGEST), Qt.AspectRatioMode.KeepAspectRatio, smooth)
    image.setDevicePixelRatio(1)
    # Only the pixels are kept: a file's notes, such as its author, are not for the client.
    plain = QImage(image.size(), QImage.Format.Format_ARGB32)
    plain.fill(0)
    plain.setDotsPerMeterX(_DOTS_PER_METRE)
    plain.setDotsPerMeterY(_DOTS_PER_METRE)
    with QPainter(plain) as painter:
        painter.drawImage(0, 0, image)
    buffer = QBuffer()
    plain.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
