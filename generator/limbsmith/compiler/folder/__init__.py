"""Puts a folder together: the back ends' parts, the field API and the files around them."""
