"""The mathematics on Python integers, as plainly as it can be written."""
