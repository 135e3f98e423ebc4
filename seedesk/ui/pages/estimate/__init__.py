"""The Estimate page: the drivers, the answer, and one tab for each kind of detail."""
