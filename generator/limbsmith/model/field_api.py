"""What each function of the field API does, on integers and byte strings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from limbsmith.spec import Prime
from limbsmith.spec.group import is_square, sqrt

# element   an element              string   as long as the prime     number  a uint64_t
# elements  n of them, and then n   bytes    n of them, and then n    bit     0, or else true
Kind = Literal["element", "elements", "string", "bytes", "number", "bit"]
Order = Literal["little", "big"]

_ONE: tuple[Kind, ...] = ("element",)
_TWO = 2 * _ONE


@dataclass(frozen=True)
class FieldFunction:
    """`meaning` takes the prime and the inputs. It gives the outputs, then any return value.

    The outputs come first among the C arguments, unless it `updates` its first inputs.
    """

    summary: str
    outputs: tuple[Kind, ...]
    inputs: tuple[Kind, ...]
    meaning: Callable[..., tuple[Any, ...]]
    updates: bool = False


def inverse(p: int, a: int) -> int:
    return pow(a, -1, p) if a % p else 0


def sqrt_ratio(p: int, u: int, v: int) -> tuple[int, int]:
    """The even r with v*r^2 = u, and 0; or (0, -1) if there is none. 0/0 has the root 0."""
    root = sqrt(u * inverse(p, v) % p, p)
    return (0, -1) if root is None or (v == 0 and u != 0) else (root, 0)


def _arithmetic(summary: str, inputs: Sequence[Kind], value: Callable[..., int]) -> FieldFunction:
    return FieldFunction(summary, _ONE, tuple(inputs), lambda f, *x: (value(f.p, *x) % f.p,))


def _question(what: str, inputs: Sequence[Kind], answer: Callable[..., bool]) -> FieldFunction:
    return FieldFunction(
        f"whether {what}", (), tuple(inputs), lambda f, *x: (int(answer(f.p, *x)),)
    )


def _conversions(order: Order, suffix: str) -> dict[str, FieldFunction]:
    def decode(prime: Prime, string: bytes) -> tuple[int, int]:
        value = int.from_bytes(string, order)
        return (value, 0) if value < prime.p else (0, -1)

    return {
        f"decode{suffix}": FieldFunction(
            f"r = s, {order}-endian; -1 and r = 0 unless s < p", _ONE, ("string",), decode
        ),
        f"reduce_bytes{suffix}": _arithmetic(
            f"r = the n bytes at s, {order}-endian, modulo p",
            ["bytes"],
            lambda _, s: int.from_bytes(s, order),
        ),
        f"encode{suffix}": FieldFunction(
            f"s = the least residue of a, {order}-endian",
            ("string",),
            _ONE,
            lambda f, a: (a.to_bytes(f.byte_length, order),),
        ),
    }


FUNCTIONS = {
    "from_u64": _arithmetic("r = n", ["number"], lambda _, n: n),
    **_conversions("little", ""),
    **_conversions("big", "_be"),
    "add": _arithmetic("r = a + b", _TWO, lambda _, a, b: a + b),
    "sub": _arithmetic("r = a - b", _TWO, lambda _, a, b: a - b),
    "mul": _arithmetic("r = a*b", _TWO, lambda _, a, b: a * b),
    "sqr": _arithmetic("r = a^2", _ONE, lambda _, a: a * a),
    "neg": _arithmetic("r = -a", _ONE, lambda _, a: -a),
    "half": _arithmetic("r = a/2", _ONE, lambda p, a: a * inverse(p, 2)),
    "invert": _arithmetic("r = 1/a, or 0 for a = 0", _ONE, inverse),
    "pow": _arithmetic(
        "r = a^e, where e has n bytes",
        [*_ONE, "bytes"],
        lambda p, a, e: pow(a, int.from_bytes(e, "little"), p),
    ),
    "invert_batch": FieldFunction(
        "for each of n elements, r = 1/a, or 0 for a = 0",
        ("elements",),
        ("elements",),
        lambda f, many: ([inverse(f.p, a) for a in many],),
    ),
    "select": _arithmetic(
        "r = a if bit is 0, else b", [*_TWO, "bit"], lambda _, a, b, bit: b if bit else a
    ),
    "cswap": FieldFunction(
        "exchanges a and b unless bit is 0",
        _TWO,
        (*_TWO, "bit"),
        lambda _, a, b, bit: (b, a) if bit else (a, b),
        updates=True,
    ),
    "equal": _question("a = b", _TWO, lambda _, a, b: a == b),
    "is_zero": _question("a = 0", _ONE, lambda _, a: a == 0),
    "is_odd": _question("the least residue of a is odd", _ONE, lambda _, a: a % 2 == 1),
    "is_square": _question("a is a square", _ONE, lambda p, a: a == 0 or is_square(a, p)),
    "sqrt": FieldFunction(
        "r = the even root of a; -1 and r = 0 if there is none",
        _ONE,
        _ONE,
        lambda f, a: sqrt_ratio(f.p, a, 1),
    ),
    "sqrt_ratio": FieldFunction(
        "the even r with v*r^2 = u; -1 and r = 0 if there is none",
        _ONE,
        _TWO,
        lambda f, u, v: sqrt_ratio(f.p, u, v),
    ),
}
