"""Proves a claim: its congruences first, then its bounds, in every case."""

import math
from collections.abc import Sequence

from limbsmith.contract import just_above
from limbsmith.verify.kernel.algebra.claim import Claim, Part
from limbsmith.verify.kernel.algebra.solver import THOROUGH
from limbsmith.verify.kernel.algebra.values import Value
from limbsmith.verify.kernel.algebra.words import Case
from limbsmith.verify.kernel.budget import Budget
from limbsmith.verify.kernel.verdict import NotProvedError

CASE_LIMIT = 64
LEFTOVER_LIMIT = 64  # a congruence with more terms left than this is not worth the solver's time


class GoalError(NotProvedError):
    """Result number `result` is not proved. `suspects` are the steps whose effect is left over."""

    def __init__(self, reason: str, result: int, suspects: Sequence[int] = ()) -> None:
        super().__init__(reason)
        self.result, self.suspects = result, suspects


def prove(claim: Claim, budget: Budget, effort: int = THOROUGH) -> list[int]:
    """A proved upper bound on each result, no greater than the claimed one."""
    pending: list[list[int]] = [[]]
    bounds = [0] * len(claim.results)
    for _ in range(CASE_LIMIT):
        case = Case(pending.pop(), budget, effort)
        case.run(claim.steps, claim.given)
        for operand in claim.operands:
            limbs = [case.values[i] for i in operand.limbs]
            case.algebra.assume(case.values[operand.whole], operand.bound.value, limbs)
        case.run(claim.steps, len(claim.steps))
        for number, (result, expected) in enumerate(
            zip(claim.results, claim.expected, strict=True)
        ):
            whole = case.values[result.whole]
            difference = case.algebra.combine([(1, whole), (-1, case.values[expected])])
            if left := _Congruence(case, difference, claim.modulus).leftover():
                # What a multiplier cuts off a factor is left over only inside products.
                atoms = dict.fromkeys(x for atom in left for x in case.algebra.factors(atom))
                suspects = [case.makers[atom] for atom in (*left, *atoms) if atom in case.makers]
                raise GoalError("is not shown to be right modulo p", number, suspects)
            _bound(case, result, number)
            bounds[number] = max(bounds[number], whole.high)
        pending += case.others
        if not pending:
            return bounds
    raise GoalError(f"has more than {CASE_LIMIT} cases", 0)


def _bound(case: Case, result: Part, number: int) -> None:
    """Limbs are machine words, so none is negative."""
    whole, bound = case.values[result.whole], result.bound
    case.algebra.tighten(whole, with_facts=True)
    if not case.solver.at_most(whole, bound.value):
        raise GoalError(f"is not shown to be below {just_above(bound.value)}", number)
    for i, (step, weight, most) in enumerate(
        zip(result.limbs, bound.weights, bound.limbs, strict=True)
    ):
        if whole.high >> weight > most and not case.solver.at_most(case.values[step], most):
            raise GoalError(f"is not shown to have limb {i} below {just_above(most)}", number)


class _Congruence:
    """What is left of a difference modulo p, as more and more of it is shown to vanish."""

    def __init__(self, case: Case, difference: Value, modulus: int) -> None:
        self.algebra, self.solver, self.modulus = case.algebra, case.solver, modulus
        self.left: dict[int, int] = {}
        self._add(1, difference.exact)
        for bit, value in self.solver.assumed.items():
            self._use(bit, value)
        quotients = self.algebra.quotients
        self.solver.landmarks += [quotients[atom] for atom in difference.exact if atom in quotients]

    def _centred(self, c: int) -> int:
        half = self.modulus // 2
        return (c + half) % self.modulus - half

    def _add(self, factor: int, form: dict[int, int]) -> None:
        for atom, c in form.items():
            self.left[atom] = self._centred(self.left.get(atom, 0) + factor * c)
            if not self.left[atom]:
                del self.left[atom]

    def _use(self, x: Value, value: int) -> None:
        """Given x = value, eliminate the newest atom of x."""
        atom = x.age
        if atom and atom in self.left and abs(x.exact[atom]) == 1:
            factor = -self.left[atom] * x.exact[atom]
            self._add(factor, x.exact)
            self._add(-factor, {0: value})

    def _value(self, form: dict[int, int]) -> Value:
        return self.algebra.combine([(c, self.algebra.meaning(atom)) for atom, c in form.items()])

    def leftover(self) -> list[int]:
        """The atoms that could not be removed; empty when the congruence is proved."""
        allowed = self.solver.attempts
        for attempts in (range(0), *(range(n, n + 1) for n in allowed)):  # intervals alone first
            self.solver.attempts = attempts
            while self.left and self._remove_groups():
                pass
            if len(self.left) > LEFTOVER_LIMIT:
                break
            if self.left and self._vanishes():
                self.left = {}
        self.solver.attempts = allowed
        return sorted(self.left)

    def _remove_groups(self) -> bool:
        """Atoms of one weight, such as carries into one limb, often have a constant sum."""
        groups: dict[int, dict[int, int]] = {}
        for atom, c in sorted(self.left.items()):
            if atom:
                groups.setdefault(abs(c), {})[atom] = 1 if c > 0 else -1
        progress = False
        for weight, group in groups.items():
            total = self._value(group)
            self.algebra.tighten(total, with_facts=True)
            self.solver.landmarks.append(total)
            balancing = self._centred(-self.left.get(0, 0) * pow(weight, -1, self.modulus))
            guesses = [x for x in dict.fromkeys([balancing, 0]) if total.low <= x <= total.high]
            for guess in guesses or [total.low]:
                if self.solver.equals(total, guess):
                    self._add(-weight, group | {0: -guess})
                    progress = True
                    break
        return progress

    def _vanishes(self) -> bool:
        """Scale what is left to small coefficients, and show that it is zero."""
        forms = [self.left]
        for c in {abs(c) for c in self.left.values()}:
            inverse = pow(c, -1, self.modulus)
            forms.append({atom: self._centred(d * inverse) for atom, d in self.left.items()})
        form = min(forms, key=lambda form: max(map(abs, form.values())))
        divisor = math.gcd(*form.values())
        return self.solver.equals(self._value({a: c // divisor for a, c in form.items()}), 0)
