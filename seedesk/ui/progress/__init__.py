"""Following a job that is under way."""
