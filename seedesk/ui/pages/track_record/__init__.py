"""The Track record page: how the estimates and their ranges held on the history."""
