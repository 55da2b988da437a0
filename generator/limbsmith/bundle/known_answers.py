"""The model's answers that a folder's self-test checks."""

import hashlib
from dataclasses import dataclass

from limbsmith.model import ladder
from limbsmith.spec import Kummer, Montgomery, Target


@dataclass(frozen=True)
class Answers:
    """`field` rows are (a, b, ((a*b)^2 + a - 121*b)^-1); `ladder` rows are (scalar, u, out),
    and the first u is the base point."""

    field: list[tuple[bytes, bytes, bytes]]
    ladder: list[tuple[bytes, bytes, bytes]]


def answers(target: Target) -> Answers:
    prime, curve = target.prime, target.curve
    p, length = prime.p, prime.byte_length

    def encode(value: int) -> bytes:
        return value.to_bytes(length, "little")

    def arbitrary(seed: str) -> bytes:
        return hashlib.shake_128(seed.encode()).digest(length)

    ones = b"\xff" * length
    field = []
    for pair in ((arbitrary("a"), arbitrary("b")), (ones, encode(p - 5))):
        a, b = (int.from_bytes(string, "little") % (1 << prime.m) for string in pair)
        field.append((*pair, encode(pow((a * b) ** 2 + a - 121 * b, p - 2, p))))
    if not isinstance(curve, Montgomery | Kummer):
        return Answers(field, [])
    inputs = [(arbitrary("k"), encode(curve.base)), (arbitrary("l"), arbitrary("u"))]
    inputs += [(ones, ones), (ones, encode(0))]
    return Answers(field, [(k, u, ladder.scalarmult(prime, curve, k, u)) for k, u in inputs])
