"""A time log as a history: recognising one, adding up its entries, and joining a table of details."""
