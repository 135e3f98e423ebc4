"""Everything worked out for one item or plan, and its evidence."""
