"""The import wizard, and the review of a reload."""
