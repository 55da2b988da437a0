"""Tuning records: the choices that `tune` measured, as plain data that `generate` replays."""

from limbsmith.tuning.record import Entry, Recipe, Record

__all__ = ["Entry", "Recipe", "Record"]
