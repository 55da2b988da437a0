"""Proves a round: each packing, step and unpacking on its own, then the product of the runs."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from limbsmith.model.divsteps import ZETA_LIMIT
from limbsmith.verify.kernel.algebra.graph import Node
from limbsmith.verify.kernel.divsteps.code import Code, Effect
from limbsmith.verify.kernel.divsteps.floors import Floors, Signed
from limbsmith.verify.kernel.divsteps.reading import SignedReading
from limbsmith.verify.kernel.execution.executor import Probe
from limbsmith.verify.kernel.verdict import require

Matrix = tuple[Signed, Signed, Signed, Signed]
Registers = tuple[Node, ...]  # zeta, and the packed words of f and g

_MARK = re.compile(r"limbsmith\.divstep\.%?(\w+)\.%?(\w+)\.%?(\w+)\.\d+")


@dataclass(frozen=True)
class Packed:
    """The state with `left` steps of a run to go. f is 2*half_f + 1."""

    zeta: Signed
    half_f: Signed
    g: Signed
    matrix: Matrix
    left: int

    @classmethod
    def unknown(cls, floors: Floors, done: int, left: int, zeta_limit: int) -> "Packed":
        """Any state that `done` steps may have led to."""
        low_bits = 1 << done + left
        u, v, r, s = (floors.unknown(-1 << done, (1 << done) - 1) for _ in range(4))
        half_f = floors.unknown(-low_bits // 2, low_bits // 2 - 1)
        zeta = floors.unknown(-zeta_limit, zeta_limit)
        return cls(zeta, half_f, floors.unknown(-low_bits, low_bits - 1), (u, v, r, s), left)

    def words(self, complemented: bool) -> tuple[Signed, Signed, Signed]:
        """A fused round holds zeta `complemented`."""
        u, v, r, s = ((1 << self.left) * entry for entry in self.matrix)
        zeta = -1 * self.zeta - 1 if complemented else self.zeta
        return zeta, self.half_f + 2**20 * u + 2**41 * v, self.g + 2**21 * r + 2**42 * s

    def within(self, other: "Packed") -> bool:
        ours, theirs = ((x.zeta, x.half_f, x.g, *x.matrix) for x in (self, other))
        return all(a.within(b.low, b.high) for a, b in zip(ours, theirs, strict=True))

    def step(self, floors: Floors, odd: int, positive: bool) -> "Packed":
        """One divstep, given the parity of g and whether delta > 0."""
        f, (u, v, r, s) = 2 * self.half_f + 1, self.matrix
        if odd and positive:
            zeta, half_f, g = -1 * self.zeta - 2, floors.high(self.g, 1), self.g - f
            matrix = 2 * r, 2 * s, r - u, s - v
        else:
            zeta, half_f, g = self.zeta - 1, self.half_f, self.g + odd * f
            matrix = 2 * u, 2 * v, r + odd * u, s + odd * v
        return Packed(zeta, half_f, floors.high(g, 1), matrix, self.left - 1)


def prove_steps(code: Code) -> Effect:
    """`t` is the product of the runs' matrices, each run being divsteps on the low bits of f and g.

    A run starts from minus the identity, and f and g are advanced by its matrix for the next.
    """
    probes, runs = _probes(code), code.plan.runs
    call = code.call("round", probes)
    require(len(call.seen) == 3 * (sum(runs) + len(runs)), "has no mark after each step")
    seen = [tuple(call.seen[probe.place] for probe in mark) for mark in probes.values()]
    marks, complemented = iter(seen), code.plan.fused

    floors, limit = Floors(), ZETA_LIMIT
    reading, zeta = SignedReading(floors), floors.unknown(-limit, limit)
    f, g = (floors.unknown(0, 2**64 - 1) for _ in "fg")
    numbers = call.after if code.plan.fused else call.before
    reading.give((call.before["zeta"][0], numbers["f"][0], numbers["g"][0]), (zeta, f, g))
    one, zero = Signed.of(1), Signed.of(0)
    total = one, zero, zero, one
    for number, length in enumerate(runs, 1):
        words = next(marks)
        low_f, low_g = floors.low(f, length), floors.low(g, length)
        start = Packed(zeta, floors.high(low_f, 1), low_g, (-1 * one, zero, zero, -1 * one), length)
        ranges = Packed.unknown(floors, 0, length, limit)
        started = _holds(reading, words, start, ranges, complemented)
        require(started, f"run {number} is not shown to start right")
        for done in range(length):
            before, words = words, next(marks)
            proved = _step_holds(before, words, done, length, limit, complemented)
            require(proved, f"step {done + 1} of run {number} is not shown to be a divstep")
            limit += 2
        end = Packed.unknown(floors, length, 0, limit)
        reading.give(words, end.words(complemented))
        zeta = end.zeta
        f, g = (floors.high(x, length) for x in apply(floors, end.matrix, f, g))
        total = composed(floors, end.matrix, total)
    results = zip((*call.after["t"], *call.after["zeta"]), (*total, zeta), strict=True)
    right = all(reading.signed(word).equals(value) for word, value in results)
    require(right, "its result is not shown to be the product of its runs")
    return call


def apply(floors: Floors, matrix: Sequence[Signed], x: Signed, y: Signed) -> tuple[Signed, Signed]:
    """The matrix (u, v, r, s) times the column (x, y)."""
    u, v, r, s = matrix
    return floors.product(u, x) + floors.product(v, y), floors.product(r, x) + floors.product(s, y)


def composed(floors: Floors, second: Matrix, first: Matrix) -> Matrix:
    (u, r), (v, s) = (apply(floors, second, *first[i::2]) for i in range(2))
    return u, v, r, s


def _step_holds(
    before: Registers, after: Registers, done: int, length: int, limit: int, complemented: bool
) -> bool:
    for odd, positive in itertools.product((0, 1), (False, True)):
        floors = Floors()
        state, reading = Packed.unknown(floors, done, length - done, limit), SignedReading(floors)
        zeta = floors.unknown(-limit, -1) if positive else floors.unknown(0, limit)
        half_g = floors.unknown(state.g.low >> 1, state.g.high >> 1)
        state = replace(state, zeta=zeta, g=2 * half_g + odd)
        reading.give(before, state.words(complemented))
        ranges = Packed.unknown(floors, done + 1, length - done - 1, limit + 2)
        if not _holds(reading, after, state.step(floors, odd, positive), ranges, complemented):
            return False
    return True


def _holds(
    reading: SignedReading, words: Registers, state: Packed, ranges: Packed, complemented: bool
) -> bool:
    pairs = zip(words, state.words(complemented), strict=True)
    return state.within(ranges) and all(reading.signed(word).equals(x) for word, x in pairs)


def _probes(code: Code) -> dict[int, list[Probe]]:
    """The marks, in order of address."""
    registers = code.image.instruction_set.registers
    symbol, probes = f"{code.stem}round", {}
    shift = code.image.entry(symbol) - code.marked.entry(symbol)
    for name, address in sorted(code.labels.items(), key=lambda pair: pair[1]):
        if (match := _MARK.fullmatch(name)) and set(match.groups()) <= registers.keys():
            places = enumerate(match.groups())
            probes[address + shift] = [Probe(f"{address}.{i}", registers[r]) for i, r in places]
    require(len(probes) == code.plan.bits + len(code.plan.runs), "has no mark after each step")
    return probes
