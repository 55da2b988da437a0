"""A user's formula as field IR, with its constants folded and its repeated parts done once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from limbsmith.compiler.ir.field import Node, Program
from limbsmith.compiler.ir.trace import Value, trace
from limbsmith.contract.formula import is_formula, label, operation_of
from limbsmith.spec.formula import Formula
from limbsmith.spec.formula.reader import Step, read

Term = Value | int

# A kernel takes about this much of the time of its steps as calls. A call whose constant arguments
# leave it fewer of its products than that is better written out.
_FUSED_TIME = 0.75


@lru_cache(maxsize=64)
def written_program(
    formula: Formula,
    p: int,
    small_limit: int,
    others: tuple[Formula, ...] = (),
    calls: bool = False,
) -> Program:
    """Each output is a node, even one that only repeats an input.

    What it calls of the `others` is written out. With `calls`, a call that pays stays a node, whose
    operation is the callee's meaning, and which a `result` node follows for each output.
    """
    inputs, reading = operation_of(formula).inputs, read(formula)

    def run(*values: Value) -> list[Value]:
        found = _Tracer(p, others, calls).steps(formula, values)
        results = [values[0].lift(found[step]).settled() for step in reading.outputs]
        results = [x.apply("scale", constant=1) if x.key in inputs else x for x in results]
        labels = values[0].tape.labels
        taken = set(labels.values())
        steps = ((step.name, value) for step, value in found.items() if step.name)
        for name, value in (*zip(formula.given, results, strict=True), *steps):
            if isinstance(value, Value) and not value.negative and value.key not in labels:
                labels[value.key] = label(name, taken)
                taken.add(labels[value.key])
        return results

    return trace(run, inputs, p, small_limit)


def products_in(program: Program) -> int:
    return sum(node.operation in ("mul", "sqr") for node in program.nodes)


@dataclass(frozen=True)
class _Tracer:
    p: int
    others: tuple[Formula, ...]
    calls: bool = False

    def steps(self, formula: Formula, values: Sequence[Term]) -> dict[Step, Term]:
        given = dict(zip((*formula.taken, *formula.bits), values, strict=True))
        given |= {name: int(value) % self.p for name, value in formula.constants}
        found: dict[Step, Term] = {}
        results: dict[Step, list[Term]] = {}
        for step in read(formula).steps:
            if step.kind == "result":
                found[step] = results[step.operands[0]][step.number]
                continue
            operands = [found[operand] for operand in step.operands]
            if step.kind == "call":
                callee = next(other for other in self.others if other.name == step.callee)
                results[step] = self._call(callee, operands)
                continue
            value = given[step.name] if step.kind == "given" else _apply(step, operands, self.p)
            found[step] = value % self.p if isinstance(value, int) else value
        return found

    def _call(self, callee: Formula, operands: list[Term]) -> list[Term]:
        value = next((x for x in operands if isinstance(x, Value)), None)
        if value is None or not self.calls or self._folds(callee, operands):
            found = self.steps(callee, operands)
            return [found[step] for step in read(callee).outputs]
        first, *rest = map(value.lift, operands)
        call = first.apply(operation_of(callee).meaning, *rest)
        return [call.apply("result", constant=i) for i in range(len(callee.given))]

    def _folds(self, callee: Formula, operands: list[Term]) -> bool:
        """Whether the constants among the operands save more than a call would."""
        value = next(x for x in operands if isinstance(x, Value))
        if all(isinstance(x, Value) for x in operands):
            return False

        def run(*values: Value) -> list[Value]:
            given = [x if isinstance(x, int) else y for x, y in zip(operands, values, strict=True)]
            return [*map(values[0].lift, replace(self, calls=False)._call(callee, given))]

        limit = value.tape.small_limit
        folded = trace(run, operation_of(callee).inputs, self.p, limit)
        whole = written_program(callee, self.p, limit, self.others)
        return products_in(folded) < _FUSED_TIME * products_in(whole)


def _apply(step: Step, operands: list[Term], p: int) -> Term:
    match step.kind, operands:
        case "number", []:
            return step.number
        case "neg", [a]:
            return -a
        case "+", [a, b]:
            return _sum(a, b, p)
        case "-", [a, b]:
            return _sum(a, -b, p)
        case "*", [a, b]:
            return 0 if any(isinstance(x, int) and not x for x in operands) else a * b
        case "^", [a]:
            return pow(a, step.number, p) if isinstance(a, int) else _power(a, step.number)
        case "select", [Value() as bit, a, b]:
            return _selected(bit, bit.lift(a), bit.lift(b))
    raise ValueError(f"a formula has no step {step.kind}")


def _sum(a: Term, b: Term, p: int) -> Term:
    value, other = (b, a) if isinstance(a, int) else (a, b)
    if isinstance(value, int) or isinstance(other, Value):
        return a + b
    return value + other if other % p else value


def _power(a: Value, exponent: int) -> Term:
    result = a
    for digit in f"{exponent:b}"[1:]:
        result = result * result
        result = result * a if digit == "1" else result
    return result if exponent else 1


def _selected(bit: Value, a: Value, b: Value) -> Value:
    if a.negative and b.negative:
        return -_selected(bit, -a, -b)
    return a if (a.key, a.negative) == (b.key, b.negative) else bit.apply("select", a, b)


def with_reduced_choices(program: Program) -> Program:
    """For calls: `cswap` promises less of its results than an output or a formula needs."""
    chosen = {node.name for node in program.nodes if node.operation == "select"}
    taken = {*program.inputs, *(node.name for node in program.nodes)}
    nodes: list[Node] = []

    def reduced(name: str) -> str:
        if name not in chosen:
            return name
        taken.add(fresh := label(name, taken))
        nodes.append(Node(fresh, "scale", (name,), 1))
        return fresh

    for node in program.nodes:
        operands = map(reduced, node.operands) if is_formula(node.operation) else node.operands
        made = replace(node, operands=tuple(operands))
        nodes.append(made)
    outputs = tuple(map(reduced, program.outputs))
    return replace(program, nodes=tuple(nodes), outputs=outputs)
