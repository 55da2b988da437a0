"""The model's answers that a folder's self-test checks."""

import hashlib
from collections.abc import Iterable
from itertools import cycle, islice

from limbsmith import cases
from limbsmith.api import Declaration, field
from limbsmith.api.function import Returns
from limbsmith.cases import Case, Cases
from limbsmith.spec import Prime


def of_kernels(prime: Prime) -> list[tuple[bytes, bytes, bytes]]:
    """Rows of a, b and 1/((a*b)^2 + a - 121*b)."""
    p, length = prime.p, prime.byte_length
    first, second = (hashlib.shake_128(seed).digest(length) for seed in (b"a", b"b"))
    rows = []
    for pair in ((first, second), (b"\xff" * length, (p - 5).to_bytes(length, "little"))):
        a, b = (int.from_bytes(string, "little") % (1 << prime.m) for string in pair)
        rows.append((*pair, pow((a * b) ** 2 + a - 121 * b, p - 2, p).to_bytes(length, "little")))
    return rows


def of_functions(
    every: Iterable[Declaration], batch_size: int
) -> dict[str, tuple[Declaration, list[Case]]]:
    """A few cases of each function that takes no limbs, by the name of its check."""
    named = {
        check_name(declared): declared
        for declared in every
        if all(param.kind.form != "limbs" for param in declared.function.params)
    }
    return {name: (declared, _few(declared, batch_size)) for name, declared in named.items()}


def check_name(declared: Declaration) -> str:
    """All back ends share a check, but each field has its own."""
    return (
        f"{declared.symbol if declared.function.family is field.FAMILY else declared.name}_agrees"
    )


def _few(declared: Declaration, batch_size: int) -> list[Case]:
    function = declared.function
    made = Cases(function.each or function, declared.target)
    few = made.ordinary(1)
    if function.returns in (Returns.STATUS, Returns.TRUTH):
        few += islice(made.awkward(), 1)
    if function.each is None:
        return few
    count = declared.lanes if function.params[0].repeats == "lanes" else batch_size
    return [cases.batch(function, list(islice(cycle([*made.ordinary(1), *few]), count)))]
