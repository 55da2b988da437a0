"""The field IR: a straight-line program on field elements, with no reductions in it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

_TEXT = {
    "add": "{0} + {1}",
    "sub": "{0} - {1}",
    "neg": "-{0}",
    "mul": "{0}*{1}",
    "mul_small": "{0}*{1}",
    "sqr": "{0}^2",
    "nsqr": "{0}^(2^{constant})",
    "scale": "{constant}*{0}",
    "add_scaled": "{0} + {constant}*{1}",
    "constant": "{constant}",
    "select": "{0} ? {2} : {1}",
    "reduce": "{0}",
    "half": "{0}/2",
    "residue": "the least residue of {0}",
    "least": "the least residue of what {0} holds",
}


@dataclass(frozen=True)
class Node:
    """`name = operation(operands)`. `scale`, `constant` and `nsqr` use `constant`.

    `dot` is a sum of products: it multiplies its operands in pairs.
    """

    name: str
    operation: str
    operands: tuple[str, ...]
    constant: int = 0

    def __str__(self) -> str:
        if self.operation == "dot":
            pairs = zip(self.operands[::2], self.operands[1::2], strict=True)
            return f"{self.name} = {' + '.join(f'{a}*{b}' for a, b in pairs)}"
        text = _TEXT.get(self.operation, f"{self.operation}({', '.join(self.operands)})")
        constant = self.constant if self.constant < 1 << 64 else hex(self.constant)
        return f"{self.name} = {text.format(*self.operands, constant=constant)}"


@dataclass(frozen=True)
class Call(Node):
    """A call of the formula `operation`. `arguments` has the first value of each of its arrays."""

    results: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Program:
    inputs: tuple[str, ...]
    nodes: tuple[Node, ...]
    outputs: tuple[str, ...]

    def __str__(self) -> str:
        return "\n".join(map(str, self.nodes))


def without_unused(program: Program) -> Program:
    needed = set(program.outputs)
    for node in reversed(program.nodes):
        if node.name in needed:
            needed.update(node.operands)
    return replace(program, nodes=tuple(node for node in program.nodes if node.name in needed))


def swapped(program: Program, products: Collection[str]) -> Program:
    """With the factors of these products in the other order."""
    nodes = tuple(
        replace(node, operands=node.operands[::-1])
        if node.operation in ("mul", "dot") and node.name in products
        else node
        for node in program.nodes
    )
    return replace(program, nodes=nodes)


def interpret(program: Program, p: int, inputs: Mapping[str, int]) -> list[int]:
    """The outputs modulo p."""
    values = dict(inputs)
    for node in program.nodes:
        values[node.name] = _apply(node, p, *(values[name] for name in node.operands)) % p
    return [values[name] % p for name in program.outputs]


def _apply(node: Node, p: int, *operands: int) -> int:
    a, b, c, *_ = (*operands, 0, 0, 0)
    rules: dict[str, Any] = {
        "add": lambda: a + b,
        "sub": lambda: a - b,
        "neg": lambda: -a,
        "mul": lambda: a * b,
        "mul_small": lambda: a * b,
        "dot": lambda: sum(x * y for x, y in zip(operands[::2], operands[1::2], strict=True)),
        "sqr": lambda: a * a,
        "nsqr": lambda: pow(a, 1 << node.constant, p),
        "scale": lambda: a * node.constant,
        "add_scaled": lambda: a + b * node.constant,
        "constant": lambda: node.constant,
        "select": lambda: c if a else b,
        "reduce": lambda: a,
    }
    return int(rules[node.operation]())
