"""The Models page: the method, synthetic projects, and the comparison of them all."""
