"""The internal document. internal_document.py puts it together from the sections in the other files."""
