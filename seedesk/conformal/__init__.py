"""Interval mathematics on plain arrays. Nothing here knows of models or projects."""
