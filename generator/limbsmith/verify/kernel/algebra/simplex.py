"""Shows that linear constraints have no solution, by an exact simplex and branch and bound.

Each leaf of the search ends in a combination of the constraints that contradicts their bounds.
That combination is checked afresh, so a slip in pivoting cannot end in a false proof.
"""

from collections.abc import Sequence

from gmpy2 import mpq

from limbsmith.verify.kernel.algebra.values import Form, Rational
from limbsmith.verify.kernel.budget import Budget

Conflict = set[tuple[int, bool]]  # the bounds that clash: (variable, is it the upper one)
DEPTH_LIMIT = 120


class _GiveUpError(Exception):
    """A solution exists, or the allowed pivots are used up."""


class Simplex:
    """Real variables within `ranges`, and `rows`: forms over them, each an integer in a range.

    Row i is variable len(ranges) + i. Rows with the narrowest range are branched on first.
    """

    def __init__(
        self,
        ranges: Sequence[tuple[Rational, Rational]],
        rows: Sequence[tuple[Form, int, int]],
        budget: Budget,
    ) -> None:
        self.budget, self.pivots = budget, 0
        self.low = [low for low, _ in ranges] + [low for _, low, _ in rows]
        self.high = [high for _, high in ranges] + [high for _, _, high in rows]
        self.rows = {len(ranges) + i: row[0] for i, row in enumerate(rows)}
        self.tableau = {variable: dict(form) for variable, form in self.rows.items()}
        self.point = [mpq(low) for low, _ in ranges]
        for form in self.rows.values():
            self.point.append(sum((c * self.point[x] for x, c in form.items()), mpq(0)))

    def refute(self, pivots: int) -> bool:
        """True if there is no solution; False says nothing. A branch counts as a pivot."""
        self.pivots = pivots
        if any(low > high for low, high in zip(self.low, self.high, strict=True)):
            return True
        try:
            self._search(0)
        except _GiveUpError:
            return False
        return True

    def _spend(self) -> None:
        self.budget.spend(len(self.point))
        self.pivots -= 1
        if self.pivots < 0:
            raise _GiveUpError

    def _search(self, depth: int) -> Conflict:
        self._spend()
        conflict = self._relax()
        if conflict is not None:
            return conflict
        fractional = [x for x in self.rows if self.point[x].denominator != 1]
        if not fractional or depth > DEPTH_LIMIT:
            raise _GiveUpError
        x = min(fractional, key=lambda x: self.high[x] - self.low[x])
        below, found = int(self.point[x] // 1), set()
        for upper, bounds, bound in ((True, self.high, below), (False, self.low, below + 1)):
            saved, bounds[x] = bounds[x], bound
            if x not in self.tableau:
                self._move(x, min(max(self.point[x], self.low[x]), self.high[x]))
            conflict = self._search(depth + 1)
            bounds[x] = saved
            if (x, upper) not in conflict:
                return conflict  # the branch played no part, so the other side fails too
            found |= conflict
        return found

    def _move(self, x: int, value: Rational) -> None:
        change, self.point[x] = value - self.point[x], mpq(value)
        if change:
            for basic, form in self.tableau.items():
                if x in form:
                    self.point[basic] += form[x] * change

    def _relax(self) -> Conflict | None:
        """Move to a real solution by Bland's rule, or say why there is none."""
        point, low, high = self.point, self.low, self.high
        while True:
            basic = min(
                (x for x in self.tableau if not low[x] <= point[x] <= high[x]), default=None
            )
            if basic is None:
                return None
            rising, form = point[basic] < low[basic], self.tableau[basic]
            free = [
                x
                for x, c in form.items()
                if (point[x] < high[x] if (c > 0) == rising else point[x] > low[x])
            ]
            if not free:
                sign = 1 if rising else -1
                return self._certify({x: sign * c for x, c in form.items()} | {basic: -sign})
            self._spend()
            entering, target = min(free), low[basic] if rising else high[basic]
            self._move(entering, point[entering] + (target - point[basic]) / form[entering])
            self._pivot(basic, entering)

    def _pivot(self, leaving: int, entering: int) -> None:
        old = self.tableau.pop(leaving)
        scale = 1 / mpq(old.pop(entering))
        new = {x: -c * scale for x, c in old.items()} | {leaving: scale}
        for form in self.tableau.values():
            if factor := form.pop(entering, 0):
                for x, c in new.items():
                    if updated := form.get(x, 0) + factor * c:
                        form[x] = updated
                    else:
                        del form[x]
        self.tableau[entering] = new

    def _certify(self, combination: Form) -> Conflict:
        """Check that the combination is zero by the rows' definitions, yet negative by bounds."""
        total: Form = {}
        for x, c in combination.items():
            for column, d in self.rows.get(x, {x: 1}).items():
                total[column] = total.get(column, 0) + c * d
        most = sum(c * (self.high[x] if c > 0 else self.low[x]) for x, c in combination.items())
        if any(total.values()) or most >= 0:
            raise _GiveUpError
        return {(x, c > 0) for x, c in combination.items()}
