"""The plots, drawn with pyqtgraph from numbers that are worked out elsewhere."""
