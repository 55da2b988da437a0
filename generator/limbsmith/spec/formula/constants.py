"""Settles the constants of a target's formulas, modulo its prime."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from limbsmith.errors import InputError
from limbsmith.spec.formula.declaration import GIVEN, NON_RESIDUE, TOWER, Formula
from limbsmith.spec.formula.tokens import plain_name
from limbsmith.spec.notation import parse_residue
from limbsmith.spec.table import located
from limbsmith.spec.wording import advice, quoted

MAX_FORMULAS = 64


def settled(formulas: Sequence[Formula], p: int, own: Mapping[str, str]) -> tuple[Formula, ...]:
    """The formulas with a number for each constant. The target's `own` values come first."""
    formulas = list(dict.fromkeys(formulas))
    if len(formulas) > MAX_FORMULAS:
        raise InputError(f"{len(formulas)} formulas pass the limit of {MAX_FORMULAS}")
    names = [formula.name for formula in formulas]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"two formulas are called {twice}; rename one")
    return tuple(_settled(formula, p, own) for formula in formulas)


def check_used(formulas: Sequence[Formula], own: Mapping[str, str]) -> None:
    """A misspelt constant would leave a formula's own value in force."""
    wanted = sorted({name for formula in formulas for name, _ in formula.constants})
    for name in own:
        if name not in wanted:
            hint = advice(name, wanted) if wanted else "remove it, or list one under formulas"
            raise InputError(f"no formula here has the constant {quoted(name)}; {hint}")


def _settled(formula: Formula, p: int, own: Mapping[str, str]) -> Formula:
    values: dict[str, int] = {}
    for name, usual in formula.constants:
        with located(f"the constant {name} of {formula.name}"):
            text = own.get(name, usual)
            if text == GIVEN:
                raise InputError(
                    f"it has no value; add constants = {{ {name} = ... }} to the table of the "
                    "prime or curve"
                )
            if TOWER in (text, usual):
                values[name] = _tower(text, p, values)
                continue
            values[name] = _non_residue(p) if text == NON_RESIDUE else _value(text, p, values)
            if usual == NON_RESIDUE and not _is_non_residue(values[name], p):
                raise InputError(
                    f"{quoted(text)} is a square modulo p; use a non-residue, such as "
                    f"{_non_residue(p)}"
                )
    signed = ((name, (value + p // 2) % p - p // 2) for name, value in values.items())
    return replace(formula, constants=tuple((name, str(value)) for name, value in signed))


def _value(text: str, p: int, earlier: Mapping[str, int]) -> int:
    """The expression may use p, and the constants before it."""
    known = {"p": p, **earlier}

    def number(word: re.Match[str]) -> str:
        name = plain_name(word[0])
        return f"({known[name]:#x})" if name in known else word[0]

    return parse_residue(re.sub(r"(?<!\w)[^\W\d][^\W⁰¹²³⁴⁵⁶⁷⁸⁹]*", number, text), p)


def _is_non_residue(value: int, p: int) -> bool:
    return pow(value, p // 2, p) == p - 1


def _non_residue(p: int) -> int:
    """The first of -1, 2, -2, 3, -3, ..."""
    return next(x for size in count(1) for x in (size, -size) if _is_non_residue(x, p))


def _tower(text: str, p: int, earlier: Mapping[str, int]) -> int:
    """The x of `text`, or the first of 0, 1, 2, ..., for which Fp2[w]/(w^6 - x - i) is a field."""
    beta = earlier.get("beta", 0)
    if not _is_non_residue(beta, p):
        raise InputError(f'it needs a constant beta = "{NON_RESIDUE}" before it')

    def will_do(x: int) -> bool:
        return _is_non_residue(x * x - beta, p) and not _is_cube(x, beta, p)

    first = next(filter(will_do, count()))
    value = first if text == TOWER else _value(text, p, earlier)
    if not will_do(value):
        raise InputError(
            f"{quoted(text)} + i is a square or a cube in Fp2; use one such as {first}"
        )
    return value


def _is_cube(x: int, beta: int, p: int) -> bool:
    """Whether x + i is one, by Euler's criterion in Fp2."""
    a, b = 1, 0
    for digit in f"{(p * p - 1) // 3:b}":
        a, b = (a * a + beta * b * b) % p, 2 * a * b % p
        if digit == "1":
            a, b = (a * x + beta * b) % p, (a + b * x) % p
    return (a, b) == (1, 0)
