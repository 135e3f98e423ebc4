"""What the Estimate and Plan pages both show of an answer."""
