"""Evaluates a dataflow graph on integer values, in one case of the bits that it chooses by."""

from collections.abc import Sequence
from typing import Any

from limbsmith.verify.kernel.algebra.graph import BITWISE, to_signed
from limbsmith.verify.kernel.algebra.remainders import Remainders, residue
from limbsmith.verify.kernel.algebra.solver import Solver
from limbsmith.verify.kernel.algebra.values import SHORT_FORM, IntegerAlgebra, Value
from limbsmith.verify.kernel.budget import Budget
from limbsmith.verify.kernel.verdict import NotProvedError

Step = tuple[str, tuple[int, ...], Any]  # a node: its operation, its arguments' indexes, its data

BORROW_LIMIT = 4  # carries in a sum that `_wrapped_borrow` looks at
UNDONE_LIMIT = 4  # wraps that `_partly_unwrapped` undoes
_STEPS_OF_AN_OPERATION = 4  # its share of a proof's budget


class Case:
    """One case of a proof. Where the dataflow chooses by an unknown bit, it assumes one value.

    It follows `choices` as far as they go and then takes 0. `others` gets the choices that lead to
    each case not taken. The data of a symbol is the range of its value.
    """

    def __init__(self, choices: Sequence[int], budget: Budget, effort: int) -> None:
        self.algebra, self.budget = IntegerAlgebra(), budget
        self.solver = Solver(self.algebra, budget, effort)
        self.choices = list(choices)
        self.others: list[list[int]] = []
        self.values: list[Value] = []
        self.makers: dict[int, int] = {}  # for each atom of a split, the step that made it
        self._xors: dict[Value, frozenset[Value]] = {}
        self._remainders = Remainders(self.algebra)
        self._high_words: dict[int, Value] = {}  # of sums and of shifted pairs, by newest atom
        self._dropped: set[int] = set()  # the atoms of the quotients that the code drops

    def decide(self, bit: Value) -> int:
        """The value that this case assumes for the bit."""
        if bit.constant is not None:
            return bit.constant
        assumed = self.solver.assumed
        if bit not in assumed:
            if len(assumed) == len(self.choices):
                self.others.append([*self.choices, 1])
                self.choices.append(0)
            assumed[bit] = self.choices[len(assumed)]
        return assumed[bit]

    def run(self, steps: Sequence[Step], stop: int) -> None:
        """Evaluate the steps before `stop` that have no value yet."""
        algebra, values = self.algebra, self.values
        carried = {(args, data) for op, args, data in steps if op == "high"}
        for op, indexes, data in steps[len(values) : stop]:
            self.budget.spend(_STEPS_OF_AN_OPERATION)
            args = [values[i] for i in indexes]
            if op == "symbol":
                value = algebra.unknown(*data)
            elif op == "constant":
                value = algebra.constant(data)
            elif op == "sum":
                value = self._sum(list(zip(data, args, strict=False)), data[-1])
            elif op == "product":
                value = self._product(args[0], args[1])
            elif op == "low" and (indexes, data) not in carried:
                value = self._wrap(args[0], data)
            elif op in ("low", "high"):
                remainder, quotient = self.split(args[0], data)
                value = quotient if op == "high" else remainder
            elif op == "join":
                value = self.join(args[0], data, args[1])
                self._track(value, [(1, args[0]), (1 << data, args[1])], 0)
                if args[0].step and args[1].step:
                    self._high_words.setdefault(max(value.real, default=0), value)
            elif op == "pick":
                value = self._pick(args[0], args[1:])
            else:
                value = self._bitwise(op, args[0], args[1])
            values.append(value)

    def _sum(self, terms: list[tuple[int, Value]], constant: int) -> Value:
        algebra = self.algebra
        total = algebra.combine(terms, constant)
        self._track(total, terms, constant)
        # A shift or a join written as a sum splits best where it was put together.
        if constant == 0 and total.parts is None and len(terms) <= 2:
            factor, x = terms[0]
            if len(terms) == 1 and factor > 1 and factor.bit_count() == 1:
                self.join(algebra.zero, factor.bit_length() - 1, x)
            elif len(terms) == 2 and factor > 0 and terms[1][0] > 0:
                self._stack(*(x if c == 1 else self._sum([(c, x)], 0) for c, x in terms))
        return total

    def _stack(self, a: Value, b: Value) -> Value | None:
        """a + b, if one lies wholly below the other's lowest bit."""
        for low, high in ((a, b), (b, a)):
            bits = high.zeros
            if bits and high.step and low.low >= 0 and low.high >> bits == 0:
                return self.join(low, bits, self._unshifted(high, bits))
        return None

    def _unshifted(self, x: Value, bits: int) -> Value:
        """x / 2^bits, which is exact. It keeps the parts, as a new cut between them is opaque."""
        if x.parts and bits < x.parts[1]:
            low, middle, high = x.parts
            return self.join(self._unshifted(low, bits), middle - bits, high)
        return self.algebra.divide(x, 1 << bits)

    def _track(self, total: Value, terms: list[tuple[int, Value]], constant: int) -> None:
        """Notes what the sum would be had none of its terms wrapped."""
        moduli = [x.unwrapped[1] + (c & -c).bit_length() - 1 for c, x in terms if x.unwrapped]
        if moduli and total.unwrapped is None:
            plain = [(c, x.unwrapped[0] if x.unwrapped else x) for c, x in terms]
            total.unwrapped = self.algebra.combine(plain, constant), min(moduli)

    def _product(self, a: Value, b: Value) -> Value:
        result = self.algebra.product(a, b)
        moduli = [x.unwrapped[1] for x in (a, b) if x.unwrapped]
        if moduli and result.unwrapped is None:
            a, b = (x.unwrapped[0] if x.unwrapped else x for x in (a, b))
            if len(a.real) * len(b.real) <= 256:
                result.unwrapped = self.algebra.product(a, b), min(moduli)
        return result

    def _fits(self, x: Value, bits: int, with_facts: bool) -> Value | None:
        """x mod 2^bits, if all values of x have the same quotient."""
        if x.low >> bits != x.high >> bits:
            self.algebra.tighten(x, with_facts)
        window = x.low >> bits
        if window != x.high >> bits:
            return None
        word = self.algebra.combine([(1, x)], -window << bits) if window else x
        if word.step and len(word.exact) <= SHORT_FORM:
            self._remainders.add(residue(word, bits), word)
        return word

    def _wrap(self, x: Value, bits: int) -> Value:
        """x mod 2^bits, where the code drops the quotient."""
        plain = x.unwrapped[0] if x.unwrapped and x.unwrapped[1] >= bits else x
        result = self._fits(plain, bits, with_facts=True) or self._fits(x, bits, with_facts=True)
        if result is None and plain.low < 0 and plain.step < plain.high - plain.low < 1 << bits:
            self.algebra.raise_floor(plain, self._high_words)
            result = self._fits(plain, bits, with_facts=True)
        if result := result or self._partly_unwrapped(x, plain, bits):
            self.solver.landmarks.append(result)
            self._high_words.setdefault(max(result.real, default=0), result)
            return result
        atom = len(self.algebra.ranges)
        result = self._wrapped_borrow(x, bits) or self.split(x, bits)[0]
        if atom in self.algebra.quotients:
            self._dropped.add(atom)
        if result.unwrapped is None and result is not plain:
            result.unwrapped = plain, bits
        return result

    def _partly_unwrapped(self, x: Value, plain: Value, bits: int) -> Value | None:
        """x mod 2^bits, if that is x with the quotients of some earlier cuts put back.

        First the last few that the code dropped, as an earlier sum may be meant to wrap, like a
        Montgomery quotient. Then all that are left in `plain`, which is congruent to x, as a
        compiler may add only the low word of a product.
        """
        if x.high - x.low >> bits > UNDONE_LIMIT:
            return None
        quotients = self.algebra.quotients

        def cuts(y: Value) -> list[int]:
            return [a for a, c in y.exact.items() if abs(c) == 1 << bits and a in quotients]

        dropped = sorted(self._dropped.intersection(cuts(x)), reverse=True)[:UNDONE_LIMIT]
        options = [(x, dropped[: n + 1]) for n in range(len(dropped))]
        for y, atoms in (*options, (plain, cuts(plain))):
            whole = self.algebra.combine([(1, y), *((-y.exact[a], quotients[a]) for a in atoms)])
            if result := self._fits(whole, bits, with_facts=True):
                return result
        return None

    def _wrapped_borrow(self, x: Value, bits: int) -> Value | None:
        """x mod 2^bits, if x is congruent to a sum of a few carries that takes only two values.

        Compilers make the high word of a double-word subtraction from two borrows.
        """
        if bits == 1 and (parity := self._parity(x)):
            return parity  # the rule below would show the solver its complement
        algebra, size = self.algebra, 1 << bits
        form = {atom: to_signed(c, bits) for atom, c in x.exact.items() if c % size}
        start = form.pop(0, 0)
        if len(form) > BORROW_LIMIT or any(abs(c) > 1 for c in form.values()):
            return None
        small = algebra.combine([(form[a], algebra.meaning(a)) for a in sorted(form)], start)
        algebra.tighten(small)
        bit = self._bit(small)
        return bit and self._by_bit(bit, small.low % size, small.high % size)

    def _bit(self, x: Value) -> Value | None:
        """0 where x is x.low and 1 where it is x.high, if it takes no other value."""
        if x.step == 0 or x.high - x.low != x.step:
            return None
        return self.algebra.divide(self.algebra.combine([(1, x)], -x.low), x.step)

    def _by_bit(self, bit: Value, if_zero: int, if_one: int) -> Value:
        self.solver.landmarks.append(bit)
        return self.algebra.combine([(if_one - if_zero, bit)], if_zero)

    def split(self, x: Value, bits: int) -> tuple[Value, Value]:
        """(x mod 2^bits, floor(x / 2^bits))."""
        algebra = self.algebra
        if bits == 0:
            return algebra.zero, x
        if x.parts and x.parts[1] == bits:
            return x.parts[0], x.parts[2]
        if remainder := self._fits(x, bits, with_facts=False):
            return remainder, algebra.constant(x.low >> bits)
        if bit := self._bit(x):
            (q0, r0), (q1, r1) = divmod(x.low, 1 << bits), divmod(x.high, 1 << bits)
            return self._by_bit(bit, r0, r1), self._by_bit(bit, q0, q1)
        if x.parts:
            low, middle, high = x.parts
            if bits < middle:
                remainder, rest = self.split(low, bits)
                return remainder, self.join(rest, middle - bits, high)
            rest, quotient = self.split(high, bits - middle)
            return self.join(low, middle, rest), quotient
        if bits == 1 and (parity := self._parity(x)):
            return parity, algebra.divide(algebra.combine([(1, x), (-1, parity)]), 2)
        key = residue(x, bits)
        if remainder := self._remainders.find(key):
            quotient = algebra.divide(algebra.combine([(1, x), (-1, remainder)]), 1 << bits)
        else:
            self.makers[len(algebra.ranges)] = len(self.values)
            remainder, quotient = algebra.cut(x, bits)
            self._remainders.add(key, remainder)
        x.parts = remainder, bits, quotient
        return remainder, quotient

    def _parity(self, x: Value) -> Value | None:
        """x mod 2, if one two-valued atom decides it."""
        odd = [atom for atom, c in x.exact.items() if atom and c % 2]
        if len(odd) != 1 or (deciding := self.algebra.meaning(odd[0])).exact != {odd[0]: 1}:
            return None
        bit, start = self._bit(deciding), (x.exact.get(0, 0) + deciding.low) % 2
        return bit and self._by_bit(bit, start, 1 - start)

    def join(self, low: Value, bits: int, high: Value) -> Value:
        """low + 2^bits * high, for 0 <= low < 2^bits."""
        total = self.algebra.combine([(1, low), (1 << bits, high)])
        if total.parts is None and high.exact and bits:
            total.parts = low, bits, high
            self.algebra.tighten(total)
        return total

    def _pick(self, index: Value, options: Sequence[Value]) -> Value:
        if index.constant is not None:
            return options[index.constant]
        bit = self._bit(index)
        if bit is None:
            raise NotProvedError("a permutation depends on data")
        a, b = options[index.low], options[index.high]
        difference = self.algebra.combine([(1, b), (-1, a)]).constant
        if difference is None:
            return b if self.decide(bit) else a
        chosen = self.algebra.combine([(1, a), (1, self._by_bit(bit, 0, difference))])
        chosen.narrow(min(a.low, b.low), max(a.high, b.high))
        return chosen

    def _ones(self, x: Value) -> int:
        """The bits that may be set in a value that is not negative."""
        if x.constant is not None:
            return x.constant
        ones = (1 << x.high.bit_length()) - 1 >> x.zeros << x.zeros
        if self.algebra.is_square_modulo(x, 4 << x.zeros, 1 << x.zeros):
            ones &= ~(2 << x.zeros)  # a square is 0 or 1 modulo 4, and clang knows it
        if x.parts and x.parts[2].low >= 0:
            ones &= self._ones(x.parts[0]) | self._ones(x.parts[2]) << x.parts[1]
        return ones

    def _mask(self, x: Value, mask: int) -> Value:
        """x & mask, for a constant mask."""
        ones = self._ones(x)
        if ones & mask in (0, ones):
            return x if ones & mask else self.algebra.zero
        mask |= ~ones & ((1 << mask.bit_length()) - 1)  # compilers clear bits known to be zero
        run = (mask ^ (mask + 1 if mask & 1 else mask - 1)).bit_length() - 1
        low, high = self.split(x, run)
        return self.join(low if mask & 1 else self.algebra.zero, run, self._mask(high, mask >> run))

    def _bitwise(self, op: str, a: Value, b: Value) -> Value:
        algebra, apply = self.algebra, BITWISE[op]
        for x in (a, b):
            x.narrow(0, x.high)  # the graph's own rule for these operations
        if a.constant is not None:
            a, b = b, a
        if a is b:
            return algebra.zero if op == "xor" else a
        if b.constant is not None:
            if a.constant is not None:
                return algebra.constant(apply(a.constant, b.constant))
            if bit := self._bit(a):
                return self._by_bit(bit, apply(a.low, b.constant), apply(a.high, b.constant))
            both = self._mask(a, b.constant)
            if op == "and":
                return both
            if both is algebra.zero and (stacked := self._stack(a, b)):
                return stacked
            result = algebra.combine([(1, a), (-1 if op == "or" else -2, both)], b.constant)
            result.narrow(0, self._ones(a) | b.constant)
            return result
        for x in (a, b):
            algebra.tighten(x, with_facts=True)
        if self._ones(a) & self._ones(b) == 0:
            return algebra.zero if op == "and" else self._disjoint_sum(a, b)
        if op == "xor" and len(rest := self._xor_terms(a) ^ self._xor_terms(b)) <= 1:
            return next(iter(rest), algebra.zero)
        for x, y in ((a, b), (b, a)):
            if bit := self._bit(x):
                if op == "and" and x.low == 0 and algebra.is_plain(bit):
                    return algebra.product(bit, self._mask(y, x.high))
                return self._bitwise(op, y, algebra.constant(x.high if self.decide(bit) else x.low))
        if op == "or":
            for x, y in ((a, b), (b, a)):
                if y.zeros and self.solver.at_most(x, (1 << y.zeros) - 1):
                    return self._disjoint_sum(x, y)
        return self._opaque(op, a, b)

    def _opaque(self, op: str, a: Value, b: Value) -> Value:
        """The result in terms of a & b, an unknown of which only some inequalities are kept."""
        algebra, either = self.algebra, self._ones(a) | self._ones(b)
        both = algebra.unknown(0, self._ones(a) & self._ones(b))
        self.makers[both.age] = len(self.values)
        union = algebra.combine([(1, a), (1, b), (-1, both)])
        only_a, only_b = (algebra.combine([(1, x), (-1, both)]) for x in (a, b))
        differing = algebra.combine([(1, only_a), (1, only_b)])
        for x in (union, only_a, only_b, differing):
            x.narrow(0, either)
        self.solver.landmarks += [union, only_a, only_b]
        if op == "xor":
            self._xors[differing] = self._xor_terms(a) ^ self._xor_terms(b)
        return {"and": both, "or": union, "xor": differing}[op]

    def _xor_terms(self, x: Value) -> frozenset[Value]:
        return self._xors.get(x, frozenset([x]))

    def _disjoint_sum(self, a: Value, b: Value) -> Value:
        most = self._ones(a) | self._ones(b)
        total = self._stack(a, b) or self.algebra.combine([(1, a), (1, b)])
        total.narrow(0, most)
        return total
