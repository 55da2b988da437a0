"""Runs compiled code against the model."""
