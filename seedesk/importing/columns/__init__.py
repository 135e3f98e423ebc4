"""A table -> each column's kind and values."""
