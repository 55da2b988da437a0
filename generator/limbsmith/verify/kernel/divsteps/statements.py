"""The inversion as ordinary statements: what it means, and how it calls its parts."""

from collections.abc import Sequence
from functools import partial

from limbsmith.contract import Argument
from limbsmith.model.divsteps import START, Schedule
from limbsmith.spec import Prime
from limbsmith.verify.kernel.divsteps.code import Code, arguments_of
from limbsmith.verify.kernel.execution.frame import WRITTEN
from limbsmith.verify.kernel.functions import Algebra, Bits, Secret, Statement, String

_WORD = 64


def inversion(prime: Prime, prefix: str) -> Statement:
    """What callers rely on. `algebra` shows that it follows from `loop`."""
    return Statement(
        f"{prefix}_divsteps_invert",
        (String("out", "out", prime.byte_length), String("in", "in", prime.byte_length)),
        lambda f, string: [f.to_bytes(f.invert(f.residue(string)))],
        aliases=("out", "in"),
    )


def part_statement(code: Code, part: str) -> Statement:
    """To the loop a part is only some function of its inputs. Its own proof says which."""
    parameters = tuple(map(_parameter, arguments_of(code.plan, code.prime, part)))
    return Statement(code.stem + part, parameters, partial(_results, code.plan, part))


def loop(code: Code) -> Statement:
    parameters = tuple(map(_parameter, arguments_of(code.plan, code.prime, "invert")))
    meaning = partial(_loop, code.plan)
    return Statement(f"{code.stem}invert", parameters, meaning, aliases=("out", "in"))


def _parameter(argument: Argument) -> String | Secret:
    if argument.kind in ("in", "out", "inout"):
        return String(argument.name, argument.kind, argument.size)
    return Secret(argument.name, _WORD)


def _results(plan: Schedule, part: str, f: Algebra, *inputs: Bits) -> list[Bits]:
    written = (x for x in arguments_of(plan, f.target.prime, part) if x.kind in WRITTEN)
    return [f.named(f"{x.name} of {part}", 8 * x.size, *inputs) for x in written]


def _loop(plan: Schedule, algebra: Algebra, string: Bits) -> Sequence[Bits]:
    def call(part: str, *inputs: Bits) -> list[Bits]:
        return _results(plan, part, algebra, *inputs)

    def updated(t: Bits, f: Bits, g: Bits, d: Bits, e: Bits) -> list[Bits]:
        return call("update_fg", f, g, t) + call("update_de", d, e, t)

    zeta = algebra.bits(START, _WORD)
    d, e = (algebra.bits(value, _WORD * plan.limbs) for value in (0, 1))
    f, g = call("start", string)
    if plan.fused:  # its first matrix changes nothing, and its last is applied after it
        one = 1 << plan.bits
        t = algebra.join(*(algebra.bits(entry, _WORD) for entry in (one, 0, 0, one)))
        for _ in range(plan.rounds):
            t, zeta, f, g, d, e = call("round", t, zeta, f, g, d, e)
        f, g, d, e = updated(t, f, g, d, e)
    else:
        for _ in range(plan.rounds):
            t, zeta = call("round", zeta, f[:_WORD], g[:_WORD])
            f, g, d, e = updated(t, f, g, d, e)
    return call("finish", d, f[-_WORD:])
