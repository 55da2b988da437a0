"""What each routine claims (operation, bounds, hints), as plain data."""

from limbsmith.contract.bound import BIT, Bound
from limbsmith.contract.manifest import BackendClaims, FieldClaims, Function, Manifest
from limbsmith.contract.representation import PLAIN, Representation
from limbsmith.contract.routine import Argument, Cut, Element, Routine
from limbsmith.contract.wording import above, just_above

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
