"""File -> grid of cells -> import recipe -> history."""
