"""Train a model on a history and estimate new projects with it."""
