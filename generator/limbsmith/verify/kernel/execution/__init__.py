"""Runs machine code on unknowns, checking memory, the ABI and constant time."""
