"""A file of any supported format -> its sheets as grids of cells."""
