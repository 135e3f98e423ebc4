"""The basis-of-estimate report: `compose.py` puts it together from the sections in the other files."""
