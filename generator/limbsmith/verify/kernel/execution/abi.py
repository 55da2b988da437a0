"""A calling convention, as a record."""

from dataclasses import dataclass

WORD = 8  # bytes of a general register, and of an argument on the stack
CALL_ALIGNMENT = 16  # of the stack pointer, just before a call


@dataclass(frozen=True)
class Abi:
    """Registers go by their numbers.

    Arguments that find no register are on the stack, the first lowest, above `shadow_space` bytes
    that the callee may write. With no `link_register`, a call pushes its return address below that.
    """

    name: str
    arguments: tuple[int, ...]
    result: int
    preserved: tuple[int, ...]
    preserved_vectors: tuple[int, ...] = ()
    preserved_vector_bytes: int = 0  # the low ones; the rest of such a vector may change
    red_zone: int = 0
    shadow_space: int = 0
    link_register: int | None = None

    @property
    def pushed_by_call(self) -> int:
        return WORD if self.link_register is None else 0
