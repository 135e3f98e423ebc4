"""Back-tests, comparisons and their statistics."""
