"""Looks for the convention that a routine was written for, when it fails under the one given."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from limbsmith.verify.foreign.convention import OPS, Convention
from limbsmith.verify.foreign.subject import Subject


@dataclass(frozen=True)
class Guess:
    """The routine proves under `convention`, which `excuses` it if it is plausibly the one meant.

    A routine with a rare fault is often right for smaller inputs. Unless its results are that
    small too, it cannot be chained, and so was hardly written for them.
    """

    convention: Convention
    excuses: bool


def guess(subject: Subject, given: Convention, radix_is_given: bool) -> Guess | None:
    """Never contradicts a radix or a bound that the user gave."""
    layouts = [given] if radix_is_given else [given, *_layouts(subject, given)]
    ops = [op for op in (given.op, OPS[given.op].twin) if op]
    for op, layout in itertools.product(ops, dict.fromkeys(layouts)):
        form = replace(layout, op=op)
        options = [option for option in _with_limits(form) if option != given]
        if not options or not subject.proves(options[-1]):
            continue  # wrong even for the smallest inputs
        for option in options:
            if subject.proves(option, option.outputs(option.limit)):
                return Guess(option, excuses=True)
        widest = next((option for option in options if subject.proves(option)), options[-1])
        return Guess(widest, excuses=form != given)
    return None


def _with_limits(form: Convention) -> list[Convention]:
    """With each usual bound on the inputs that its limbs can hold, the widest first."""
    p, m = form.prime.p, form.prime.m
    limits = [form.limit] if form.limit else [None, 2 * p, 1 << m, p]
    room = form.inputs.value + 1
    return [replace(form, limit=limit) for limit in limits if limit is None or limit <= room]


def _layouts(subject: Subject, given: Convention) -> Iterator[Convention]:
    """The usual ways to spread m bits over as many words as the routine writes."""
    m = given.prime.m
    for word_bits in (64, 32):
        count, rest = divmod(8 * subject.result_size, word_bits)
        if rest or not count or count * word_bits < m or (given.limb_bits or 0) > word_bits:
            continue
        ends = [-(-m * i // count) for i in range(count + 1)]
        even = tuple(b - a for a, b in itertools.pairwise(ends))
        uniform = ((bits,) * count for bits in range(max(even), word_bits + 1))
        for widths in (*(x for x in uniform if sum(x[:-1]) < m), even):
            if min(widths) >= 8:
                yield replace(given, widths=widths, word_bits=word_bits)
