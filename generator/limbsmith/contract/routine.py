"""What one routine claims. The compiler writes these; `verify` believes none of it."""

from dataclasses import dataclass
from typing import Literal

from limbsmith.contract.bound import Bound
from limbsmith.contract.representation import PLAIN, Representation

Kind = Literal["in", "out", "inout", "word", "count", "bits"]
Status = Literal["proved", "proved when compiled", "tested", "assumed"]


@dataclass(frozen=True)
class Argument:
    """One C argument.

    `in`, `out` and `inout` point at `size` bytes. A `word` is a secret integer of `size` bytes,
    passed by value. A `count` is a public size_t: the operation is applied that many times, zero
    included, its outputs becoming its first inputs. With a count of zero the outputs are those
    inputs, limb for limb, and their own bounds do not apply. `bits` points at `count` secret bytes;
    each round takes one as its selector, the last byte first.
    """

    name: str
    kind: Kind
    size: int


@dataclass(frozen=True)
class Element:
    """A number in an argument: limb i has `width` bytes, at byte `offset + i*stride`.

    A selector is an element whose bound is `BIT`. Byte strings have limbs of one byte. Those and
    small factors are plain numbers; a field element has its back end's representation.
    """

    name: str
    argument: str
    bound: Bound
    offset: int = 0
    width: int = 8
    stride: int = 8
    representation: Representation = PLAIN


@dataclass(frozen=True)
class Cut:
    """A hint: a field value inside a fused routine, so that its proof can be done in pieces.

    `operation` is one of add, sub, neg, mul, sqr, reduce, `scale` (by `constant`), `add_scaled`
    (the first operand plus `constant` times the second), `constant`,
    and `select` (operands: selector, value if 0, value if 1). Operands name input elements or
    earlier cuts. `constant` is in plain terms, and the limbs are in the representation of the
    routine's outputs. Each limb has a place:

        412:r9   in that register after instruction 412 of the routine, counted from 0 in
                 address order under System V
        x2[3]    the same word as that limb of an input element or earlier cut
        =19      that constant
        @17.2    in compiled C, lane 2 of the register at mark 17 (`@17` for a scalar)

    A mark is an asm statement on the word that has no instruction, only the local label
    `.Llimbsmith.mark.17.%ymm3.<anything>`, which gives its address and register.
    """

    name: str
    operation: str
    operands: tuple[str, ...]
    bound: Bound
    places: tuple[str, ...]
    constant: int = 0


@dataclass(frozen=True)
class Routine:
    """`outputs` are congruent to `model.operations` applied to `inputs`, and within bounds.

    With several `lanes`, inputs and outputs are listed lane after lane and the operation holds
    for each lane. Any of the arguments in `aliases` may be the same pointer; no other overlap
    with a written argument is allowed, but an `overlapping` routine has read all its inputs before
    it writes, and so lets outputs overlap inputs in any way.

    `results` names the cut that each output holds, and is empty when there are no cuts. `style` is
    `assembly`, `c` (straight-line C), or `calls` (C that only calls other routines of the folder).
    """

    symbol: str
    operation: str
    source: str
    style: Literal["assembly", "c", "calls"]
    arguments: tuple[Argument, ...]
    inputs: tuple[Element, ...]
    outputs: tuple[Element, ...]
    status: Status
    aliases: tuple[str, ...] = ()
    lanes: int = 1
    cuts: tuple[Cut, ...] = ()
    results: tuple[str, ...] = ()
    win64_shift: int = 0  # how many more instructions the Win64 prologue has
    overlapping: bool = False
