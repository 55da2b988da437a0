"""Boolean functions as reduced, ordered decision diagrams: equal functions are equal numbers.

A function is twice the number of its root, plus 1 if it is negated. So `x ^ 1` is "not x".
"""

from collections.abc import Hashable, Iterable

from limbsmith.verify.kernel.budget import Budget
from limbsmith.verify.kernel.verdict import NotProvedError

FALSE, TRUE = 0, 1
STEP_LIMIT = 1_200_000  # remembered results, at about 300 bytes each
_SERIAL_BITS = 32


class Logic:
    """Variables are ordered by their position in their string, the highest at the root.

    Sums and comparisons of strings then stay linear in size.
    """

    def __init__(self) -> None:
        self.budget = Budget()
        self._nodes: list[tuple[int, int, int]] = [(-1, FALSE, FALSE)]  # level, if 0, if 1
        self._unique: dict[tuple[int, int, int], int] = {}
        self._results: dict[int, int] = {}
        self._variables: dict[Hashable, int] = {}
        self._public: set[int] = set()

    @property
    def is_crowded(self) -> bool:
        """Whether a further proof would do better to start afresh."""
        return len(self._results) > STEP_LIMIT // 3

    def fresh(self, position: int, public: bool = False) -> int:
        """A new variable."""
        level = position << _SERIAL_BITS | len(self._nodes)
        if public:
            self._public.add(level)
        return self._node(level, FALSE, TRUE)

    def variable(self, name: Hashable, position: int) -> int:
        """The secret variable of that name."""
        found = self._variables.get(name)
        if found is None:
            found = self._variables[name] = self.fresh(position)
        return found

    def _node(self, level: int, low: int, high: int) -> int:
        if low == high:
            return low
        negated = low & 1
        key = level, low ^ negated, high ^ negated
        found = self._unique.get(key)
        if found is None:
            found = self._unique[key] = 2 * len(self._nodes)
            self._nodes.append(key)
        return found ^ negated

    def both(self, a: int, b: int) -> int:
        """a AND b."""
        if a > b:
            a, b = b, a
        if a <= TRUE:
            return b if a else FALSE
        if a ^ b <= 1:  # one function, or it and its negation
            return a if a == b else FALSE
        found = self._results.get(key := a << 33 | b << 1)
        return self._expand(key, a, b) if found is None else found

    def differ(self, a: int, b: int) -> int:
        """a XOR b."""
        negated, a, b = (a ^ b) & 1, a & ~1, b & ~1
        if a > b:
            a, b = b, a
        if a in (FALSE, b):
            return a ^ b ^ negated
        found = self._results.get(key := a << 33 | b << 1 | 1)
        return (self._expand(key, a, b) if found is None else found) ^ negated

    def _cofactors(self, a: int, b: int) -> tuple[int, int, int, int, int]:
        """The first level of either, and what each is if that variable is 0 and if it is 1."""
        if not (len(self._results) + 1) % 8192:
            self.budget.spend(2048)
            if len(self._results) > STEP_LIMIT:
                raise NotProvedError("its bits are too tangled to follow")
        (level, a0, a1), (other, b0, b1) = self._nodes[a >> 1], self._nodes[b >> 1]
        if level > other:
            return level, a0 ^ a & 1, a1 ^ a & 1, b, b
        if level < other:
            return other, a, a, b0 ^ b & 1, b1 ^ b & 1
        return level, a0 ^ a & 1, a1 ^ a & 1, b0 ^ b & 1, b1 ^ b & 1

    def _expand(self, key: int, a: int, b: int) -> int:
        level, a0, a1, b0, b1 = self._cofactors(a, b)
        operation = self.differ if key & 1 else self.both
        found = self._node(level, operation(a0, b0), operation(a1, b1))
        self._results[key] = found
        return found

    def either(self, a: int, b: int) -> int:
        return self.both(a ^ 1, b ^ 1) ^ 1

    def select(self, bit: int, if_clear: int, if_set: int) -> int:
        if bit <= TRUE or if_clear == if_set:
            return if_set if bit else if_clear
        return self.either(self.both(bit ^ 1, if_clear), self.both(bit, if_set))

    def any(self, bits: Iterable[int]) -> int:
        found = FALSE
        for bit in filter(None, bits):
            found = self.either(found, bit)
        return found

    def implies(self, a: int, b: int) -> bool:
        return not self._meet(a, b ^ 1)

    def _meet(self, a: int, b: int) -> bool:
        """Whether `both` would not be false. It stops at the first case that shows so."""
        if a > b:
            a, b = b, a
        if a <= TRUE or a | 1 == b | 1:
            return a not in (FALSE, b ^ 1)
        if (known := self._results.get(key := a << 33 | b << 1)) is not None:
            return known != FALSE
        _, a0, a1, b0, b1 = self._cofactors(a, b)
        if self._meet(a0, b0) or self._meet(a1, b1):
            return True
        self._results[key] = FALSE
        return False

    def branches(self, bit: int) -> tuple[int, int, int]:
        """A variable of a function that is not constant, and the function where it is 0 and 1."""
        level, low, high = self._nodes[bit >> 1]
        return self._node(level, FALSE, TRUE), low ^ bit & 1, high ^ bit & 1

    def is_public(self, bits: Iterable[int]) -> bool:
        """Whether they depend on public variables alone."""
        waiting, seen = [bit >> 1 for bit in bits], {0}
        while waiting:
            if (number := waiting.pop()) not in seen:
                level, low, high = self._nodes[number]
                if level not in self._public:
                    return False
                seen.add(number)
                waiting += low >> 1, high >> 1
        return True

    def example(self, bit: int) -> dict[int, int]:
        """Values for some variables that make `bit` true, whatever the others are."""
        found = {}
        while bit > TRUE:
            level, low, high = self._nodes[bit >> 1]
            value = int(low ^ bit & 1 == FALSE)
            found[self._node(level, FALSE, TRUE)] = value
            bit = (high if value else low) ^ bit & 1
        return found
