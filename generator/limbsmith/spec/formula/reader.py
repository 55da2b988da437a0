"""Reads a formula's text into a list of steps, and refuses what it cannot be sure of.

The compiler works from these steps. The checker has a reader of its own, `model.formula`.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from limbsmith.spec.formula.ambiguity import may_be_a_label, may_divide
from limbsmith.spec.formula.declaration import Formula
from limbsmith.spec.formula.latex import is_latex
from limbsmith.spec.formula.tokens import NO_DIVISION, Fault, Token, tokens
from limbsmith.spec.notation import MAX_DEPTH, MAX_VALUE_BITS
from limbsmith.spec.wording import nearest, quoted

MAX_OPERATIONS = 4000
MAX_EXPONENT = 1 << 16

_NO_CALLS_IN_LATEX = "a text in LaTeX cannot call a formula, so write it plainly"


@dataclass(eq=False)
class Step:
    """`kind` is + - * neg ^ select number, or `given` for an input, a bit or a named constant.

    A `call` of the formula `callee` has a `result` for each output. `name` is the first that the
    text gives it. `number` is a number's value, an exponent, or which result it is.
    """

    kind: str
    operands: tuple["Step", ...] = ()
    number: int = 0
    name: str = ""
    callee: str = ""


@dataclass(frozen=True)
class Call:
    """A call as it is written, at the character `start`. `bits` says which arguments are bits."""

    name: str
    start: int
    bits: tuple[bool, ...]
    results: int


@dataclass(frozen=True)
class Reading:
    """Each step comes after its operands. At `doubts`, the text could mean something else.

    `operations` does not count those of the `calls`, which `spec.formula.calls` checks.
    """

    steps: tuple[Step, ...]
    outputs: tuple[Step, ...]
    doubts: tuple[Fault, ...]
    calls: tuple[Call, ...]
    operations: int


Operand = Step | int  # an integer is exact, and may yet become an exponent


@lru_cache(maxsize=64)
def read(formula: Formula) -> Reading:
    """Raises `Fault` for a text that is not a formula in these names."""
    return _Reader(formula).whole()


def fault_without(formula: Formula, name: str) -> Fault | None:
    """What is wrong with the text if no formula has this name."""
    try:
        _Reader(formula, name).whole()
    except Fault as fault:
        return fault
    return None


class _Reader:
    """Recursive descent. Factors that stand side by side on one line are multiplied."""

    def __init__(self, formula: Formula, no_formula: str = "") -> None:
        self.formula, self.operations, self.depth = formula, 0, 0
        self.constants = [name for name, _ in formula.constants]
        names = (*formula.taken, *formula.bits, *self.constants)
        self.known = {name: Step("given", name=name) for name in names}
        self.steps = list(self.known.values())
        self.doubts: list[Fault] = []
        every = list(tokens(formula.code, (*names, *formula.given)))
        self.tokens, self.at = [token for token in every if token.kind != "remark"], 0
        self.remarks = [pair for pair in pairwise(every) if pair[1].kind == "remark"]
        self.calls: list[Call] = []
        self.in_latex = is_latex(formula.code)
        assigned = (a.text for a, b in pairwise(self.tokens) if b.kind == "=")
        self.no_formulas = {no_formula, "select", *assigned}

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self, *kinds: str) -> Token | None:
        if self.next.kind not in kinds:
            return None
        self.at += 1
        return self.tokens[self.at - 1]

    def at_assignment(self) -> bool:
        return self.next.kind == "name" and self.tokens[self.at + 1].kind == "="

    def at_call(self) -> bool:
        """Whether a formula's name comes next. Before a bracket, a value's name is a factor."""
        name = self.next.text
        if self.in_latex or name in self.known or name in self.no_formulas:
            return False
        return bool(re.fullmatch(r"[A-Za-z]\w*", name)) and self.tokens[self.at + 1].kind == "("

    def at_end_of_line(self) -> bool:
        """Whether a line or an assignment ends here."""
        return self.next.first_of_line or self.next.kind in (";", ",", ".") or self.at_assignment()

    def whole(self) -> Reading:
        while self.next.kind != "end":
            self.assignment()
        for before, remark in self.remarks:
            if may_divide(before, remark, self.known):
                doubt = "this // may start a comment or divide; write a comment with #"
                self.doubts.append(Fault(remark.start, f"{doubt}; {NO_DIVISION}"))
        for name in self.formula.given:
            if name not in self.known:
                others = self.known.keys() - {*self.formula.given, *self.formula.taken}
                close = nearest(name, sorted(others))
                hint = f"did you mean {name} for {close}?" if close else f"add `{name} = ...`"
                start = self.assigned_at(close) if close else None
                raise Fault((start or self.next).start, f"the output {name} is never set; {hint}")
        outputs = tuple(self.known[name] for name in self.formula.given)
        return Reading(
            tuple(self.steps), outputs, tuple(self.doubts), tuple(self.calls), self.operations
        )

    def assigned_at(self, name: str) -> Token | None:
        pairs = pairwise(self.tokens)
        return next((a for a, b in pairs if a.text == name and b.kind == "="), None)

    def assignment(self) -> None:
        targets = []
        while self.next.kind == "name" and self.tokens[self.at + 1].kind == ",":
            targets.append(self.next)
            self.at += 2
        target = self.next
        if not self.at_assignment():
            if target.kind == "name" and self.tokens[self.at + 1].kind in ("+", "-", "*"):
                example = f"{target.text} = {target.text} {self.tokens[self.at + 1].kind} ..."
                raise Fault(target.start, f"this is no assignment; write `{example}`")
            raise self.unexpected("write one assignment a line, as in `r = a*b + c`")
        targets.append(target)
        self.at += 2
        values = self.several(targets) if len(targets) > 1 else [self.step(self.sum())]
        for target, value in zip(targets, values, strict=True):
            if target.text in (*self.formula.bits, *self.constants, "select"):
                raise Fault(target.start, f"{target.text} cannot be assigned; use another name")
            value.name = value.name or target.text
            self.known[target.text] = value
        self.take(";", ",", ".")

    def several(self, targets: list[Token]) -> list[Step]:
        """The results of a call, which must be all of the right side."""
        advice = "several names take the results of one call, as in `r0, r1 = fp2_sqr(a0, a1)`"
        if self.in_latex:
            raise Fault(targets[0].start, _NO_CALLS_IN_LATEX)
        if len({target.text for target in targets}) < len(targets):
            raise Fault(targets[0].start, "two of these results have one name; rename one")
        if not self.at_call():
            raise self.unexpected(advice)
        results = self.call(len(targets))
        if self.next.kind in ("+", "-", "*", "^", "raised") or not self.at_end_of_line():
            raise self.unexpected(advice)
        return results

    def call(self, count: int) -> list[Step]:
        name, bracket = self.tokens[self.at : self.at + 2]
        self.at += 2
        arguments = [self.argument()]
        while self.take(","):
            arguments.append(self.argument())
        self.close(bracket)
        bits = tuple(x.kind == "given" and x.name in self.formula.bits for x in arguments)
        self.calls.append(Call(name.text, name.start, bits, count))
        call = Step("call", tuple(arguments), callee=name.text)
        results = [Step("result", (call,), i) for i in range(count)]
        self.steps += [call, *results]
        return results

    def argument(self) -> Step:
        name = self.next.text
        if name in self.formula.bits and self.tokens[self.at + 1].kind in (",", ")"):
            self.at += 1
            return self.known[name]
        return self.step(self.sum())

    def unexpected(self, advice: str) -> Fault:
        token, before = self.next, self.tokens[self.at - 1]
        if token.kind == "/":
            return Fault(token.start, NO_DIVISION)
        if token.kind == "number" and before.kind == ".":
            return Fault(before.start, f"a number must be whole; {NO_DIVISION}")
        if token.kind == "number" and before.kind in (")", "name") and not token.first_of_line:
            advice = f"did you mean ^{token.text} or *{token.text}?"
        elif token.kind == "[":
            advice = "use round brackets, and a name for each element, as in a0 for a[0]"
        elif token.kind == "%" or token.text == "mod":
            advice = "every result is modulo p already, and a comment starts with #"
        what = "the end" if token.kind == "end" else quoted(token.text)
        return Fault(token.start, f"did not expect {what} here; {advice}")

    def sum(self) -> Operand:
        value = self.product()
        while sign := self.take("+", "-"):
            value = self.joined(sign, sign.kind, value, self.product())
        return value

    def product(self) -> Operand:
        value = self.factor()
        while True:
            token = self.next
            beside = token.kind in ("name", "(") and not token.first_of_line
            starred = self.take("*")
            if not starred and (not beside or self.at_assignment() or token.text == "mod"):
                return value
            start = self.at
            factor = self.factor()
            if not starred and self.at_end_of_line():
                self.doubts += may_be_a_label(self.tokens[start : self.at])
            value = self.joined(token, "*", value, factor)

    def factor(self) -> Operand:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Fault(
                self.next.start,
                f"this nests deeper than the limit of {MAX_DEPTH}; give a part of it a name",
            )
        if sign := self.take("+", "-"):
            value = self.factor()
            if sign.kind == "-":
                value = -value if isinstance(value, int) else self.record(sign, "neg", value)
        else:
            value = self.atom()
            if power := self.take("^"):
                value = self.raised(power, value, self.factor())
            elif power := self.take("raised"):
                value = self.raised(power, value, int(power.text))
            if power and self.next.kind in ("^", "raised"):
                raise self.unexpected("put a power of a power in brackets, as in (x^2)^3")
        self.depth -= 1
        return value

    def atom(self) -> Operand:
        if number := self.take("number"):
            return int(number.text, 16 if number.text[:2].lower() == "0x" else 10)
        if bracket := self.take("("):
            value = self.sum()
            self.close(bracket)
            return value
        if self.at_call():
            return self.call(1)[0]
        if self.at_assignment() or not (name := self.take("name")):
            raise self.unexpected("a name, a number or a bracket is missing before it")
        if name.text == "select":
            return self.selection(name)
        if name.text in self.formula.bits:
            example = f"select({name.text}, if_zero, if_one)"
            raise Fault(name.start, f"{name.text} is a bit, which can only choose: {example}")
        if name.text not in self.known:
            raise self.unknown(name)
        return self.known[name.text]

    def close(self, bracket: Token) -> None:
        if self.next.kind == "end" or self.at_assignment():
            raise Fault(bracket.start, "this bracket is not closed; add a `)`")
        if not self.take(")"):
            raise self.unexpected("an operator or a closing bracket is missing")

    def selection(self, word: Token) -> Step:
        advice = "write select(bit, if_zero, if_one)"
        if not (bracket := self.take("(")):
            raise self.unexpected(advice)
        if (bit := self.next).text not in self.formula.bits:
            listed = f'add it as bits = ["{bit.text}"]' if bit.kind == "name" else advice
            close = nearest(bit.text, self.formula.bits)
            hint = f"did you mean {close}?" if close else listed
            raise Fault(bit.start, f"{quoted(bit.text)} is not one of the bits; {hint}")
        self.at += 1
        choices = []
        for _ in range(2):
            if not self.take(","):
                raise self.unexpected(advice)
            choices.append(self.sum())
        self.close(bracket)
        return self.record(word, "select", self.known[bit.text], *choices)

    def unknown(self, token: Token) -> Fault:
        name, known = token.text, self.known
        if later := self.assigned_at(name):
            line = self.formula.code.count("\n", 0, later.start) + 1
            return Fault(
                token.start,
                f"{name} is used before it is assigned on line {line}; assign it earlier, "
                "or add it to the inputs",
            )
        if self.next.kind == "(" and not nearest(name, ["select"]) and len(name) > 2:
            advice = "use + - * ^, select, and the formulas that `limbsmith list` shows"
            advice = _NO_CALLS_IN_LATEX if self.in_latex else advice
            return Fault(token.start, f"there is no function {quoted(name)}; {advice}")
        # Text that is copied from a page loses its superscripts, and papers leave out the dots.
        halves = [(name[:i], name[i:]) for i in range(1, min(len(name), 65)) if name[:i] in known]
        guesses = [f"{a}*{b}" for a, b in halves if b in known]
        guesses += [f"{a}^{b}" for a, b in halves if b.isdecimal()]
        guesses += filter(None, [nearest(name, [*known, "select"])])
        if not guesses:
            guesses = [other for other in known if other[0] == name[0]][:1]
        hint = f"did you mean {' or '.join(guesses[-2:])}?" if guesses else ""
        hint = hint or "assign it first, or add it to the inputs or the constants"
        return Fault(token.start, f"unknown name {quoted(name)}; {hint}")

    def joined(self, where: Token, kind: str, a: Operand, b: Operand) -> Operand:
        if isinstance(a, int) and isinstance(b, int):
            exact = a * b if kind == "*" else a + b if kind == "+" else a - b
            _check_size(where, exact.bit_length())
            return exact
        return self.record(where, kind, a, b)

    def raised(self, where: Token, base: Operand, exponent: Operand) -> Operand:
        if not isinstance(exponent, int):
            raise Fault(where.start, "an exponent must be written in numbers, as in x^5")
        if exponent < 0:
            raise Fault(where.start, NO_DIVISION)
        if exponent > MAX_EXPONENT:
            raise Fault(
                where.start,
                f"this exponent passes the limit of {MAX_EXPONENT}; the field API's pow takes any",
            )
        if isinstance(base, int):
            _check_size(where, exponent * (base.bit_length() - 1))
            return int(base**exponent)
        self.operations += max(0, exponent.bit_length() + exponent.bit_count() - 3)
        return self.record(where, "^", base, number=exponent)

    def record(self, where: Token, kind: str, *operands: Operand, number: int = 0) -> Step:
        self.operations += 1
        if self.operations > MAX_OPERATIONS:
            raise Fault(
                where.start,
                f"the formula passes the limit of {MAX_OPERATIONS} operations; split it in two",
            )
        self.steps.append(Step(kind, tuple(map(self.step, operands)), number))
        return self.steps[-1]

    def step(self, operand: Operand) -> Step:
        if isinstance(operand, Step):
            return operand
        self.steps.append(Step("number", number=operand))
        return self.steps[-1]


def _check_size(where: Token, bits: int) -> None:
    if bits > MAX_VALUE_BITS:
        raise Fault(where.start, f"this number passes the limit of {MAX_VALUE_BITS} bits")
