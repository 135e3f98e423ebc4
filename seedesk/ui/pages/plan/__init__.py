"""The Plan page: several items and their total."""
