"""Checks generated files against the model, sharing nothing with the compiler."""
