"""Puts printed kernels into one C file, and gives their contracts."""

from collections.abc import Sequence
from dataclasses import dataclass

from limbsmith.bundle.render import render
from limbsmith.c.body import Body, Dialect, banner
from limbsmith.contract import Routine
from limbsmith.kernels.kernel import Kernel


@dataclass(frozen=True)
class Function:
    banner: list[str]
    prototype: str
    public: bool
    body: list[str]


def print_unit(
    kernels: Sequence[Kernel], prefix: str, file_name: str, dialect: Dialect, folder: str
) -> tuple[str, list[Routine]]:
    """`folder` is the prefix of the whole folder, which its macros start with."""
    functions, routines = [], []
    for kernel in kernels:
        signature = kernel.signature
        if signature.count:
            body = _repetition(kernel, prefix)
            routine = kernel.routine(prefix, file_name, False, {})
        else:
            printed = Body(kernel, dialect)
            body = printed.lines
            places = {word: f"@{mark}" for word, mark in printed.marks.items()}
            routine = kernel.routine(prefix, file_name, False, places)
        prototype = signature.prototype(prefix)
        functions.append(Function(banner(kernel, prefix), prototype, signature.public, body))
        routines.append(routine)
    arithmetic = kernels[0].plan.arithmetic
    text = render(
        dialect.template,
        macro=folder.upper(),
        arithmetic=arithmetic,
        functions=functions,
        dialect=dialect,
    )
    return text, routines


def _repetition(kernel: Kernel, prefix: str) -> list[str]:
    """A loop around the function that does one round, which takes (result, operand)."""
    signature = kernel.signature
    result, operand, count = signature.arguments
    return [
        f"    for (size_t i = 0; i < {len(signature.inputs[0].bound.limbs)}; i++)",
        f"        copy_limb({result.name}, {operand.name}, i);",
        f"    while ({count.name}--)",
        f"        {prefix}_{signature.operation}({result.name}, {result.name});",
    ]
