"""Training: from a history and a choice of method to a model with calibrated ranges."""
