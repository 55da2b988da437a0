"""The registers that an architecture has."""

from dataclasses import dataclass
from typing import NamedTuple


class VectorFile(NamedTuple):
    """A CPU with all of `features` has the first `number` vector registers, of `size` bytes."""

    features: tuple[str, ...]
    number: int
    size: int


@dataclass(frozen=True, eq=False)
class RegisterFile:
    general_names: tuple[str, ...]  # by number
    vector_names: tuple[str, ...]
    vector_bytes: int
    vector_files: tuple[VectorFile, ...]
    flag_names: tuple[str, ...]
    stack_pointer: int
