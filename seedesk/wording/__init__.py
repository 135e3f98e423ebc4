"""Estimates as the user reads them: figures, sentences, tables and charts, all as plain values."""
