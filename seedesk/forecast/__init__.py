"""Distributions of effort and time, and the functions that combine them."""
