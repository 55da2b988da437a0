"""The model's answers that a folder's self-test checks."""

import hashlib
from collections.abc import Iterable
from itertools import cycle, islice

from limbsmith import cases
from limbsmith.api import Declaration
from limbsmith.cases import Case, Cases
from limbsmith.model.field_api import inverse, sqrt_ratio
from limbsmith.spec import Prime


def of_kernels(prime: Prime) -> list[tuple[bytes, bytes, bytes]]:
    """Rows of a, b and 1/((a*b)^2 + a - 121*b)."""
    p, length = prime.p, prime.byte_length
    first, second = (hashlib.shake_128(seed).digest(length) for seed in (b"a", b"b"))
    rows = []
    for pair in ((first, second), (b"\xff" * length, (p - 5).to_bytes(length, "little"))):
        a, b = (int.from_bytes(string, "little") % (1 << prime.m) for string in pair)
        rows.append((*pair, inverse(p, (a * b) ** 2 + a - 121 * b).to_bytes(length, "little")))
    return rows


def of_functions(
    every: Iterable[Declaration], batch_size: int
) -> dict[str, tuple[Declaration, list[Case]]]:
    """A few cases of each whole function on strings, by its name."""
    named = {
        declared.name: declared
        for declared in every
        if all(param.kind.form != "limbs" for param in declared.function.params)
    }
    return {name: (declared, _few(declared, batch_size)) for name, declared in named.items()}


def _few(declared: Declaration, batch_size: int) -> list[Case]:
    function = declared.function
    made = Cases(function.each or function, declared.target)
    few = [*made.ordinary(1), *islice(made.awkward(), 1)]
    if function.each is None:
        return few
    count = declared.lanes if function.params[0].repeats == "lanes" else batch_size
    return [cases.batch(function, list(islice(cycle([*made.ordinary(1), *few]), count)))]


def field_api(prime: Prime) -> tuple[bytes, ...]:
    """Strings t and s; then, with a = t + s*256^length and b = 1/(a/2 + 7): a^t, the even root of
    (a*b)^2, and -b, which is big-endian."""
    p, length = prime.p, prime.byte_length
    s, t = (hashlib.shake_128(seed).digest(length) for seed in (b"s", b"t"))
    a = int.from_bytes(t + s, "little") % p
    b = inverse(p, a * inverse(p, 2) + 7)
    power, (root, _) = pow(a, int.from_bytes(t, "little"), p), sqrt_ratio(p, (a * b) ** 2 % p, 1)
    results = (value.to_bytes(length, "little") for value in (power, root))
    return (t, s, *results, (-b % p).to_bytes(length, "big"))
