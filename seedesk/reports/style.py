"""The colours, fonts and measures that all formats of a document share."""

INK, MUTED, RULE, ACCENT, WASH = "#1b2430", "#566273", "#d5dae1", "#1769aa", "#e9f2fb"
HIGHLIGHT, CAUTION_WASH = "#c85200", "#fdf3dc"
FONTS = ("Segoe UI", "Inter", "Helvetica Neue", "Arial", "DejaVu Sans")
WIDTH = 660
"""Of the text and the charts, in pixels of 1/96 inch."""
LOGO_WIDTH, LOGO_HEIGHT = 180, 56
"""The most room that a logo takes."""


def logo_scale(width: int, height: int) -> float:
    return min(LOGO_WIDTH / max(width, 1), LOGO_HEIGHT / max(height, 1), 1)
