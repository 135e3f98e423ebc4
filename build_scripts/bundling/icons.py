"""The icon in each system's format, drawn from the one SVG."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from .product import ROOT

_WINDOWS_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)


def write_icon(path: Path) -> Path:
    """`path` ends in .ico or .icns."""
    if path.suffix == ".ico":
        images = [_drawn(size) for size in _WINDOWS_SIZES]
        images[-1].save(path, sizes=[image.size for image in images], append_images=images[:-1])
    else:
        _drawn(1024, margin=56).save(path)  # icons in the Dock fill about 80% of their square
    return path


def write_side_picture(path: Path) -> None:
    """For the last page of the Windows installer, at twice its size for sharp screens."""
    picture, icon = Image.new("RGB", (328, 628), "#e8f0f7"), _drawn(192)
    picture.paste(icon, (68, 64), icon)
    picture.save(path)


def _drawn(size: int, margin: int = 0) -> Image.Image:
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        area = image.rect().adjusted(margin, margin, -margin, -margin).toRectF()
        QSvgRenderer(str(ROOT / "resources/icons/seedesk.svg")).render(painter, area)
    return Image.frombytes("RGBA", (size, size), bytes(image.constBits()))
