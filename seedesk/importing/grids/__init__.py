"""A sheet as its cells, before anything is known of the table in it."""
