"""The window. All Qt and pyqtgraph code is in this package."""
