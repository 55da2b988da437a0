"""Proves bounds that need case analysis, by choosing what the simplex should be told."""

from collections.abc import Sequence

from gmpy2 import mpq

from limbsmith.verify.kernel.algebra.simplex import Simplex
from limbsmith.verify.kernel.algebra.values import Form, IntegerAlgebra, Rational, Value
from limbsmith.verify.kernel.budget import Budget

# Each attempt: how many landmarks and how many other quotients it sees, and how many pivots it has.
_ATTEMPTS = ((4, 0, 200), (12, 0, 600), (24, 16, 1500), (48, 48, 3000))
QUICK, THOROUGH = 1, len(_ATTEMPTS)  # efforts: how many of the attempts to make
PIVOT_LIMIT = 30_000  # for all the questions of one case


class Solver:
    """Decides bounds in one case of a proof, whose assumptions about bits are in `assumed`.

    `landmarks` are the values most likely to matter. Each constraint that the simplex is given is
    true, so a poor choice among them can only make a proof fail.
    """

    def __init__(self, algebra: IntegerAlgebra, budget: Budget, effort: int) -> None:
        self.algebra, self.budget, self.pivots = algebra, budget, PIVOT_LIMIT
        self.assumed: dict[Value, int] = {}
        self.landmarks: list[Value] = []
        self.attempts = range(effort)

    def at_most(self, x: Value, most: int) -> bool:
        """Whether x <= most is proved; if so, x's interval says so from now on."""
        if x.high > most:
            self.algebra.tighten(x, with_facts=True)
        if x.high > most and not self._refute(x, most + 1, x.high):
            return False
        x.narrow(x.low, most)
        return True

    def equals(self, x: Value, value: int) -> bool:
        self.algebra.tighten(x, with_facts=True)
        if x.low < value and not self._refute(x, x.low, value - 1):
            return False
        if not self.at_most(x, value):
            return False
        x.narrow(value, value)
        return True

    def _refute(self, goal: Value, low: int, high: int) -> bool:
        """Whether `goal` is proved to lie outside [low, high]."""
        age = goal.age

        def nearest(values: Sequence[Value]) -> list[Value]:
            unique = [x for x in dict.fromkeys(reversed(values)) if x.step]
            return sorted(unique, key=lambda x: abs(x.age - age))

        landmarks, quotients = nearest(self.landmarks), nearest([*self.algebra.quotients.values()])
        given = [(goal, low, high), *((bit, value, value) for bit, value in self.assumed.items())]
        for number in self.attempts if self.pivots > 0 else ():
            first, second, pivots = _ATTEMPTS[number]
            facts = [fact.value for fact in self.algebra.facts if number > 1 or not fact.partial]
            values = dict.fromkeys([*landmarks[:first], *quotients[:second], *facts])
            simplex = self._system([*given, *((x, x.low, x.high) for x in values)])
            pivots = min(pivots, self.pivots)
            refuted = simplex.refute(pivots)
            self.pivots -= pivots - simplex.pivots + len(values)
            if refuted:
                return True
        return False

    def _system(self, constraints: Sequence[tuple[Value, int, int]]) -> Simplex:
        """Atoms whose columns are proportional act as one variable, so they become one."""
        rows: list[tuple[Form, int, int]] = []
        columns: dict[int, list[tuple[int, Rational]]] = {}
        for x, low, high in constraints:
            start, step = x.exact.get(0, 0), x.step or 1  # (x - start) / step is an integer
            scale = mpq(1, step)
            for atom, c in (x.real | {0: x.real.get(0, 0) - start}).items():
                if c:
                    columns.setdefault(atom, []).append((len(rows), c * scale))
            rows.append(({}, -((start - low) // step), (high - start) // step))
        merged: dict[tuple[tuple[int, Rational], ...], tuple[Rational, Rational]] = {}
        for atom, column in columns.items():
            lead = column[0][1]
            key = tuple((row, c / lead) for row, c in column)
            least, most = sorted(lead * end for end in self.algebra.ranges[atom])
            before = merged.get(key, (0, 0))
            merged[key] = before[0] + least, before[1] + most
        for variable, key in enumerate(merged):
            for row, c in key:
                rows[row][0][variable] = c
        return Simplex(list(merged.values()), rows, self.budget)
