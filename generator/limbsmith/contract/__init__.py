"""What each routine claims (operation, bounds, hints), as plain data."""

from limbsmith.contract.bound import BIT, Bound, above, just_above
from limbsmith.contract.manifest import BackendClaims, FieldClaims, Function, Manifest
from limbsmith.contract.representation import PLAIN, Representation
from limbsmith.contract.routine import Argument, Cut, Element, Routine

__all__ = [
    "BIT",
    "PLAIN",
    "Argument",
    "BackendClaims",
    "Bound",
    "Cut",
    "Element",
    "FieldClaims",
    "Function",
    "Manifest",
    "Representation",
    "Routine",
    "above",
    "just_above",
]
