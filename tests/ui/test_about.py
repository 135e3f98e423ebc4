from PySide6.QtWidgets import QLabel

import seedesk
from seedesk.ui.self_test.driving import dialog_of, press


def test_it_gives_the_version_the_papers_and_licences_that_can_be_read(window):
    window.commands["about"].trigger()
    about = dialog_of(window)
    words = " ".join(label.text() for label in about.findChildren(QLabel))
    assert all(word in words for word in (seedesk.__version__, "Papadopoulos", "Minku", "LGPL"))
    texts = {}
    for index in range(about.parts.count()):
        about.parts.setCurrentIndex(index)
        texts[about.parts.currentText()] = about.text.toPlainText()
    assert "MIT License" in texts["Seedesk"]
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in texts["LGPL-3.0"]
    assert "The Qt Company" in texts["Qt"]
    press(about, "Close")
    assert dialog_of(window) is None
