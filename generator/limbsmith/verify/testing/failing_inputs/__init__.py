"""Looks for an input that shows code wrong, where the kernel has failed to prove it.

A search can only raise a more telling error than the kernel's own, so no proof rests on it.
"""
