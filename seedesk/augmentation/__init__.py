"""The synthetic-project generators."""
