"""The manual, read from the pages that ship with the program."""

import posixpath
import re

from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QColor, QImage, QTextBlock, QTextBlockFormat, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from seedesk.common.resources import shipped
from seedesk.ui.theme import LARGE, MEDIUM, SMALL, colours
from seedesk.ui.widgets.basics import row

TOPICS = {
    "tutorial.md": "Tutorial",
    "importing.md": "Bring in your work",
    "no-history.md": "Start with no history",
    "estimating.md": "Estimate one project",
    "plans.md": "Price and date a plan",
    "documents.md": "Send a document",
    "under-way.md": "Follow a job",
    "closing.md": "Close a job",
    "track-record.md": "See how far to trust it",
    "models.md": "See what Seedesk learnt",
    "project-file.md": "Save your work",
    "command-line.md": "Use the command line",
    "python.md": "Use Python",
    "installing.md": "Install Seedesk",
}
_PICTURE_WIDTH = 700


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Seedesk manual")
        self.resize(1020, 660)
        self._folder = ""
        self.topics = QListWidget()
        self.topics.setAccessibleName("Topics")
        self.topics.setFixedWidth(210)
        self.topics.ensurePolished()  # or its rows keep the height that they had without the theme's padding
        self.topics.addItems(list(TOPICS.values()))
        self.topics.currentRowChanged.connect(lambda index: self.show_page(list(TOPICS)[index]))
        self.text = QTextBrowser()
        self.text.setAccessibleName("Manual")
        self.text.setOpenLinks(False)  # the program never touches the network, nor starts one that does
        self.text.anchorClicked.connect(self._follow)
        self.setLayout(row(self.topics, (self.text, 1), spacing=MEDIUM, margin=MEDIUM))

    def show_page(self, name: str) -> None:
        with QSignalBlocker(self.topics):
            self.topics.setCurrentRow(list(TOPICS).index(name) if name in TOPICS else -1)
        self._folder = posixpath.dirname(name)
        markdown = shipped(f"docs/{name}").read_text(encoding="utf-8")
        document = QTextDocument(self.text)
        document.setDocumentMargin(LARGE)
        document.setMarkdown(markdown)  # first, since it clears the pictures
        for picture in re.findall(r"!\[[^\]]*\]\(([^)]+)\)", markdown):
            document.addResource(
                QTextDocument.ResourceType.ImageResource, QUrl(picture), self._picture(picture)
            )
        _space_out(document)
        self.text.setDocument(document)

    def _picture(self, name: str) -> QImage:
        scale = self.devicePixelRatioF()
        image = QImage(str(shipped(f"docs/{name}")))
        image = image.scaledToWidth(round(_PICTURE_WIDTH * scale), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(scale)
        return image

    def _follow(self, link: QUrl) -> None:
        name = posixpath.normpath(posixpath.join(self._folder, link.path()))
        if link.isRelative() and name.endswith(".md") and shipped(f"docs/{name}").exists():
            self.show_page(name)
            for heading in _headings(self.text.document()):  # Qt gives Markdown's headings no anchors
                if heading.text().lower().replace(" ", "-") == link.fragment():
                    self.text.moveCursor(QTextCursor.MoveOperation.End)  # so that it comes in at the top
                    self.text.setTextCursor(QTextCursor(heading))


def show_manual(parent: QWidget, page: str) -> None:
    manual = parent.findChild(Manual) or Manual(parent)
    manual.show_page(page)
    manual.show()
    manual.raise_()


def _headings(document: QTextDocument) -> list[QTextBlock]:
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    return [block for block in blocks if block.blockFormat().headingLevel() > 1]


def _space_out(document: QTextDocument) -> None:
    """Qt sets Markdown with cramped headings and heavy table borders."""
    spacing = QTextBlockFormat()
    spacing.setTopMargin(LARGE)
    for heading in _headings(document):
        QTextCursor(heading).mergeBlockFormat(spacing)
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            look = table.format()
            look.setBorderCollapse(True)
            look.setBorderStyle(look.BorderStyle.BorderStyle_Solid)
            look.setTopMargin(SMALL)
            look.setBorderBrush(QColor(colours().border))
            look.setCellPadding(SMALL / 2)
            look.setBottomMargin(SMALL)
            table.setFormat(look)
