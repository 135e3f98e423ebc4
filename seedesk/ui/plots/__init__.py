"""Paints the charts of wording/charts with pyqtgraph."""
