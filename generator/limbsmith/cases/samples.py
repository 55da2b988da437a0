"""How inputs of one kind are made."""

from collections.abc import Iterable
from random import Random
from typing import Any

from limbsmith.api.function import Kind
from limbsmith.model.eddsa import Hash
from limbsmith.spec import Target


def stand_in_hash(data: bytes, size: int) -> bytes:
    """No secure hash, but one that C has in a few lines too."""
    state, found = 1, bytearray()
    for byte in data + bytes(size):
        state = (state ^ state >> 29 ^ byte) * 0x9E3779B97F4A7C15 % (1 << 64)
        found.append(state >> 56)
    return bytes(found[-size:])


class Samples:
    """Values of a kind. Unless a subclass knows better, they are strings of any bytes."""

    def __init__(self, target: Target, kind: Kind, hash: Hash = stand_in_hash) -> None:
        self.target, self.prime, self.p = target, target.prime, target.prime.p
        self.size, self.hash = kind.size(target), hash
        self.ones = (1 << 8 * self.size) - 1
        self.random = Random(f"{kind.name} {self.p}")

    def string(self, value: int) -> bytes:
        return value.to_bytes(self.size, "little")

    def draw(self) -> Any:
        """An ordinary valid value, and another one each time."""
        return self.random.randbytes(self.size)

    def special(self) -> Iterable[Any]:
        """Values at which a fault is likely."""
        patterns = (0xFF, 0, 0x55, 0x77, 0x88, 0x0F, 0xF0)
        return [*(bytes([byte]) * self.size for byte in patterns), self.string(1)]

    def invalid(self) -> Iterable[Any]:
        """Values that a function is likely to refuse, the surest first."""
        return ()
