"""Dataflow over integers, and the congruences and bounds that follow from it."""
