"""Saved estimates: issuing one, and following it to its actual."""
