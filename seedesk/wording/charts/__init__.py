"""Charts as data. ui/plots paints them in the window, and reports/svg.py in documents."""
